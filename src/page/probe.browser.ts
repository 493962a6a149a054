// Runs in every frame before the page's own scripts.
import { noteKeyListeners } from "./facts";
import { probe } from "./probe";

if (!window.zibbyProbe) {
  Object.defineProperty(window, "zibbyProbe", { value: probe });
  noteKeyListeners();

  // A password that the page put in a field is a secret, so zibby hears of it before anything is written down.
  const typedInto = new WeakSet<EventTarget>();
  const reported = new Set<string>();
  const report = (): void => {
    for (const field of document.querySelectorAll<HTMLInputElement>("input[type=password]")) {
      if (!field.value || typedInto.has(field) || reported.has(field.value)) continue;
      reported.add(field.value);
      window.zibbyPassword?.(field.value);
    }
  };
  addEventListener("input", (event) => typedInto.add(event.composedPath()[0] as EventTarget), true);
  for (const moment of ["DOMContentLoaded", "load", "pointerdown", "focusin", "submit"])
    addEventListener(moment, report, true);
  new MutationObserver(report).observe(document, { subtree: true, childList: true });
  setInterval(report, 100);
}
