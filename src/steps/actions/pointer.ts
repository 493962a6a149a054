import { z } from "zod";
import { failed, undecided } from "../../browser/unmet";
import { dragAndDrop } from "../../portable/drag-and-drop";
import type { Binding } from "../binding";
import { action } from "../kind";
import type { Bound, Found, Stage } from "../stage";
import { describeTarget, Target } from "../target";
import { answerByButton, printAnswer } from "./dialogs-native";

/** Where a press goes: `through` is set where the control's own shape lies on top of it. */
export type Surface = { binding: Binding; through: boolean; isOwn: boolean };

export async function surfaceOf(found: Found, stage: Stage): Promise<Surface> {
  const { id, through } = await stage.ask(found, "surface", found.id);
  const { binding } = await stage.bind({ frame: found.frame, id });
  return { binding, through, isOwn: id === found.id };
}

export async function pressOn(
  { binding, through }: Surface,
  stage: Stage,
  method = "click",
  options: { button?: "right" | "middle"; modifiers?: string[] } = {},
): Promise<void> {
  const all = { ...options, ...(through && { force: true }) };
  await stage.call(binding, method, ...(Object.keys(all).length ? [{ json: all }] : []));
}

const Click = z.object({
  kind: z.literal("click"),
  target: Target,
  how: z.enum(["double", "right", "middle"]).optional(),
  /** Keys that are held down. */
  modifiers: z.array(z.enum(["Alt", "Control", "ControlOrMeta", "Meta", "Shift"])).optional(),
});
type Click = z.infer<typeof Click>;

export async function clickOn(target: Target, stage: Stage, how?: Click["how"], modifiers?: string[]): Promise<void> {
  const surface = await stage.until(async () => surfaceOf(await stage.usable(target, "click"), stage));
  await stage.begin();
  const options = { ...(how && how !== "double" && { button: how }), ...(modifiers && { modifiers }) };
  await pressOn(surface, stage, how === "double" ? "dblclick" : "click", options);
}

export const click = action({
  schema: Click,
  describe: ({ target, how, modifiers = [] }) =>
    `${[...modifiers, how, "click"].filter(Boolean).join("-")} ${describeTarget(target)}`,
  async perform({ target, how, modifiers }, stage) {
    if (!(await answerByButton(target, stage))) await clickOn(target, stage, how, modifiers);
  },
  print: (_, performed, printer) => printAnswer(performed, printer),
});

export const hover = action({
  schema: z.object({ kind: z.literal("hover"), target: Target }),
  describe: ({ target }) => `hover over ${describeTarget(target)}`,
  async perform({ target }, stage) {
    const { binding, found } = await stage.until(async () => {
      const found = await stage.one(target, "point");
      return { found, ...(await stage.bind(found)) };
    });
    await stage.begin();
    // A disabled button lets the pointer through to the wrapper that holds its tooltip.
    await stage.call(binding, "hover", ...(found.facts.disabled ? [{ json: { force: true } }] : []));
  },
});

export const expand = action({
  schema: z.object({ kind: z.literal("expand"), target: Target, open: z.boolean() }),
  describe: ({ target, open }) => `${open ? "expand" : "collapse"} ${describeTarget(target)}`,
  async perform({ target, open }, stage) {
    const { facts, surface } = await stage.until(async () => {
      const found = await stage.usable(target, "click");
      return { facts: found.facts, surface: await surfaceOf(found, stage) };
    });
    if (facts.expanded === open) return;
    await stage.begin();
    await pressOn(surface, stage);
  },
});

async function bindOne(target: Target, purpose: "point" | "scope", stage: Stage): Promise<Bound> {
  const found = await stage.one(target, purpose);
  const { binding, locator } = await stage.bind(found);
  return found.facts.size > 1
    ? { binding: [...binding, { by: "nth", number: 0 }], locator: locator.first() }
    : { binding, locator };
}

export const drag = action({
  schema: z.object({ kind: z.literal("drag"), target: Target, to: Target }),
  describe: ({ target, to }) => `drag ${describeTarget(target)} to ${describeTarget(to)}`,
  async perform({ target, to }, stage) {
    const [source, destination] = await stage.until(
      async () =>
        [
          await bindOne(target, "point", stage),
          await bindOne(to, (await stage.look(to, "scope")).matches.length ? "scope" : "point", stage),
        ] as const,
    );
    stage.performed.bindings.push(source.binding, destination.binding);
    await stage.begin();
    await stage.act(() => dragAndDrop(source.locator, destination.locator));
  },
  print: (_, { bindings }, printer) => [`await dragAndDrop(${bindings.map(printer.locator).join(", ")});`],
});

const FAR = 1_000_000;

export const scroll = action({
  schema: z.object({
    kind: z.literal("scroll"),
    /** The element to bring into view or, with a direction, the one to scroll. */
    target: Target.optional(),
    direction: z.enum(["up", "down", "left", "right", "top", "bottom"]).optional(),
    pixels: z.number().positive().optional(),
  }),
  describe: ({ target, direction }) =>
    ["scroll", target && `${direction ? "" : "to "}${describeTarget(target)}`, direction].filter(Boolean).join(" "),
  async perform({ target, direction, pixels }, stage) {
    const bound = target && (await stage.until(() => bindOne(target, direction ? "scope" : "point", stage)));
    if (!direction) {
      if (!bound) throw undecided("The step names nothing to scroll to.");
      return stage.call(bound.binding, "scrollIntoViewIfNeeded");
    }
    const size = stage.page.viewportSize();
    if (!size) throw failed("The page has no size.");
    if (bound) await stage.call(bound.binding, "hover");
    else await stage.call("mouse", "move", { json: size.width / 2 }, { json: size.height / 2 });
    const distance =
      (/top|bottom/.test(direction) ? FAR : (pixels ?? Math.round(size.height * 0.8))) *
      (/up|left|top/.test(direction) ? -1 : 1);
    const [x, y] = /left|right/.test(direction) ? [distance, 0] : [0, distance];
    await stage.call("mouse", "wheel", { json: x }, { json: y });
  },
});
