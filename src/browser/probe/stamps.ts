// Writes `data-zibby-id` on elements, without React ever meeting one that it did not expect.
import { lineage } from "./dom";
import { outlined } from "./outline";

const ATTRIBUTE = "data-zibby-id";

/** React 18 and 19 mark a tree with this flag from the start of its hydration until that is committed. */
const HYDRATING = 4096;

type Fiber = { flags: number; return: Fiber | null; alternate: Fiber | null };

const keyOf = (node: object, start: string): string | undefined =>
  Object.keys(node).find((key) => key.startsWith(start));
const isReactRoot = (node: object): boolean => keyOf(node, "__reactContainer$") !== undefined;

/** React compares the server's attributes with its own until it has taken an element over. */
function awaitsHydration(element: Element): boolean {
  const key = keyOf(element, "__reactFiber$");
  if (!key) return [...lineage(element), document].some(isReactRoot);
  // An attempt that suspends leaves its fibers on the elements, and the next one compares them again.
  for (let fiber = Reflect.get(element, key) as Fiber | null; fiber && !fiber.alternate; fiber = fiber.return)
    if (fiber.flags & HYDRATING) return true;
  return false;
}

let isWatching = false;

/** A root listens for events as soon as it is made, and hydrates only later: the ids can still be taken off. */
function watchForRoots(): void {
  isWatching = true;
  const { addEventListener } = EventTarget.prototype;
  EventTarget.prototype.addEventListener = function (this: EventTarget | undefined, ...args) {
    if (args[0] === "click" && (this instanceof Element || this instanceof Document) && isReactRoot(this))
      for (const element of this.querySelectorAll(`[${ATTRIBUTE}]`))
        if (awaitsHydration(element)) element.removeAttribute(ATTRIBUTE);
    return addEventListener.apply(this ?? window, args);
  };
}

export async function stamp(ids: [element: number, id: string][]): Promise<void> {
  if (!isWatching) watchForRoots();
  const lastChange = window.pageActivity?.lastChange;
  for (const [number, id] of ids) {
    const element = outlined(number);
    // An editor would save the attribute with its content.
    const isLeftAlone = !element || (element as HTMLElement).isContentEditable || awaitsHydration(element);
    if (!isLeftAlone && element.getAttribute(ATTRIBUTE) !== id) element.setAttribute(ATTRIBUTE, id);
  }
  // Observers hear of the ids first. They are no change of the page's own, so it stays as settled as it was.
  await Promise.resolve();
  Object.assign(window.pageActivity ?? {}, { lastChange });
}
