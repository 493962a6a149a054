// Where the pointer must go to reach an element, and what keeps it from there.

import { lockOn } from "../portable/lock-on";
import { CONTROL, elementAt } from "./controls";
import type { Offset } from "./diagrams";
import { closest, holds } from "./dom";
import { describe } from "./facts";
import { isStill } from "./stillness";

/** Why an element cannot be used just now. */
export type Obstacle =
  | { is: "gone" | "not visible" | "not enabled" | "not editable" | "not stable" | "inert" }
  | { is: "outside of the viewport" | "out of the pointer's reach" }
  | { is: "covered"; by: string };
/** In the viewport of a frame. */
export type Point = { x: number; y: number };

export type Aiming = {
  /** Each try scrolls in another way, to get out from under a sticky header or footer. */
  round: number;
  /** False where the pointer only moves there. */
  presses: boolean;
  /** What lies on top is the element's own shape, or is meant to take the pointer. */
  through?: boolean;
  /** From the element's middle. */
  offset?: Offset;
};

const ALIGNMENTS = ["center", "end", "start"] as const;

const coveredBy = (cover?: Element): Obstacle => ({
  is: "covered",
  by: describe(cover ?? document.documentElement),
});

function boxesOf(element: Element): DOMRect[] {
  const contents = new Range();
  contents.selectNodeContents(element);
  const boxed = getComputedStyle(element).display === "contents" ? contents : element;
  return [...boxed.getClientRects()].filter(({ width, height }) => width * height > 0);
}

export function isDrawn(element: Element): boolean {
  return getComputedStyle(element).visibility === "visible" && boxesOf(element).length > 0;
}

/** On a phone, a wide page shows only a part of its viewport. */
function screen(): DOMRect {
  const { offsetLeft = 0, offsetTop = 0, width = innerWidth, height = innerHeight } = window.visualViewport ?? {};
  return new DOMRect(offsetLeft, offsetTop, width, height);
}

function isOnScreen({ x, y }: Point): boolean {
  const { left, top, right, bottom } = screen();
  return x >= left && x <= right && y >= top && y <= bottom;
}

/** The middle of what shows of its first line or box. */
function pointOn(element: Element, offset?: Offset): Point | undefined {
  if (offset) {
    const { x, y, width, height } = element.getBoundingClientRect();
    return [{ x: x + width / 2 + offset.x, y: y + height / 2 + offset.y }].find(isOnScreen);
  }
  const edges = screen();
  for (const box of boxesOf(element)) {
    const [left, right] = [Math.max(box.left, edges.left), Math.min(box.right, edges.right)];
    const [top, bottom] = [Math.max(box.top, edges.top), Math.min(box.bottom, edges.bottom)];
    if (right > left && (right - left) * (bottom - top) > 0.99) return { x: (left + right) / 2, y: (top + bottom) / 2 };
  }
}

/** A press anywhere in a button or a link is as good as one on the words in it. */
export function coverAt({ x, y }: Point, element: Element): Obstacle | undefined {
  const isField = element.matches("input, textarea, select") || (element as HTMLElement).isContentEditable;
  const whole = (!isField && element.closest("button, [role=button], a, [role=link]")) || element;
  const hit = elementAt(x, y);
  // For bare words in a slot, the browser names the component and not the part that draws them.
  const isSlotted = [...whole.querySelectorAll("slot")].some((slot) =>
    slot.assignedNodes({ flatten: true }).some((node) => node instanceof Text && node.parentNode === hit),
  );
  return hit && (holds(whole, hit) || isSlotted) ? undefined : coveredBy(hit);
}

function bringIntoView(element: Element, { round, through, offset }: Aiming): void {
  const scroll = (side: ScrollLogicalPosition): void =>
    element.scrollIntoView({ block: side, inline: round === 0 ? "nearest" : side, behavior: "instant" });
  // Here nothing would show that the frame is out of view, or that a box clips the element.
  if (window !== top || through) scroll("nearest");
  const { left, top: y, right, bottom } = element.getBoundingClientRect();
  const point = isOnScreen({ x: left, y }) && isOnScreen({ x: right, y: bottom }) && pointOn(element, offset);
  // What covers a frame cannot be seen from inside it.
  const isClear = point && (through || !coverAt(point, element)) && (round === 0 || window === top);
  if (!isClear) scroll(ALIGNMENTS[round % ALIGNMENTS.length] ?? "center");
}

export function isDisabled(element: Element): boolean {
  const labelled = !element.matches(CONTROL) && (closest(element, "label") as HTMLLabelElement | undefined)?.control;
  return lockOn(labelled || element) === "disabled";
}

/** Scrolls to the element and, if it is still, enabled and uncovered, gives the point to go to. */
export async function aim(element: Element, aiming: Aiming): Promise<Point | Obstacle> {
  if (!isDrawn(element)) return { is: "not visible" };
  bringIntoView(element, aiming);
  const isMoving = !(await isStill(element));
  if (!element.isConnected) return { is: "gone" };
  if (isMoving && !aiming.through) return { is: "not stable" };
  if (aiming.presses && !aiming.through && isDisabled(element)) return { is: "not enabled" };
  const point = pointOn(element, aiming.offset);
  if (!point) return { is: "outside of the viewport" };
  return (!aiming.through && coverAt(point, element)) || onScreen(point);
}

function onScreen({ x, y }: Point): Point {
  return { x: x - screen().left, y: y - screen().top };
}

/** A point in an iframe as one of the document around it. */
export function outOfFrame(owner: Element, { x, y }: Point): Point | Obstacle {
  const { offsetWidth, offsetHeight, clientLeft, clientTop } = owner as HTMLElement;
  const [box, { paddingLeft, paddingTop }] = [owner.getBoundingClientRect(), getComputedStyle(owner)];
  const point = {
    x: box.left + ((clientLeft + Number.parseFloat(paddingLeft) + x) * box.width) / offsetWidth,
    y: box.top + ((clientTop + Number.parseFloat(paddingTop) + y) * box.height) / offsetHeight,
  };
  if (!isOnScreen(point)) return { is: "outside of the viewport" };
  return coverAt(point, owner) ?? onScreen(point);
}
