import type { Locator } from "playwright-core";
import type { StepOf } from "../../../model/step";
import { describeSide } from "../../../model/steps/looks";
import { describeSubject, describeTarget, type Target } from "../../../model/target";
import { failed, undecided } from "../../../model/unmet";
import { weighPosition } from "../../portable/weigh-position";
import type { Definition } from "../definition";
import type { StepDriver } from "../step-driver";
import { printPoll, verify } from "./checking";
import { bindDrawn, firstWayTo } from "./drawn";

/** Of several "Remove" buttons, the one that is said to be beside "Lamp" is Lamp's. A denial could mean any. */
async function bindSubject({ target, side, other, not }: StepOf<"position">, driver: StepDriver): Promise<Locator> {
  const { way, count } = await firstWayTo(target, driver);
  const [sought, purpose] = way;
  if (count > 1 && !not && !sought.near && !sought.within) {
    const narrowed: Target =
      side === "inside"
        ? { ...sought, within: other }
        : { ...sought, near: { side: side === "beside" ? "for" : side, of: other } };
    const [first] = (await driver.look(narrowed, purpose)).matches;
    if (first) return driver.bindForReading(first);
  }
  return driver.bindForReading(await driver.one(...way));
}

export const position: Definition<"position"> = {
  perform: (step, driver) =>
    verify({ ...step, still: true }, driver, async () => {
      const { target, side, other, isDirect, not } = step;
      const [own, theirs] = [await bindSubject(step, driver), await bindDrawn(other, driver)];
      const { holds, actual } = await driver.browsing.read(() => weighPosition(own, side, theirs, isDirect));
      if (holds === !not) return;
      const place = `${describeSide(step)} ${describeTarget(other)}`;
      const details = { expected: `${not ? "not " : ""}${describeSide(step)}`, actual };
      throw holds === undefined
        ? undecided(`People would disagree on whether ${describeTarget(target)} is ${place}.`, details)
        : failed(`${describeSubject(target)} is ${not ? "" : "not "}${place}.`, details);
    }),
  print({ side, isDirect, not }, { bindings: [own = [], theirs = []] }, printer) {
    const args = [printer.locator(own), `"${side}"`, printer.locator(theirs), ...(isDirect ? ["true"] : [])];
    const holds = `weighPosition(${args.join(", ")}).then(({ holds }) => holds)`;
    return printPoll({ still: true }, printer, holds, `toBe(${!not})`);
  },
};
