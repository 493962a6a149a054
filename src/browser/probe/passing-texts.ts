// Text that came and went, whatever its markup. An agent takes seconds to look, and would miss it.
import { perceive } from "../portable/perceive";

const CHOICES = "select, [role=listbox], [role=option], [role=menu]";
const LONGEST_TEXT = 300;
const MOST_WATCHED = 100;
const WATCHED_FOR_MS = 15_000;

let isLogging = false;

export function logFlashes(): void {
  if (isLogging) return;
  isLogging = true;
  const watched = new Map<Element, { text: string; since: number }>();
  const watch = (node: Node): void => {
    const element = node instanceof Element ? node : node.parentElement;
    if (!element || element.childElementCount > 10 || element.textContent.length > LONGEST_TEXT) return;
    // The options of a list that was opened and closed were never a message.
    if (element.closest(CHOICES) || element.querySelector(CHOICES)) return;
    const text = watched.get(element)?.text ?? "";
    watched.delete(element);
    watched.set(element, { text, since: Date.now() });
    if (watched.size > MOST_WATCHED) watched.delete(watched.keys().next().value as Element);
  };
  new MutationObserver((changes) => {
    for (const { type, target, addedNodes, attributeName } of changes.slice(-MOST_WATCHED * 10)) {
      if (type === "childList") addedNodes.forEach(watch);
      else if (attributeName !== "data-zibby-id") watch(target);
    }
  }).observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
  setInterval(() => {
    for (const [element, entry] of watched) {
      const text = element.isConnected ? (perceive([element])[0]?.text ?? "") : "";
      // Words that others replaced, such as "Saving…", were no message.
      if (entry.text && !text) window.zibbyFlash?.(entry.text);
      entry.text = text;
      if (!element.isConnected || Date.now() - entry.since > WATCHED_FOR_MS) watched.delete(element);
    }
  }, 100);
}
