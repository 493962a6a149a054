import type { StepOf } from "../../../model/step";
import type { Target } from "../../../model/target";
import { failed, undecided } from "../../../model/unmet";
import type { Spot } from "../../find";
import { refusingNativeDrag } from "../../firefox/native-drag";
import { dragAndDrop } from "../../portable/drag-and-drop";
import type { Offset } from "../../probe/diagrams";
import type { Probe } from "../../probe/probe";
import type { Definition } from "../definition";
import type { Grip } from "../grip";
import type { Pressing } from "../hands";
import type { Bound, Found, StepDriver } from "../step-driver";
import { answerByButton, printAnswer } from "./dialogs-native";
import { scrollingFor } from "./long-lists";

/** Where a press goes: `through` is set where the control's own shape lies on top of it. */
export type Surface = Omit<ReturnType<Probe["surface"]>, "id"> & { grip: Grip; isOwn: boolean; position?: Offset };

/** An offset from the middle as a script gives it: from the corner of Playwright's own box, which takes in a stroke. */
async function positionOn({ locator }: Bound, { x, y }: Offset, driver: StepDriver): Promise<Offset | undefined> {
  const box = await driver.browsing.read(() => locator.boundingBox());
  return box ? { x: Math.round(box.width / 2 + x), y: Math.round(box.height / 2 + y) } : undefined;
}

export async function surfaceOf(found: Found, driver: StepDriver): Promise<Surface> {
  const { id, ...how } = await driver.ask(found, "surface", found.id);
  const surfaceOn = async (spot: Spot): Promise<Spot> => ({
    ...spot,
    id: (await driver.ask(spot, "surface", spot.id)).id,
  });
  const findAgain = driver.finderOf(found);
  const again = findAgain && (async () => surfaceOn(await findAgain()));
  const spot = { frame: found.frame, id };
  const isOwn = id === found.id;
  if (!how.offset) return { ...how, isOwn, grip: await driver.grip(spot, again) };
  const grip = await driver.bind(spot);
  return { ...how, isOwn, grip, position: await positionOn(grip, how.offset, driver) };
}

export async function pressOn(
  { grip, through, offset, position }: Surface,
  driver: StepDriver,
  method: "click" | "dblclick" = "click",
  options: Pick<Pressing, "button" | "modifiers"> = {},
): Promise<void> {
  const all = { ...options, ...(through && { force: true }), ...(position && { position }) };
  const pressing = { ...options, through, offset, ...(method === "dblclick" && { clickCount: 2 }) };
  await driver.use(grip, (hands) => hands.click(pressing), method, ...(Object.keys(all).length ? [{ json: all }] : []));
}

export async function clickOn(
  target: Target,
  driver: StepDriver,
  how?: StepOf<"click">["how"],
  modifiers?: string[],
): Promise<void> {
  const surface = await driver.until(
    scrollingFor(target, "click", driver, async () => surfaceOf(await driver.usable(target, "click"), driver)),
  );
  await driver.begin();
  const options = { ...(how && how !== "double" && { button: how }), ...(modifiers && { modifiers }) };
  await pressOn(surface, driver, how === "double" ? "dblclick" : "click", options);
}

export const click: Definition<"click"> = {
  async perform({ target, how, modifiers }, driver) {
    if (!(await answerByButton(target, driver))) await clickOn(target, driver, how, modifiers);
  },
  print: printAnswer,
};

export const hover: Definition<"hover"> = {
  async perform({ target }, driver) {
    const { grip, through } = await driver.until(async () => {
      const found = await driver.one(target, "point");
      // A disabled button lets the pointer through to the wrapper that holds its tooltip.
      return { grip: await driver.grip(found), through: found.facts.disabled };
    });
    await driver.begin();
    await driver.use(
      grip,
      (hands) => hands.hover({ through }),
      "hover",
      ...(through ? [{ json: { force: true } }] : []),
    );
  },
};

export const expand: Definition<"expand"> = {
  async perform({ target, open }, driver) {
    const { facts, surface } = await driver.until(async () => {
      const found = await driver.usable(target, "click");
      return { facts: found.facts, surface: await surfaceOf(found, driver) };
    });
    if (facts.expanded === open) return;
    await driver.begin();
    await pressOn(surface, driver);
  },
};

async function bindOne(target: Target, purpose: "point" | "scope", driver: StepDriver): Promise<Bound> {
  const found = await driver.one(target, purpose);
  const bound = await driver.bind(found);
  if (found.facts.size <= 1) return bound;
  return driver.boundBy(found, [...bound.binding, { by: "nth", number: 0 }]);
}

export const drag: Definition<"drag"> = {
  async perform({ target, to }, driver) {
    const [source, destination] = await driver.until(
      async () =>
        [
          await bindOne(target, "point", driver),
          await bindOne(to, (await driver.look(to, "scope")).matches.length ? "scope" : "point", driver),
        ] as const,
    );
    driver.performed.bindings.push(source.binding, destination.binding);
    await driver.begin();
    await driver.act(() => refusingNativeDrag(source.locator, () => dragAndDrop(source.locator, destination.locator)));
  },
  print: (_, { bindings }, printer) => [`await dragAndDrop(${bindings.map(printer.locator).join(", ")});`],
};

const FAR = 1_000_000;

export const scroll: Definition<"scroll"> = {
  async perform({ target, direction, pixels }, driver) {
    const bound =
      target &&
      (await driver.until(
        scrollingFor(target, "point", driver, () => bindOne(target, direction ? "scope" : "point", driver)),
      ));
    if (!direction) {
      if (!bound) throw undecided("The step names nothing to scroll to.");
      await driver.act((options) => bound.locator.scrollIntoViewIfNeeded(options));
      return void driver.performed.calls.push({ on: bound.binding, method: "scrollIntoViewIfNeeded", args: [] });
    }
    const size = driver.page.viewportSize();
    if (!size) throw failed("The page has no size.");
    if (bound) await driver.use(bound, (hands) => hands.hover(), "hover");
    else await driver.call("mouse", "move", { json: size.width / 2 }, { json: size.height / 2 });
    const distance =
      (/top|bottom/.test(direction) ? FAR : (pixels ?? Math.round(size.height * 0.8))) *
      (/up|left|top/.test(direction) ? -1 : 1);
    const [x, y] = /left|right/.test(direction) ? [distance, 0] : [0, distance];
    await driver.call("mouse", "wheel", { json: x }, { json: y });
  },
};
