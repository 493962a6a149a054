// Puts a value into a field, in the way that its make asks for.

import type { Target } from "../../../model/target";
import { failed, final, Unmet, undecided } from "../../../model/unmet";
import type { Value } from "../../../model/value";
import { isSameEntry } from "../../portable/is-same-entry";
import { typeIntoMask } from "../../portable/type-into-mask";
import { callHelper } from "../call-helper";
import type { Definition } from "../definition";
import type { Found, StepDriver } from "../step-driver";
import { assertReachable, choiceFrom, printChoice, toggleFor } from "./choosing";
import { isoDate } from "./dates";
import { dayFor } from "./days";
import { confirmEntry, entryOf, type Filling, guardPassword, printEntry } from "./entries";
import { pressOn, surfaceOf } from "./pointer";
import { fillingOf, workWidget } from "./widgets";

/** Longer text is pasted, as a person would. */
const LONGEST_TYPED = 200;
const SET_AT_ONCE = /^(date|time|datetime-local|month|week|color|range)$/;

async function write(filling: Filling, driver: StepDriver): Promise<void> {
  const { field, grip } = filling;
  const { type, listensToKeys, description, tag } = field.facts;
  const date = type === "date" ? isoDate(driver.text(filling.value)) : undefined;
  const value = date && date !== driver.text(filling.value) ? [date] : filling.value;
  const text = driver.text(value);
  guardPassword(field, value, driver);
  await driver.begin({ typed: true });
  const takesKeys =
    /^(input|textarea)$/.test(tag) && !SET_AT_ONCE.test(type) && text.length <= LONGEST_TYPED && !/[\n\t]/.test(text);
  const isNoNumber = type === "number" && Number.isNaN(Number(text));
  const needsKeys = listensToKeys || isNoNumber;
  const typeKeys = async (): Promise<void> => {
    // Typing over a selection keeps a field from ever being empty, which some pages act on.
    await driver.use(grip, (hands) => hands.selectText(), "selectText");
    await driver.call("keyboard", "type", { value });
  };
  if (text && takesKeys && needsKeys) await typeKeys();
  else if (isNoNumber)
    throw failed(`The ${description} does not take "${text}".`, { expected: `a value for a field of type ${type}` });
  else await driver.use(grip, (hands) => hands.fill(text), text ? "fill" : "clear", ...(text ? [{ value }] : []));
  await driver.foresee(grip, [["entry"], ["interferes"]]);
  let entry = await entryOf(filling, driver);
  // A page that steps in on input does so after each of a person's keys, which a whole value at once would hide.
  const wentInWhole = takesKeys && !needsKeys && text.length > 1 && entry && isSameEntry(entry.held, text);
  if (wentInWhole && (await driver.ask(grip, "interferes", grip.id).catch(() => false))) {
    await typeKeys();
    entry = await entryOf(filling, driver);
  }
  // A mask moves the caret between keys, and loses what comes too fast. What has left a field is not typed twice.
  const isGarbled = entry?.held && !isSameEntry(entry.held, text) && !text.endsWith(entry.held);
  if (takesKeys && isGarbled) {
    await callHelper({ typeIntoMask }, await driver.bindAgain(grip), value, driver);
    entry = await entryOf(filling, driver);
  }
  await confirmEntry(filling, entry, driver);
}

/** Some fields are locked only until they are clicked, and others take their value from what a click opens. */
async function unlock(field: Found, driver: StepDriver): Promise<void> {
  const { description } = field.facts;
  const surface = await surfaceOf(field, driver);
  await driver.begin();
  const before = await driver.browsing.text();
  await pressOn(surface, driver);
  await driver.until(async () => {
    if (!(await driver.examine(field)).facts.readonly) return;
    if (!(await driver.ask(field, "hasOpened", before))) throw failed(`The ${description} is read-only.`);
    const hint = "Click the field, then click the value in what opens.";
    throw final(undecided(`The ${description} takes no typing, but opens something to pick from.`, { hint }));
  });
}

function strange(widget: string): Unmet {
  const hint = "Write the clicks and keys that a person would use on it.";
  return undecided(`The ${widget} is no field that zibby knows how to fill.`, { hint });
}

/** That nothing fits is no fault of the app's where something of that name is there to be worked in another way. */
async function fieldFor(target: Target, value: Value, driver: StepDriver): Promise<Found | (() => Promise<void>)> {
  try {
    return await driver.usable(target, "fill", [["widgetFor", driver.text(value)]]);
  } catch (error) {
    if (!(error instanceof Unmet) || error.options.miss?.is !== "none" || !target.name) throw error;
    const toggle = value.length > 0 && (await toggleFor(target, value, driver));
    if (toggle) return toggle;
    if (target.within) throw error;
    const widget = await driver.ask({ frame: driver.page.mainFrame() }, "strangeWidget", driver.text(target.name));
    throw widget ? strange(widget) : error;
  }
}

/** A list with no choice made needs no emptying, and may have no empty option to choose. */
async function hasNoChoice(list: Found, driver: StepDriver): Promise<boolean> {
  const { options, hasValue } = list.facts;
  if (options || hasValue) return !hasValue;
  const { locator } = await driver.bind(list);
  return (await driver.browsing.read(() => locator.innerText())).trim() === "";
}

export const fill: Definition<"fill"> = {
  async perform({ target, value, isDay }, driver) {
    const proceed = await driver.until(async () => {
      const field = await fieldFor(target, value, driver);
      if (typeof field === "function") return field;
      const { typable, readonly, description, role } = field.facts;
      const widget = await driver.ask(field, "widgetFor", field.id, driver.text(value));
      if (widget.make === "plain" && !typable && role === "textbox") throw strange(description);
      if (isDay && widget.make === "plain" && !typable)
        throw undecided(`The ${description} takes no typed date.`, {
          hint: 'Choose the day in its own words: Select "{{today+7:MMM d}}" from it.',
        });
      if (widget.make === "plain" && (!typable || (readonly && role === "combobox")))
        return value.length === 0 && (await hasNoChoice(field, driver))
          ? () => driver.begin()
          : choiceFrom(field, { option: value, quoted: true }, driver);
      if (widget.make !== "plain" && readonly) throw failed(`The ${description} is read-only.`);
      await assertReachable(field, driver);
      const written = isDay && widget.make === "plain" ? await dayFor(field, value, driver) : value;
      if (isDay) driver.performed.detail = written;
      const filling = await fillingOf(field, widget, written, driver);
      return async () => {
        driver.history.unfilled.refill(JSON.stringify(filling.grip.binding));
        if (readonly) await unlock(field, driver);
        await (widget.make === "plain" ? write(filling, driver) : workWidget(widget.make, filling, driver));
      };
    });
    await proceed();
  },
  print: ({ value, isDay }, performed, printer) =>
    /^(on|off)\b/.test(performed.way ?? "")
      ? printChoice(value, performed, printer)
      : printEntry((isDay && performed.detail) || value, performed, printer),
};
