// Whether an element has come to rest, and when a page next changes.

import { lineage } from "./dom";
import { animationFrame, now, pause } from "./own-clock";

const FRAME_MS = 16;

let watched: { element: Element; resting: Promise<string | undefined> } | undefined;

function placeOf(element: Element): string {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x, y, width, height].join();
}

function isAnythingAnimated(element: Element): boolean {
  const roots = new Set(lineage(element).map((outer) => outer.getRootNode() as Document | ShadowRoot));
  return [...roots].some((root) => root.getAnimations?.().some(({ playState }) => playState === "running"));
}

/** Its place, if it keeps that for a frame's time, in which a frame is drawn. */
async function restingPlace(element: Element): Promise<string | undefined> {
  const [place, since] = [placeOf(element), now()];
  await animationFrame();
  if (placeOf(element) !== place) return;
  // An animation only starts in its first frame.
  if (isAnythingAnimated(element)) await animationFrame();
  if (now() - since < FRAME_MS) await pause(FRAME_MS - (now() - since));
  return placeOf(element) === place ? place : undefined;
}

/** Starts on the answer to `isStill`, so that the frame passes while zibby gets ready to act. */
export function watchStillness(element: Element): void {
  watched = { element, resting: restingPlace(element) };
}

export async function isStill(element: Element): Promise<boolean> {
  const early = watched?.element === element ? watched.resting : undefined;
  watched = undefined;
  const hasRested = (await early) === placeOf(element) && !isAnythingAnimated(element);
  return hasRested || (await restingPlace(element)) !== undefined;
}

/** What changes how a page looks, though its markup stays as it is. */
const SIGNS = ["transitionend", "animationend", "load", "input", "toggle", "scrollend"];

export function nextChange(): Promise<void> {
  return new Promise((resolve) => {
    const end = (): void => {
      observer.disconnect();
      for (const sign of SIGNS) document.removeEventListener(sign, end, true);
      resolve();
    };
    const observer = new MutationObserver(end);
    observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
    for (const sign of SIGNS) document.addEventListener(sign, end, true);
  });
}
