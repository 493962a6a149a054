import { isPageHidden } from "./is-page-hidden";
import { scrutinise } from "./scrutinise";

export type PageView = {
  scrutinise: typeof scrutinise;
  isPageHidden: typeof isPageHidden;
  /** The elements that were added, filled or restyled since the last press of a key or the pointer. */
  written: WeakSet<Node>;
  /** The fields that hid their text while it was typed. */
  typedMasked: WeakSet<EventTarget>;
  /** Whether anything was typed or pasted since the page came to this address, and all that ever took such text. */
  hasTyped?: boolean;
  typedIn: WeakSet<EventTarget>;
  /** When the user last changed each field, and when the page last wrote anything. */
  changedAt?: WeakMap<EventTarget, number>;
  wroteAt?: number;
  /** The field at which the browser shows a validation message. */
  refusedField?: HTMLInputElement;
};

/** Runs in every frame before the page's own scripts. Leaves the means for a close look on its window. */
export function installView(): void {
  if (window.pageView) return;
  const view: PageView = {
    scrutinise,
    isPageHidden,
    written: new WeakSet(),
    typedMasked: new WeakSet(),
    typedIn: new WeakSet(),
    changedAt: new WeakMap(),
  };
  window.pageView = view;

  new MutationObserver((changes) => {
    for (const { type, target, addedNodes } of changes) {
      const nodes = type === "childList" ? [...addedNodes] : [target];
      for (const node of nodes) view.written.add(node instanceof Text ? (node.parentNode ?? node) : node);
    }
    if (changes.some(({ type }) => type !== "attributes")) view.wroteAt = performance.now();
    // A dialog restyles the body, to lock its scrolling.
    view.written.delete(document.body);
  }).observe(document, {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: ["class", "style", "hidden"],
  });
  const forgetWritten = () => {
    view.written = new WeakSet();
  };
  for (const type of ["pointerdown", "keydown"])
    addEventListener(type, forgetWritten, { capture: true, isWatcher: true });
  const noteInput = (event: Event) => {
    const [field] = event.composedPath();
    if (field) view.changedAt?.set(field, performance.now());
    if (field instanceof HTMLInputElement && field.type === "password") view.typedMasked.add(field);
  };
  addEventListener("input", noteInput, true);
  const noteTyping = (event: Event) => {
    view.hasTyped = true;
    for (const node of event.composedPath()) view.typedIn.add(node);
  };
  // Some editors take a key's text themselves, and no input event follows.
  addEventListener("keydown", (event) => (event as KeyboardEvent).key?.length === 1 && noteTyping(event), {
    capture: true,
    isWatcher: true,
  });
  for (const type of ["beforeinput", "paste"]) addEventListener(type, noteTyping, true);
  const routeOf = () => location.pathname + (/^#!?\//.test(location.hash) ? location.hash : "");
  let route = routeOf();
  (window as { navigation?: EventTarget }).navigation?.addEventListener("currententrychange", () => {
    if (route !== routeOf()) view.hasTyped = false;
    route = routeOf();
  });

  // `checkValidity` sends the same event as a refused form, but shows nothing.
  let isOnlyAsking = false;
  for (const { prototype } of [HTMLFormElement, HTMLInputElement, HTMLSelectElement, HTMLTextAreaElement]) {
    const { checkValidity } = prototype;
    prototype.checkValidity = function () {
      isOnlyAsking = true;
      try {
        return checkValidity.call(this);
      } finally {
        isOnlyAsking = false;
      }
    };
  }
  // Of the invalid fields, the browser moves to the one that it complains of.
  const onInvalid = (event: Event) => {
    if (isOnlyAsking) return;
    const field = event.target as HTMLInputElement;
    setTimeout(() => {
      const { activeElement } = field.getRootNode() as Document | ShadowRoot;
      if (!event.defaultPrevented && activeElement === field) view.refusedField = field;
    });
  };
  addEventListener("invalid", onInvalid, true);
  // That event does not leave a shadow root, but the click or the key before it does.
  const listenInside = (event: Event) => {
    for (const node of event.composedPath())
      if (node instanceof ShadowRoot) node.addEventListener("invalid", onInvalid, true);
  };
  for (const type of ["click", "focusin"]) addEventListener(type, listenInside, true);
  const dismiss = ({ type }: Event) => {
    if (type === "focusout" || !view.refusedField?.validationMessage) view.refusedField = undefined;
  };
  for (const type of ["focusout", "beforeinput"]) addEventListener(type, dismiss, true);
}
