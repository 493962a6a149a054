import { z } from "zod";
import { visibleFrames } from "../../browser/find";
import { failed, undecided } from "../../browser/unmet";
import { messageOf } from "../../errors";
import { nameKey } from "../../page/name-key";
import { readValue } from "../../portable/read-value";
import { action } from "../kind";
import type { Bound, Found, Stage } from "../stage";
import { describeTarget, Target } from "../target";
import { quoteValue, Value } from "../value";
import { assertReachable, choiceFrom } from "./choosing";
import { isoDate } from "./dates";
import { answerNative, printAnswer } from "./dialogs-native";

/** Longer text is pasted, as a person would. */
const LONGEST_TYPED = 200;
const SET_AT_ONCE = /^(date|time|datetime-local|month|week|color|range)$/;

function guardPassword({ facts }: Found, value: Value, stage: Stage): void {
  if (facts.type !== "password") return;
  stage.setting.variables.hideTyped(value);
  stage.performed.isPassword = true;
}

/** Undefined once the field has gone. */
async function heldBy(field: Found, locator: Bound["locator"], stage: Stage): Promise<string | undefined> {
  if (/^(input|textarea)$/.test(field.facts.tag)) return stage.ask(field, "heldBy", field.id);
  if (await stage.ask(field, "isConnected", field.id)) return stage.scene.read(() => readValue(locator));
}

function isRedrawnEmpty(locator: Bound["locator"], stage: Stage): Promise<boolean> {
  return stage.scene.read(async () => (await locator.count()) === 1 && (await readValue(locator)) === "");
}

async function write(field: Found, { binding, locator }: Bound, written: Value, stage: Stage): Promise<void> {
  const { type, listensToKeys, description, tag } = field.facts;
  const date = type === "date" ? isoDate(stage.text(written)) : undefined;
  const value = date && date !== stage.text(written) ? [date] : written;
  const text = stage.text(value);
  guardPassword(field, value, stage);
  await stage.begin({ typed: true });
  const isTyped =
    listensToKeys &&
    /^(input|textarea)$/.test(tag) &&
    !SET_AT_ONCE.test(type) &&
    text.length <= LONGEST_TYPED &&
    !/[\n\t]/.test(text);
  try {
    if (field.facts.isCode) {
      await stage.call(binding, "press", { json: "ControlOrMeta+a" });
      await stage.call("keyboard", "press", { json: "Delete" });
      await stage.call("keyboard", "insertText", { value });
      return;
    }
    if (isTyped && text) {
      // Typing over a selection keeps a field from ever being empty, which some pages act on.
      await stage.call(binding, "selectText");
      await stage.call("keyboard", "type", { value });
    } else {
      await stage.call(binding, text ? "fill" : "clear", ...(text ? [{ value }] : []));
    }
  } catch (error) {
    if (!/Malformed value|Cannot type text/.test(messageOf(error))) throw error;
    throw failed(`The ${description} does not take "${text}".`, { expected: `a value for a field of type ${type}` });
  }
  if (stage.scene.question) return;
  const held = await heldBy(field, locator, stage).catch(() => undefined);
  if (held === undefined) {
    // Not a failure, since a page may take a code as soon as it is typed and ask for the next.
    if (text && (await isRedrawnEmpty(locator, stage).catch(() => false)))
      stage.performed.warning = `The ${description} was drawn anew during the typing, and is empty.`;
    return;
  }
  if (nameKey(held) === nameKey(text) || held.replace(/\D/g, "") === text) return;
  // A separator makes a tag of what was typed, and leaves the field empty.
  if (held === "" && !/[,; ]$/.test(text))
    throw failed(`The ${description} did not keep what was typed.`, {
      expected: `"${text}"`,
      actual: "an empty field",
    });
  stage.performed.warning =
    type === "password"
      ? `The ${description} kept ${held.length} of the ${text.length} characters typed.`
      : `The ${description} holds "${held}", not the "${text}" that was typed.`;
}

export const fill = action({
  schema: z.object({ kind: z.literal("fill"), target: Target, /** Empty to clear. */ value: Value }),
  describe: ({ target, value }) =>
    value.length ? `fill ${describeTarget(target)} with ${quoteValue(value)}` : `clear ${describeTarget(target)}`,
  async perform({ target, value }, stage) {
    const proceed = await stage.until(async () => {
      const field = await stage.usable(target, "fill");
      const { typable, readonly, description, role } = field.facts;
      if (!typable || (readonly && role === "combobox"))
        return choiceFrom(field, { option: value, quoted: true }, stage);
      if (readonly) throw failed(`The ${description} is read-only.`);
      await assertReachable(field, stage);
      const bound = await stage.bind(field);
      return () => write(field, bound, value, stage);
    });
    await proceed();
  },
});

async function focusedField(stage: Stage): Promise<Found> {
  for (const frame of await stage.scene.read(() => visibleFrames(stage.page.mainFrame()))) {
    const id = await stage.ask({ frame }, "focused");
    const found = id === undefined ? undefined : await stage.examine({ frame, id });
    if (found?.facts.readonly) throw failed(`The ${found.facts.description} is read-only.`);
    if (found?.facts.typable) return found;
  }
  throw undecided("No field has the focus.", { hint: 'Name the field: Type "…" into "…".' });
}

export const type = action({
  schema: z.object({ kind: z.literal("type"), value: Value }),
  describe: ({ value }) => `type ${quoteValue(value)}`,
  async perform({ value }, stage) {
    if (await answerNative(value, stage)) return;
    guardPassword(await stage.until(() => focusedField(stage)), value, stage);
    await stage.begin({ typed: true });
    await stage.call("keyboard", "type", { value });
  },
  print: (_, performed, printer) => printAnswer(performed, printer),
});

export const press = action({
  schema: z.object({
    kind: z.literal("press"),
    /** In Playwright's spelling. */ key: z.string(),
    target: Target.optional(),
  }),
  describe: ({ key, target }) => `press ${key}${target ? ` in ${describeTarget(target)}` : ""}`,
  async perform({ key, target }, stage) {
    if (stage.scene.question && /^(Enter|Escape)$/.test(key) && (await answerNative(key === "Enter", stage))) return;
    const bound = target && (await stage.until(async () => stage.bind(await stage.usable(target, "state"))));
    await stage.begin({ typed: stage.history.lastAction.typed && key !== "Enter" });
    // Unlike the bare keyboard, a locator waits for the navigation that Enter starts.
    const focused =
      key === "Enter" && !bound
        ? await focusedField(stage).then(
            (field) => stage.bind(field),
            () => undefined,
          )
        : undefined;
    await stage.call((bound ?? focused)?.binding ?? "keyboard", "press", { json: key });
  },
  print: (_, performed, printer) => printAnswer(performed, printer),
});
