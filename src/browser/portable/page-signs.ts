/** What a page says of which page it is, and of who is signed in. */
export type PageSigns = {
  url: string;
  title: string;
  /** The one heading over its content, and that of an open dialog. */
  headings: string[];
  /** What may name it, or only the site or a part: a banner's heading, a breadcrumb's end, the current menu item. */
  captions: string[];
  /** Those of its navigation. */
  links: { name: string; isHere: boolean }[];
  /** A form that is shown and asks for a password. It is the page's main thing, or stands "beside" that. */
  signInForm?: "main" | "beside";
  /** It has drawn nothing, as an app does that has crashed. */
  isBlank: boolean;
  hasField: boolean;
  offersSignIn: boolean;
  offersSignUp: boolean;
  /** A control to sign out, which may be in a closed menu. */
  signOut?: "shown" | "closed";
};

/** Runs in the page. */
export function pageSigns(): PageSigns {
  const HEADING = "h1, h2, h3, h4, h5, h6, [role=heading]";
  const CONTROL = "a, button, input:is([type=submit], [type=button]), [role=button], [role^=menuitem], [onclick]";
  const DIALOG = "dialog, [role=dialog], [aria-modal=true], .modal";
  const NAVIGATION =
    "nav, aside, header, [role=navigation], [role=banner], [role=tablist], :is([class*=nav i], [class*=menu i], [class*=sidebar i], [id*=nav i], [id*=menu i]):not(html, body, :has(main, h1))";
  const APART = `nav, aside, footer, [role=navigation], li, tr, [role=alert], ${DIALOG}`;
  const BANNER = ":is(header, [role=banner]):not(main *, [role=main] *, article *, section *)";
  const CURRENT =
    "[aria-current]:not([aria-current=false]), [aria-selected=true], .active, .current, .selected, [class*=-active]";

  const roots: (Document | ShadowRoot)[] = [document];
  for (const root of roots)
    for (const { shadowRoot } of root.querySelectorAll("*")) if (shadowRoot) roots.push(shadowRoot);
  const all = (css: string) => roots.flatMap((root) => [...root.querySelectorAll<HTMLElement>(css)]);
  const isShown = (one: Element) => {
    const { width, left, right } = one.getBoundingClientRect();
    const isDrawn = one.checkVisibility({ opacityProperty: true, visibilityProperty: true });
    return isDrawn && width > 0 && right + scrollX > 0 && left < document.documentElement.scrollWidth;
  };
  const shown = (css: string) => all(css).filter(isShown);
  const nameOf = (one: HTMLElement) =>
    [one.innerText, one.ariaLabel, one.title, one.getAttribute("value")].map((text) => text?.trim()).find(Boolean) ??
    "";
  const named = (controls: HTMLElement[], name: RegExp) => controls.filter((one) => name.test(nameOf(one)));
  const routeOf = ({ pathname, hash }: { pathname: string; hash: string }) =>
    (pathname + (/^#!?\/./.test(hash) ? hash : "")).replace(/\?.*|\/(index\.\w+)?$/g, "");
  const isHere = (link: HTMLElement) =>
    !(link instanceof HTMLAnchorElement && /^https?:/.test(link.href)) || routeOf(link) === routeOf(location);

  const levelOf = (heading: Element) => Number(heading.ariaLevel ?? /\d/.exec(heading.localName)?.[0] ?? 2);
  const every = shown(HEADING).filter(nameOf);
  const own = every.filter((one) => !one.closest(`${APART}, ${BANNER}`));
  const [top = [], second = []] = [1, 2, 3, 4, 5, 6]
    .map((level) => own.filter((one) => levelOf(one) === level))
    .filter(({ length }) => length > 0);
  const inBanner = every.filter((one) => one.closest(BANNER) && !one.closest(APART));
  const isOutranked = inBanner.some((one) => levelOf(one) < levelOf(top[0] ?? one));
  const isMain = top.length === 1 && top[0] === own[0] && !isOutranked;
  const titles = shown("[class*=page-title i], [class*=pagetitle i], [class*=page_title i], [class*=head i] .title");
  // A page with no heading may still mark one text as its title.
  const marked = own.length === 0 ? shown(".title, .heading").filter(nameOf) : [];
  if (marked.length === 1) titles.push(...marked);
  const crumbs = shown(":is([class*=breadcrumb i], [aria-label*=breadcrumb i]) :is(li, a, span, h6)").filter(nameOf);
  const links = shown(`:is(${NAVIGATION}) :is(a, button, [role=tab])`).filter(nameOf);
  const current = links.filter(
    (link) => isHere(link) && (link.matches(CURRENT) || link.parentElement?.matches(CURRENT)),
  );

  const controls = shown(CONTROL);
  const SIGN_IN = /^\W*(\w+ ?(\/|or) ?)?(log|sign)[ -]?(in|on)\b/i;
  const SIGN_OUT = /^\W*(log|sign)[ -]?(out|off)\b/i;
  const isSignInButton = (one: HTMLElement) => !one.matches("a[href]:not([href^='#'])") && SIGN_IN.test(nameOf(one));
  const saysSignIn = [document.title, ...every.map(nameOf), ...routeOf(location).split(/[/#]/)].some((text) =>
    /\b(log|sign)[ _-]?(in|on)\b|^authenticat\w+$/i.test(text),
  );
  const password = shown("input[type=password]:not([autocomplete=new-password])").find((field) => {
    const form = field.closest("form") ?? document.body;
    const buttons = controls.filter((one) => Node.prototype.contains.call(form, one));
    const isOnly = [...Element.prototype.querySelectorAll.call(form, "[type=password]")].filter(isShown).length === 1;
    const signsUp = named(buttons, /sign ?up|register|create/i).some((one) => !one.matches("a"));
    return buttons.some(isSignInButton) || (isOnly && saysSignIn && !signsUp);
  });
  const isBeside = password?.closest("header, aside, nav") || (!saysSignIn && controls.length > 15);
  const signOuts = all(CONTROL).filter(
    (one) => SIGN_OUT.test(nameOf(one) || one.textContent) || one.matches("[href*=logout i], [href*=signout i]"),
  );
  // A menu that is drawn only once it is open cannot show what it holds.
  const avatars = shown(`:is(${NAVIGATION}) :is([aria-haspopup], [aria-expanded]):has([class*=avatar i])`);

  return {
    url: location.href,
    title: document.title,
    headings: [...(isMain ? top : []), ...every.filter((one) => one.closest(DIALOG)).slice(0, 1)].map(nameOf),
    captions: [
      ...(isMain ? (second.length === 1 ? second : []) : top.slice(0, 1)),
      ...inBanner,
      ...titles.filter((one) => !one.closest(APART)).slice(0, 1),
      ...crumbs.slice(-1),
      ...current,
    ].map(nameOf),
    links: links.map((link) => ({ name: nameOf(link), isHere: isHere(link) })),
    signInForm: password && (isBeside && !password.closest(DIALOG) ? "beside" : "main"),
    isBlank:
      roots.length === 1 &&
      !document.body?.innerText.trim() &&
      shown("img, svg, canvas, video, iframe, frame, embed, object, input").length === 0,
    hasField: shown("input:not([type=search], [type=submit])").length > 0,
    offersSignIn: named(controls, SIGN_IN).length > 0,
    offersSignUp: named(controls, /sign ?up|register|create/i).some((one) => !one.matches("a")),
    signOut: signOuts.some(isShown) ? "shown" : signOuts.length + avatars.length > 0 ? "closed" : undefined,
  };
}
