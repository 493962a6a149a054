/** A field that is shown. `before` is what it held before the user changed it, and is set only then. */
export type FieldState = {
  key: string;
  label: string;
  value: string;
  sort: "text" | "secret" | "choice";
  before?: string;
};

/** What a page shows of the user's work, at one instant. */
export type Glance = {
  /** Its address, without a query or an anchor. */
  route: string;
  /** Its title and the headings of its content. */
  titles: string[];
  /** Each run of text in its content. Fields, buttons, notices and the site's navigation are left out. */
  pieces: string[];
  /** Those that are in a row, an item or a card. */
  listed: string[];
  /** Each list, with the worded pieces of each of its records on lines of their own. */
  lists: string[][];
  /** The names under which it shows values: its tables' headers, its terms, and words before a colon. */
  labels: string[];
  /** The text of the site's header and navigation. */
  frame: string;
  fields: FieldState[];
  /** Each form or dialog that is shown: the words that name it, all its text, and the keys of its fields. */
  forms: { words: string; text: string; keys: string[]; isDialog: boolean }[];
  /** How many fields are marked as invalid. */
  invalid: number;
  hasPager: boolean;
  /** It has an icon or a link for a cart, and the figure on that. */
  hasCart: boolean;
  cart?: number;
  stored: string;
};

/** What the user did: pressed a control, perhaps of a record, or sent a form that the browser would not. */
export type Gesture = { pressed?: string; record?: string[]; prices?: string[]; isTick?: boolean; isBlocked?: boolean };

/** Runs in the page. From then on the page reports gestures. */
export function glanceAtWork(): Glance {
  const FIELD =
    "input:not([type=hidden], [type=submit], [type=button], [type=reset], [type=image]), textarea, select, [contenteditable=''], [contenteditable=true]";
  const BUTTON = "button, [role=button], [role^=menuitem], .btn";
  const DIALOG = "dialog, [role$=dialog], [aria-modal=true], .modal";
  const FRAME =
    "nav, [role=navigation], [role=menu], [role=tablist], [role=banner], .navbar, .nav, .dropdown-menu, [class*=breadcrumb i], :is(header, footer):not(main *, article *, section *, li *, dialog *)";
  // A form's field hides the form's property of the same name.
  const { closest, querySelectorAll } = Element.prototype;
  const inside = (holder: Element, css: string) => [...querySelectorAll.call(holder, css)];
  const isIn = (one: Element, css: string) => closest.call(one, css) !== null;
  const isShown = (one: Element): boolean =>
    getComputedStyle(one).display === "contents"
      ? isShown(one.parentElement ?? document.body)
      : one.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
        (one.getBoundingClientRect().width > 1 || one.childElementCount > 0);
  const tidy = (text: string) => text.replace(/\s+/g, " ").trim();
  const textsIn = (holder: Node) => {
    const walker = document.createTreeWalker(holder, NodeFilter.SHOW_TEXT);
    const found: { text: string; parent: Element }[] = [];
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      const [text, parent] = [tidy(node.nodeValue ?? ""), node.parentElement];
      if (text && parent && isShown(parent) && !isIn(parent, `${FIELD}, ${BUTTON}`)) found.push({ text, parent });
    }
    return found;
  };
  const isRecord = (one: Element) => {
    if (isIn(one, `${FRAME}, thead`) || one.querySelector("h1, table, textarea")) return false;
    if (/^(tr|li|article)$/.test(one.localName) || /^(row|listitem)$/.test(one.role ?? "")) return true;
    const [make = ""] = one.classList;
    const isTwin = (other: Element | null) => other?.localName === one.localName && other.classList.contains(make);
    const isBlock = /^(div|section|a)$/.test(one.localName) && one.childElementCount > 1 && !isIn(one, "tr");
    const isLayout = /^(row|col|form|field|container)/.test(make);
    const isRepeated = isTwin(one.nextElementSibling) || isTwin(one.previousElementSibling);
    return isBlock && !isLayout && (isRepeated || /(card|item|entry|row)$/i.test(make));
  };
  const recordsAround = (one: Element | null): Element[] =>
    one && one !== document.body ? [...(isRecord(one) ? [one] : []), ...recordsAround(one.parentElement)] : [];

  if (!window.pageWork) {
    const work = { known: new WeakMap<Element, string>(), changed: new Map<Element, string>() };
    window.pageWork = work;
    const on = (type: string, heed: (target: Element) => unknown) =>
      addEventListener(type, (event) => heed(event.composedPath()[0] as Element), { capture: true, isWatcher: true });
    for (const type of ["input", "change"])
      on(type, (field) => work.changed.has(field) || work.changed.set(field, work.known.get(field) ?? ""));
    on("invalid", () => window.reportGesture({ isBlocked: true }));
    addEventListener(
      "keydown",
      (event) => (event as KeyboardEvent).key === "Enter" && window.reportGesture({ pressed: "Enter" }),
      { capture: true, isWatcher: true },
    );
    on("pointerdown", (target) => {
      const control = closest.call(target, `${BUTTON}, a, input, label`) ?? target;
      const names = [control.textContent, ...["aria-label", "title", "value"].map((key) => control.getAttribute(key))];
      const icon = /trash|delete|remove/i.exec(control.outerHTML.slice(0, 500))?.[0];
      const around = recordsAround(control).map((one) => textsIn(one).filter(({ parent }) => !isIn(parent, FRAME)));
      const nearest = (sort: RegExp) =>
        around
          .map((texts) => texts.filter(({ text }) => sort.test(text)))
          .find((texts) => texts.some(({ parent }) => !control.contains(parent)))
          ?.map(({ text }) => text);
      window.reportGesture({
        pressed: tidy(names.join(" ")).slice(0, 100) || icon || "a control",
        record: nearest(/\p{L}/u),
        prices: nearest(/\p{Sc}/u),
        isTick: Element.prototype.matches.call(control, "[type=checkbox]"),
      });
    });
  }
  const { known, changed } = window.pageWork;

  const roots: (Document | ShadowRoot)[] = [document];
  for (const root of roots)
    for (const { shadowRoot } of root.querySelectorAll("*")) if (shadowRoot) roots.push(shadowRoot);
  const shown = (css: string) => roots.flatMap((root) => [...root.querySelectorAll<HTMLElement>(css)]).filter(isShown);
  const keyOf = (field: Element) =>
    ["name", "aria-label", "placeholder", "id", "type"].map((key) => field.getAttribute(key)).find(Boolean) ?? "";
  const stateOf = (field: HTMLElement): FieldState => {
    const { type = "", checked, value: own = field.innerText } = field as HTMLInputElement;
    const typed = type === "password" ? "•".repeat(own.length) : own;
    const isToggle = /^(checkbox|radio)$/.test(type);
    const chosen = field instanceof HTMLSelectElement ? (field.selectedOptions[0]?.label ?? "") : undefined;
    const value = tidy(isToggle ? (checked ? "☑" : "☐") : (chosen ?? typed));
    known.set(field, value);
    const isChoice = isToggle || chosen !== undefined || /^(date|time|month|week|color|range|file)/.test(type);
    const key = keyOf(field) + (isToggle ? ` ${typed}` : "");
    const isSearch =
      type === "search" ||
      /^(q|query)$|search|filter/i.test(`${key}`) ||
      /^(search|filter)/i.test(field.getAttribute("placeholder") ?? "");
    return {
      key,
      label: tidy((field as HTMLInputElement).labels?.[0]?.innerText ?? field.ariaLabel ?? ""),
      value,
      sort: type === "password" ? "secret" : isChoice ? "choice" : "text",
      before: isSearch ? undefined : changed.get(field),
    };
  };
  const fields = shown(FIELD);
  for (const field of changed.keys()) if (!fields.includes(field as HTMLElement)) changed.delete(field);

  // A live region may be a whole list.
  const notices = [...(window.pageNotices?.look().keys() ?? [])].filter(
    (one) =>
      !one.querySelector(`h1, table, ${FIELD}`) && !(one.querySelector("li") && one.matches("[aria-live]:not([role])")),
  );
  const texts = roots
    .flatMap(textsIn)
    .filter(({ parent }) => !isIn(parent, FRAME) && !notices.some((notice) => notice.contains(parent)));
  const holding = new Map<Element, Element | undefined>();
  const recordOf = (one: Element | null): Element | undefined => {
    if (!one || one === document.body) return;
    if (holding.has(one)) return holding.get(one);
    const unlessForm = () => (one.querySelector("[type=text], [type=password]") ? undefined : one);
    holding.set(one, isRecord(one) ? unlessForm() : recordOf(one.parentElement));
    return holding.get(one);
  };
  const isListed = (one: Element | null) => recordOf(one) !== undefined;
  const lists = new Map<Element | null, Map<Element, string>>();
  for (const { text, parent } of texts) {
    const record = recordOf(parent);
    if (!record || !/\p{L}/u.test(text)) continue;
    const rows = lists.get(record.parentElement) ?? new Map<Element, string>();
    rows.set(record, rows.has(record) ? `${rows.get(record)}\n${text}` : text);
    lists.set(record.parentElement, rows);
  }
  const holderOf = (field: Element) => closest.call(field, DIALOG) ?? closest.call(field, "form") ?? document.body;
  const holders = new Set([...shown(DIALOG).filter((one) => one.innerText.trim()), ...fields.map(holderOf)]);
  const wordsOf = (holder: Element) =>
    [
      holder,
      ...inside(holder, `h1, h2, h3, h4, h5, legend, label, [class*=title i], [type=submit], ${BUTTON}`).filter(
        isShown,
      ),
    ]
      .flatMap((one) => [
        one === holder && !isIn(one, DIALOG) ? "" : (one as HTMLElement).innerText,
        ...["aria-label", "id", "action", "value"].map((key) => one.getAttribute(key) ?? ""),
      ])
      .join(" ");
  const BADGE = "[class*=badge i], :is([class*=count i], [id*=count i]):not([class*=account i], [class*=discount i])";
  // The cart's own page, and each "Add to cart", is marked with that word too.
  const isCartIcon = (one: HTMLElement) =>
    one.innerText?.length < 40 &&
    (isIn(one, FRAME) || one.matches(BADGE) || one.getBoundingClientRect().top + scrollY < 150) &&
    !/\b(add|remove)|qty|quantit|price/i.test(`${one.id} ${one.getAttribute("class")} ${one.innerText}`);
  // The mark may be on the picture, and the figure on the link or the box around it.
  const withFigure = (one: HTMLElement) =>
    (closest.call(one, "a, button") as HTMLElement | null) ??
    (/^\W*\d+\W*$/.test(one.parentElement?.innerText ?? "") ? one.parentElement : null) ??
    one;
  const carts = shown(
    ["cart", "basket"]
      .flatMap((word) => ["class", "id", "href", "aria-label"].map((key) => `[${key}*=${word} i]`))
      .join(),
  )
    .map(withFigure)
    .filter(isCartIcon);
  // A badge may lie beside the icon.
  const withBadge = (icon: HTMLElement) =>
    icon.nextElementSibling?.matches(BADGE) && isShown(icon.nextElementSibling)
      ? `${icon.innerText} ${icon.nextElementSibling.textContent}`
      : icon.innerText;
  const cart = [
    ...carts.map((one) => /^\D{0,20}?(?<!\p{Sc})(\d{1,3})\b(?![.,]\d)/u.exec(tidy(withBadge(one)))),
    /(?<!\b(?:to|from) )\b(?:cart|basket)(?: count)?[ :(]{1,3}(\d{1,3})\b(?![.,]\d)/i.exec(
      document.body?.innerText ?? "",
    ),
  ].find(Boolean)?.[1];
  const stored = () => {
    try {
      return JSON.stringify([localStorage, sessionStorage]);
    } catch {
      return "";
    }
  };
  return {
    route:
      location.origin +
      (location.pathname + (/^#!?\//.test(location.hash) ? location.hash : "")).replace(/\/?(\?.*)?$/, ""),
    titles: [
      document.title,
      ...shown("h1, h2, h3, [role=heading], caption")
        .filter((one) => !isIn(one, `${FRAME}, ${DIALOG}`) && !isListed(one))
        .map((one) => tidy(one.innerText)),
    ],
    pieces: texts.map(({ text }) => text),
    listed: texts.filter(({ parent }) => isListed(parent)).map(({ text }) => text),
    lists: [...lists.values()].map((rows) => [...rows.values()]),
    labels: [
      ...new Set(
        texts.flatMap(({ text, parent }) => {
          if (isIn(parent, "label, form:not(:has(thead))")) return [];
          return isIn(parent, "th, dt, [role=columnheader]") ? text : (/^([\p{L} ]{2,30}):/u.exec(text)?.[1] ?? []);
        }),
      ),
    ],
    frame: shown("header, nav, [role=banner], .navbar")
      .filter((one) => isIn(one, FRAME) && !isListed(one.parentElement))
      .map((one) => one.innerText)
      .join("\n"),
    fields: fields.map(stateOf),
    forms: [...holders].map((holder) => ({
      words: tidy(wordsOf(holder)),
      text: holder === document.body ? "" : tidy((holder as HTMLElement).innerText),
      keys: fields.filter((field) => holderOf(field) === holder).map(keyOf),
      isDialog: isIn(holder, DIALOG),
    })),
    invalid: shown("[aria-invalid=true], .is-invalid").length,
    hasPager: shown("[class*=pagin i], [class*=pager i], [aria-label*=pagin i], [rel=next]").length > 0,
    hasCart: carts.length > 0 || cart !== undefined,
    cart: cart === undefined ? undefined : Number(cart),
    stored: stored(),
  };
}
