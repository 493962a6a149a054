// Where things are on the screen, so that Studio can outline them on the video.
import { textPattern } from "../portable/text-pattern";
import { boxOf, everythingIn, innermost, ownText } from "./dom";

/** In shares of the viewport. */
export type Box = { x: number; y: number; width: number; height: number };

const SCROLL_PATIENCE_MS = 5_000;

/** Nothing for what is out of view, or inside a frame, whose own place is not known here. */
export function inViewport({ left, top, right, bottom, width, height }: DOMRect): Box | undefined {
  if (window !== window.top || !width || right <= 0 || bottom <= 0 || left >= innerWidth || top >= innerHeight) return;
  const share = (pixels: number, whole: number): number => Number((pixels / whole).toFixed(4));
  return {
    x: share(left, innerWidth),
    y: share(top, innerHeight),
    width: share(width, innerWidth),
    height: share(height, innerHeight),
  };
}

/** For an element that an action is about to scroll to. */
export async function boxOnceInView(element: Element): Promise<Box | undefined> {
  const { promise, resolve } = Promise.withResolvers<void>();
  const observer = new IntersectionObserver((changes) => changes.some((one) => one.isIntersecting) && resolve());
  observer.observe(element);
  setTimeout(resolve, SCROLL_PATIENCE_MS);
  await promise;
  observer.disconnect();
  return inViewport(boxOf(element));
}

/** Only where one element in view holds the text, since a wrong outline would mislead. */
export function boxOfText(text: string): Box | undefined {
  const pattern = textPattern(text, "part", "i");
  const holders = everythingIn([document.documentElement]).filter(
    (element) => ownText(element) && pattern.test(element.textContent) && element.checkVisibility(),
  );
  const [only, other] = innermost(holders).flatMap((holder) => {
    const contents = new Range();
    contents.selectNodeContents(holder);
    return inViewport(contents.getBoundingClientRect()) ?? [];
  });
  return other ? undefined : only;
}
