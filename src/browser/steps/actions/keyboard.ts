import { messageOf } from "../../../base/errors";
import { nameKey } from "../../../model/name-key";
import { failed, undecided } from "../../../model/unmet";
import type { Value } from "../../../model/value";
import { visibleFrames } from "../../find";
import { readValue } from "../../portable/read-value";
import type { Definition } from "../definition";
import type { Bound, Found, StepDriver } from "../step-driver";
import { assertReachable, choiceFrom } from "./choosing";
import { isoDate } from "./dates";
import { answerNative, printAnswer } from "./dialogs-native";

/** Longer text is pasted, as a person would. */
const LONGEST_TYPED = 200;
const SET_AT_ONCE = /^(date|time|datetime-local|month|week|color|range)$/;

function guardPassword({ facts }: Found, value: Value, driver: StepDriver): void {
  if (facts.type !== "password") return;
  driver.context.variables.hideTyped(value);
  driver.performed.isPassword = true;
}

/** Undefined once the field has gone. */
async function heldBy(field: Found, locator: Bound["locator"], driver: StepDriver): Promise<string | undefined> {
  if (/^(input|textarea)$/.test(field.facts.tag)) return driver.ask(field, "heldBy", field.id);
  if (await driver.ask(field, "isConnected", field.id)) return driver.browsing.read(() => readValue(locator));
}

function isRedrawnEmpty(locator: Bound["locator"], driver: StepDriver): Promise<boolean> {
  return driver.browsing.read(async () => (await locator.count()) === 1 && (await readValue(locator)) === "");
}

async function write(field: Found, { binding, locator }: Bound, written: Value, driver: StepDriver): Promise<void> {
  const { type, listensToKeys, description, tag } = field.facts;
  const date = type === "date" ? isoDate(driver.text(written)) : undefined;
  const value = date && date !== driver.text(written) ? [date] : written;
  const text = driver.text(value);
  guardPassword(field, value, driver);
  await driver.begin({ typed: true });
  const isTyped =
    listensToKeys &&
    /^(input|textarea)$/.test(tag) &&
    !SET_AT_ONCE.test(type) &&
    text.length <= LONGEST_TYPED &&
    !/[\n\t]/.test(text);
  try {
    if (field.facts.isCode) {
      await driver.call(binding, "press", { json: "ControlOrMeta+a" });
      await driver.call("keyboard", "press", { json: "Delete" });
      await driver.call("keyboard", "insertText", { value });
      return;
    }
    if (isTyped && text) {
      // Typing over a selection keeps a field from ever being empty, which some pages act on.
      await driver.call(binding, "selectText");
      await driver.call("keyboard", "type", { value });
    } else {
      await driver.call(binding, text ? "fill" : "clear", ...(text ? [{ value }] : []));
    }
  } catch (error) {
    if (!/Malformed value|Cannot type text/.test(messageOf(error))) throw error;
    throw failed(`The ${description} does not take "${text}".`, { expected: `a value for a field of type ${type}` });
  }
  if (driver.browsing.question) return;
  const held = await heldBy(field, locator, driver).catch(() => undefined);
  if (held === undefined) {
    // Not a failure, since a page may take a code as soon as it is typed and ask for the next.
    if (text && (await isRedrawnEmpty(locator, driver).catch(() => false)))
      driver.performed.warning = `The ${description} was drawn anew during the typing, and is empty.`;
    return;
  }
  if (nameKey(held) === nameKey(text) || held.replace(/\D/g, "") === text) return;
  // A separator makes a tag of what was typed, and leaves the field empty.
  if (held === "" && !/[,; ]$/.test(text))
    throw failed(`The ${description} did not keep what was typed.`, {
      expected: `"${text}"`,
      actual: "an empty field",
    });
  driver.performed.warning =
    type === "password"
      ? `The ${description} kept ${held.length} of the ${text.length} characters typed.`
      : `The ${description} holds "${held}", not the "${text}" that was typed.`;
}

export const fill: Definition<"fill"> = {
  async perform({ target, value }, driver) {
    const proceed = await driver.until(async () => {
      const field = await driver.usable(target, "fill");
      const { typable, readonly, description, role } = field.facts;
      if (!typable || (readonly && role === "combobox"))
        return choiceFrom(field, { option: value, quoted: true }, driver);
      if (readonly) throw failed(`The ${description} is read-only.`);
      await assertReachable(field, driver);
      const bound = await driver.bind(field);
      return () => write(field, bound, value, driver);
    });
    await proceed();
  },
};

async function focusedField(driver: StepDriver): Promise<Found> {
  for (const frame of await driver.browsing.read(() => visibleFrames(driver.page.mainFrame()))) {
    const id = await driver.ask({ frame }, "focused");
    const found = id === undefined ? undefined : await driver.examine({ frame, id });
    if (found?.facts.readonly) throw failed(`The ${found.facts.description} is read-only.`);
    if (found?.facts.typable) return found;
  }
  throw undecided("No field has the focus.", { hint: 'Name the field: Type "…" into "…".' });
}

export const type: Definition<"type"> = {
  async perform({ value }, driver) {
    if (await answerNative(value, driver)) return;
    guardPassword(await driver.until(() => focusedField(driver)), value, driver);
    await driver.begin({ typed: true });
    await driver.call("keyboard", "type", { value });
  },
  print: printAnswer,
};

export const press: Definition<"press"> = {
  async perform({ key, target }, driver) {
    if (driver.browsing.question && /^(Enter|Escape)$/.test(key) && (await answerNative(key === "Enter", driver)))
      return;
    const bound = target && (await driver.until(async () => driver.bind(await driver.usable(target, "state"))));
    await driver.begin({ typed: driver.history.lastAction.typed && key !== "Enter" });
    // Unlike the bare keyboard, a locator waits for the navigation that Enter starts.
    const focused =
      key === "Enter" && !bound
        ? await focusedField(driver).then(
            (field) => driver.bind(field),
            () => undefined,
          )
        : undefined;
    await driver.call((bound ?? focused)?.binding ?? "keyboard", "press", { json: key });
  },
  print: printAnswer,
};
