import { isUnanswered } from "./is-unanswered";

/** Runs in the page. What a person would take an element for, by its role, its markup and its look. */
export function kindsOfBlock(element: Element): string[] {
  const ROLES = {
    control:
      "a[href], button, summary, input:is([type=button], [type=submit], [type=reset]), [role=button], [role=link], [role=tab], [role^=menuitem]",
    button: "button, input:is([type=button], [type=submit], [type=reset]), [role=button], [role=tab], a[class*=btn]",
    entry:
      "input:not([type=button], [type=submit], [type=reset], [type=hidden], [type=image]), textarea, select, [contenteditable]:not([contenteditable=false])",
    typing: ":focus:not(select, [type=checkbox], [type=radio])",
    password: "input[type=password]",
    option: "option, [role=option]",
    label: "label, dt, legend, caption, summary, th, [role=rowheader]",
    heading: "h1, h2, h3, h4, h5, h6, [role=heading], legend, caption",
    columnHeader: "thead :is(th, td), tr:not(:has(> td)) > th:not(:only-child), [role=columnheader]",
    row: "tr, [role=row]",
    image: "img, svg, [role=img]",
    notice: "[role=alert], [role=status]",
    dialog: "dialog, [role$=dialog], [aria-modal=true]",
    sidebar: "aside, [role=complementary]",
    header: "header:not(:is(article, section, main, dialog, li) *), [role=banner]",
    footer: "footer:not(:is(article, section, main, dialog, li) *), [role=contentinfo]",
    navigation: "nav, [role=navigation], [role=tablist]",
    breadcrumb: "[aria-label*=breadcrumb i]",
    menu: "menu, [role=menu], [role=menubar]",
    form: "form, [role=form]",
    main: "main, [role=main]",
    current: "[aria-selected=true], [aria-current]:not([aria-current=false]), .active, .selected, .current, .is-active",
  };
  const MARKS = {
    notice: /^(toast|snack|snackbar|flash|flashes|growl|alert|notice|messagelist|notification)$/,
    error: /^(error\w*|danger|invalid|warning|failure|negative)$/,
    success: /^(success|positive)$/,
    dialog: /^(modal|dialog|popup|popover|drawer)$/,
    sidebar: /^(sidebar|sidenav|sidepanel)$/,
    navigation: /^(nav|navbar|navigation|tabs)$/,
    breadcrumb: /^breadcrumbs?$/,
    menu: /^(sub)?menu$/,
  };
  const is = (css: string) => Element.prototype.matches.call(element, css);
  if (is("html, body")) return [];
  const kinds = Object.entries(ROLES).flatMap(([kind, css]) => (is(css) ? kind : []));
  if (is(":not([type=checkbox], [type=radio])") && isUnanswered(element)) kinds.push("typing");

  const names = `${element.getAttribute("id") ?? ""} ${element.getAttribute("class") ?? ""}`
    .replace(/([a-z])([A-Z])/g, "$1-$2")
    .toLowerCase()
    .split(/\s+/)
    // "has-sidebar" and "invalid:text-red" tell of something else.
    .filter((name) => !/:|^(has|with|no)[-_]/.test(name));
  const words = names.flatMap((name) => name.split(/[^a-z]+/));
  const marked = Object.entries(MARKS).flatMap(([kind, mark]) => (words.some((word) => mark.test(word)) ? kind : []));
  const holdsPage = marked.length > 0 && element.querySelector("main, [role=main]");
  const isMessage = (kind: string) => /notice|error|success/.test(kind);
  const holdsMore =
    marked.some(isMessage) && (is("a, button, label") || element.querySelector("h1, input, table, select"));
  if (!holdsPage) kinds.push(...marked.filter((kind) => !(holdsMore && isMessage(kind))));

  const { left, top, width, height } = element.getBoundingClientRect();
  const isSpinner =
    (is("[role=progressbar]:not([aria-valuenow])") || words.some((word) => /^(spinner|loader|skeleton)$/.test(word))) &&
    width * height > 1 &&
    /^\W*(loading\W*)?$/i.test(element.textContent) &&
    !is("input, :has(input), [class*=wrap i], [class*=container i]");
  const isBusy = isSpinner || is("[aria-busy=true]");
  if (isBusy && element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) kinds.push("busy");
  const isBar = width > innerWidth * 0.7 && height < 200 && top + scrollY < 80;
  if (isBar && (kinds.includes("navigation") || words.some((word) => /^(header|topbar|masthead|appbar)$/.test(word))))
    kinds.push("header");
  if (width > innerWidth * 0.7 && names.some((name) => /^((site|page|app|main)[-_])?footer$/.test(name)))
    kinds.push("footer");
  if (width > innerWidth * 0.6 && !is("aside"))
    kinds.splice(0, kinds.length, ...kinds.filter((one) => one !== "sidebar"));
  if (width < innerWidth * 0.35 && height > 100 && !is("td, th, li")) {
    const isBeside = (other: Element | null) => {
      const box = other?.getBoundingClientRect();
      return box && box.width > width * 1.8 && box.left !== left && Math.abs(box.top - top) < 60 && box.height > 100;
    };
    if (isBeside(element.previousElementSibling) || isBeside(element.nextElementSibling)) kinds.push("aside");
  }

  const { textDecorationLine, fontWeight, fontStyle, textTransform } = getComputedStyle(element);
  if (textDecorationLine.includes("line-through")) kinds.push("struck");
  if (Number(fontWeight) >= 600) kinds.push("bold");
  if (fontStyle !== "normal") kinds.push("italic");
  if (textTransform !== "none") kinds.push("recased");
  return kinds;
}
