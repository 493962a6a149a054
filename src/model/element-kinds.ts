type KindOfElement = {
  /** What people call it. */
  nouns: string[];
  /** The elements that are one for certain. */
  css: string;
  /** Their ARIA roles, for locators. */
  roles?: string[];
  /** Words in a class, id or test id that mark one where the markup says nothing. */
  marks?: string[];
  /** It holds other things, so it can be a scope. */
  holds?: true;
};

const TEXT_INPUT =
  "input:not([type=hidden], [type=checkbox], [type=radio], [type=button], [type=submit], [type=reset], [type=image], [type=file])";
const RICH_TEXT = "[contenteditable]:not([contenteditable=false])";
export const TYPABLE = `${TEXT_INPUT}, textarea, ${RICH_TEXT}`;
export const TOGGLE =
  "input:is([type=checkbox], [type=radio]), [role=checkbox], [role=radio], [role=switch], [role=menuitemcheckbox], [role=menuitemradio]";
const DROPDOWN = "select, [role=combobox], [role=listbox], [aria-haspopup=listbox], input[list]";
export const FIELD = `${TYPABLE}, ${DROPDOWN}, input[type=file], [role=textbox], [role=spinbutton], [role=slider]`;
export const INPUT = `${FIELD}, ${TOGGLE}`;
export const RECORD = "tr, [role=row], li, [role=listitem], article, [role=article]";

const kinds = {
  button: {
    nouns: ["button", "btn"],
    css: "button, [role=button], input:is([type=button], [type=submit], [type=reset], [type=image]), summary, a:is([class*=btn i], [class*=button i])",
    roles: ["button"],
  },
  link: {
    nouns: ["link", "hyperlink"],
    css: "a[href], [role=link], button[class*=link i]",
    roles: ["link"],
  },
  field: {
    nouns: [
      "field",
      "input",
      "box",
      "input field",
      "input box",
      "text field",
      "text box",
      "textbox",
      "text input",
      "text area",
      "textarea",
      "date picker",
      "datepicker",
      "slider",
    ],
    css: FIELD,
    roles: ["textbox", "searchbox", "spinbutton", "combobox"],
  },
  searchBox: {
    nouns: ["search box", "search bar", "search field", "search input", "searchbox"],
    css: "input[type=search], [role=searchbox], :is(search, [role=search]) input:not([type=hidden], [type=submit]), input:is([placeholder*=search i], [aria-label*=search i], [name=q], [name=search])",
    roles: ["searchbox"],
  },
  editor: {
    nouns: ["editor", "text editor", "code editor", "rich text editor"],
    css: `${RICH_TEXT}, textarea, [role=textbox][aria-multiline=true]`,
    roles: ["textbox"],
  },
  password: { nouns: [], css: "input[type=password]" },
  loginName: { nouns: [], css: "input:is([type=text], [type=email], [type=tel], :not([type]))" },
  submitButton: { nouns: [], css: "button:not([type=button], [type=reset]), input:is([type=submit], [type=image])" },
  fileInput: {
    nouns: ["file input", "file field", "upload field", "drop zone", "dropzone", "drop area"],
    css: "input[type=file]",
  },
  checkbox: {
    nouns: ["checkbox", "check box", "tick box", "tickbox"],
    css: "input[type=checkbox], [role=checkbox], [role=menuitemcheckbox]",
    roles: ["checkbox"],
  },
  radio: {
    nouns: ["radio", "radio button", "radiobutton", "radio option"],
    css: "input[type=radio], [role=radio], [role=menuitemradio]",
    roles: ["radio"],
  },
  switch: {
    nouns: ["switch", "toggle", "toggle switch"],
    css: "[role=switch], input[type=checkbox], [aria-pressed]",
    roles: ["switch", "checkbox"],
  },
  dropdown: {
    nouns: [
      "dropdown",
      "drop-down",
      "drop down",
      "dropdown list",
      "dropdown menu",
      "drop-down list",
      "drop-down menu",
      "select",
      "select box",
      "select list",
      "combobox",
      "combo box",
      "listbox",
      "list box",
      "picker",
      "selector",
    ],
    css: `${DROPDOWN}, [aria-haspopup], .dropdown-toggle`,
    roles: ["combobox", "listbox"],
  },
  option: {
    nouns: ["option", "suggestion"],
    css: "option, [role=option], [role^=menuitem], input[type=radio], [role=radio]",
    roles: ["option"],
  },
  tab: { nouns: ["tab"], css: "[role=tab], [class*=tabs i] :is(a, button)", roles: ["tab"] },
  menuItem: {
    nouns: ["menu item", "menu option", "menu entry", "menu link"],
    css: "[role^=menuitem], :is(nav, [role=navigation], [class*=menu i]) :is(a, button)",
    roles: ["menuitem"],
  },
  heading: {
    nouns: ["heading", "headline", "page heading", "main heading", "subheading"],
    css: "h1, h2, h3, h4, h5, h6, [role=heading]",
    roles: ["heading"],
  },
  columnHeader: {
    nouns: ["column header", "column heading", "table header"],
    css: "thead :is(th, td), tr:not(:has(> td)) > th, [role=columnheader]",
    roles: ["columnheader"],
  },
  cell: {
    nouns: ["cell"],
    css: "td, tr:has(> td) > th, [role=cell], [role=gridcell], [role=rowheader]",
    roles: ["cell", "gridcell"],
  },
  image: { nouns: ["image", "picture"], css: "img, [role=img], svg", roles: ["img"] },
  icon: { nouns: ["icon", "icon button"], css: "svg, img, i, [role=img], [class*=icon i]" },
  text: {
    nouns: ["text", "label", "badge", "tag", "chip", "element", "file", "folder"],
    css: "*",
  },
  spinner: {
    nouns: ["spinner", "loader", "loading spinner", "loading indicator"],
    css: "[role=progressbar], progress",
    roles: ["progressbar"],
    marks: ["spinner", "loader", "loading", "spin"],
  },
  row: { nouns: ["row", "table row", "line", "record"], css: "tr, [role=row]", roles: ["row"], holds: true },
  item: {
    nouns: ["item", "list item", "entry", "result"],
    css: "li, [role=listitem], [role=treeitem], [role=option]",
    roles: ["listitem"],
    holds: true,
  },
  card: {
    nouns: ["card", "tile"],
    css: "article, [role=article]",
    roles: ["article"],
    marks: ["card", "tile"],
    holds: true,
  },
  column: { nouns: ["column", "lane"], css: "col", holds: true },
  list: {
    nouns: ["list", "listing"],
    css: "ul, ol, [role=list], [role=feed], [role=tree]",
    roles: ["list"],
    holds: true,
  },
  table: {
    nouns: ["table", "grid"],
    css: "table:not([role=presentation]), [role=table], [role=grid], [role=treegrid]",
    roles: ["table", "grid"],
    holds: true,
  },
  section: {
    nouns: ["section", "panel", "pane", "area", "region", "group", "block", "widget", "fieldset"],
    css: "section, fieldset, details, [role=region], [role=group], [role=radiogroup], [role=tabpanel]",
    roles: ["region", "group"],
    holds: true,
  },
  form: { nouns: ["form"], css: "form, [role=form]", holds: true },
  dialog: {
    nouns: [
      "dialog",
      "dialog box",
      "dialogue",
      "modal",
      "modal dialog",
      "modal window",
      "popover",
      "drawer",
      "confirmation dialog",
    ],
    css: "dialog, [role=dialog], [role=alertdialog], [aria-modal=true]",
    roles: ["dialog", "alertdialog"],
    marks: ["modal", "dialog", "popup", "popover", "drawer", "lightbox"],
    holds: true,
  },
  /** A window that another opened, or else a dialog. */
  popup: {
    nouns: ["popup", "pop-up", "popup window"],
    css: "dialog, [role=dialog], [role=alertdialog]",
    roles: ["dialog", "alertdialog"],
    marks: ["modal", "popup"],
    holds: true,
  },
  menu: {
    nouns: ["menu", "context menu"],
    css: "[role=menu], [role=menubar], menu",
    roles: ["menu"],
    marks: ["menu"],
    holds: true,
  },
  navigation: {
    nouns: [
      "navigation",
      "nav",
      "navbar",
      "nav bar",
      "navigation bar",
      "navigation menu",
      "main menu",
      "menu bar",
      "main navigation",
      "top menu",
      "top navigation",
      "top nav",
      "top navigation bar",
      "top menu bar",
    ],
    css: "nav, [role=navigation]",
    roles: ["navigation"],
    marks: ["nav", "navbar", "navigation"],
    holds: true,
  },
  header: {
    nouns: ["header", "page header", "top bar"],
    css: "header:not(:is(article, section, main, dialog) *), [role=banner]",
    roles: ["banner"],
    marks: ["header", "topbar", "navbar"],
    holds: true,
  },
  footer: {
    nouns: ["footer", "page footer"],
    css: "footer, [role=contentinfo]",
    roles: ["contentinfo"],
    marks: ["footer"],
    holds: true,
  },
  sidebar: {
    nouns: [
      "sidebar",
      "side bar",
      "side panel",
      "side menu",
      "side navigation",
      "sidebar menu",
      "left sidebar",
      "left menu",
      "left panel",
      "left navigation",
      "left nav",
      "left navigation menu",
      "left side menu",
      "left-hand menu",
    ],
    css: "aside, [role=complementary]",
    roles: ["complementary"],
    marks: ["sidebar", "sidenav", "drawer", "offcanvas"],
    holds: true,
  },
  toolbar: { nouns: ["toolbar"], css: "[role=toolbar]", roles: ["toolbar"], marks: ["toolbar"], holds: true },
  main: {
    nouns: ["main content", "main area", "content area"],
    css: "main, [role=main]",
    roles: ["main"],
    holds: true,
  },
  calendar: { nouns: ["calendar"], css: ":not(*)", marks: ["calendar", "datepicker"], holds: true },
  tooltip: { nouns: ["tooltip"], css: "[role=tooltip]", roles: ["tooltip"], marks: ["tooltip"], holds: true },
  toast: {
    nouns: ["toast", "toast message", "toast notification", "snackbar", "flash message", "notification"],
    css: "[role=alert], [role=status]",
    roles: ["alert", "status"],
    marks: ["toast", "snackbar", "notification", "flash"],
    holds: true,
  },
  frame: { nouns: ["frame", "iframe"], css: "iframe, frame", holds: true },
} satisfies Record<string, KindOfElement>;

export type Kind = keyof typeof kinds;

/** Every kind of element that a line can name. The rules read the nouns, and `find` the rest. */
export const KINDS: Record<Kind, KindOfElement> = kinds;

export function isOneOf(kind: Kind | undefined, ...kinds: Kind[]): boolean {
  return kind !== undefined && kinds.includes(kind);
}
