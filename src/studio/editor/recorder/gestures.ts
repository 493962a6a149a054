// What the page tells of a person's hand. The page under test could send these too, so they are only ever data.
import { z } from "zod";

const Element = z.int();
const Text = z.string().max(10_000);
const Held = z.array(z.enum(["Ctrl", "Alt", "Shift"])).max(3);
/** What may have come into view because the pointer was `over` something, outermost first. */
const Hovers = z.array(z.object({ over: Element, brings: Element })).max(10);

export const Gesture = z.discriminatedUnion("is", [
  z.object({ is: z.literal("ready") }),
  z.object({
    is: z.literal("click"),
    how: z.enum(["double", "right", "middle"]).optional(),
    element: Element,
    held: Held,
    hovers: Hovers,
  }),
  z.object({ is: z.literal("drag"), element: Element, to: Element, hovers: Hovers }),
  z.object({ is: z.literal("aimless"), was: z.enum(["click", "drag"]) }),
  z.object({ is: z.literal("point"), element: Element }),
  z.object({ is: z.literal("focus"), element: Element }),
  /** A field was clicked and nothing was typed. That may have opened a calendar, or closed a menu. */
  z.object({ is: z.literal("visit"), element: Element }),
  z.object({ is: z.literal("enter"), element: Element, text: Text, isPassword: z.boolean() }),
  /** With its `element` where the focus is not where the last line left it. */
  z.object({ is: z.literal("key"), key: z.string().regex(/^(\w{1,20}|\S)$/), held: Held, element: Element.optional() }),
  z.object({ is: z.literal("answer"), accepts: z.boolean(), text: Text.optional() }),
]);
export type Gesture = z.infer<typeof Gesture>;
export type GestureOf<Is extends Gesture["is"]> = Extract<Gesture, { is: Is }>;

export type Mode = "off" | "record" | "point";

export type Hand = {
  elements: Map<number, globalThis.Element>;
  setMode(mode: Mode): void;
  endTyping(): void;
  isShown(element: number): boolean;
};
export type HandScope = { zibbyHand?: Hand; zibbyGesture(gesture: Gesture): Promise<Mode | undefined> };
