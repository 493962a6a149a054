import { nameKey } from "../../../model/name-key";
import type { Facts } from "../../../model/query";
import type { StepOf } from "../../../model/step";
import { describeState } from "../../../model/steps/checks";
import { failed, undecided } from "../../../model/unmet";
import type { Definition } from "../definition";
import type { Found, StepDriver } from "../step-driver";
import { printExpect, verify } from "./checking";

type Step = StepOf<"state">;

type State = {
  /** Undefined where the element does not say. */
  of(facts: Facts): boolean | undefined;
  matcher(way?: string): [name: string, ...args: string[]];
};

const chosen: State = {
  of: (facts) => facts.checked ?? facts.selected,
  matcher: (attribute) =>
    attribute ? ["toHaveAttribute", JSON.stringify(attribute), "/^(?!false$)/"] : ["toBeChecked"],
};

const STATES: Record<Step["state"], State> = {
  enabled: {
    of: (facts) => (facts.looksDisabled || !(facts.isControl || facts.disabled) ? undefined : !facts.disabled),
    matcher: () => ["toBeEnabled"],
  },
  checked: chosen,
  selected: chosen,
  focused: { of: (facts) => facts.focused, matcher: () => ["toBeFocused"] },
  editable: {
    of: (facts) => (facts.typable || facts.options ? !facts.readonly && !facts.disabled : undefined),
    matcher: () => ["toBeEditable"],
  },
  required: {
    of: (facts) => facts.required || undefined,
    matcher: () => ["toHaveJSProperty", '"required"', "true"],
  },
  expanded: {
    of: (facts) => facts.expanded,
    matcher: (tag) =>
      tag === "summary"
        ? ["toHaveJSProperty", '"parentElement.open"', "true"]
        : ["toHaveAttribute", '"aria-expanded"', '"true"'],
  },
};

/** "Norway is selected" may speak of an option in a closed list. */
async function asOption({ target }: Step, driver: StepDriver): Promise<Found | undefined> {
  const frame = driver.page.mainFrame();
  const [id, other] =
    target.name && !target.within ? await driver.ask({ frame }, "listsWith", driver.text(target.name)) : [];
  if (id === undefined || other !== undefined) return;
  const list = await driver.examine({ frame, id });
  const option = list.facts.options?.find(({ label }) => nameKey(label) === nameKey(driver.text(target.name ?? [])));
  driver.performed.detail = driver.symbolise(option?.label ?? "");
  return { ...list, facts: { ...list.facts, description: `option "${option?.label}"`, selected: option?.selected } };
}

async function subjectOf(step: Step, driver: StepDriver): Promise<Found> {
  if (step.state !== "checked" && step.state !== "selected") return driver.one(step.target, "state");
  if ((await driver.look(step.target, "tick")).matches.length > 0) return driver.one(step.target, "tick");
  return (await asOption(step, driver)) ?? driver.one(step.target, "state");
}

export const state: Definition<"state"> = {
  // "Disabled" and "unchecked" are states like any other, not absences, so they do not wait for the page to settle.
  perform: (step, driver) =>
    verify({ ...step, not: false }, driver, async () => {
      const found = await subjectOf(step, driver);
      const { facts } = found;
      const holds = STATES[step.state].of(facts);
      if (holds === undefined) {
        const why =
          step.state === "enabled" && facts.looksDisabled
            ? "is only styled as disabled"
            : `does not say whether it is ${step.state}`;
        throw undecided(`The ${facts.description} ${why}.`, { hint: "Check for text that shows the effect instead." });
      }
      if (holds === !!step.not)
        throw failed(`The ${facts.description} is ${describeState(step.state, holds)}.`, {
          expected: describeState(step.state, !holds),
          actual: describeState(step.state, holds),
        });
      driver.performed.way = step.state === "expanded" ? facts.tag : facts.selectedBy;
      await driver.bindForReading(found);
    }),
  print({ not, still, state }, { bindings: [binding = []], way, detail }, printer) {
    const locator = printer.locator(binding);
    const [subject, [matcher, ...args]] = detail
      ? [`${locator}.locator("option:checked")`, ["toHaveText", printer.text(detail)]]
      : [locator, STATES[state].matcher(way)];
    if (not && state === "enabled") return printExpect({ still }, printer, subject, "toBeDisabled");
    return printExpect({ still }, printer, subject, `${not ? "not." : ""}${matcher}`, ...args);
  },
};
