// The tools that check. The agent says what must hold, and the runner finds out whether it does.
import { z } from "zod";
import { shownText } from "../../browser/portable/shown-text";
import type { Step } from "../../model/step";
import { Comparison } from "../../model/steps/kind";
import { parseValue, showValue, type Value } from "../../model/value";
import { Text } from "./actions";
import { type BrowserTool, type ToolDriver, tool } from "./driver";
import { type Aim, Aiming, Pointer } from "./targets";

const STATES = ["enabled", "checked", "selected", "focused", "editable", "required", "expanded"] as const;

const Check = z.object({
  that: z.enum([
    "text",
    "value",
    "visible",
    "count",
    "number",
    "order",
    "sorted",
    "url",
    "title",
    "toast",
    "download",
    "newTab",
    ...STATES,
  ]),
  ...Pointer,
  expected: Text.optional(),
  not: z.boolean().optional(),
  how: Comparison.optional(),
});
type Check = z.infer<typeof Check>;

/** The outline shows "Total: $5" as one text, where the element that goes by "Total" holds only the value. */
function withoutLabel(expected: string | undefined, { target: { name }, words }: Aim): string | undefined {
  const label = name && new RegExp(`^${RegExp.escape(showValue(name))}[\\s:]+(?=\\S)`, "i");
  return label && !words?.isField ? expected?.replace(label, "") : expected;
}

/** The outline puts marks between cells and lines, which an agent may copy. */
async function withoutSeparators(
  { that, expected }: Check,
  { setting: { browsing }, said }: ToolDriver,
): Promise<string | undefined> {
  if (that === "order" || !expected || !/ [|·] /.test(expected) || said.includes(expected)) return expected;
  const text = await browsing.read(() => shownText(browsing.page));
  return expected.replace(/(?<=(\S*)) ([|·]) /g, (all, word, mark) => (text.includes(`${word} ${mark}`) ? all : " "));
}

async function stepFor(
  { that, expected, not: isNegated, how = "exactly", ...pointer }: Check,
  driver: ToolDriver,
): Promise<[Step, Aim?]> {
  const aiming = new Aiming(driver);
  const not = isNegated || undefined;
  const isAimed = Boolean(pointer.target ?? pointer.ref);
  const value = (): Value => {
    if (expected === undefined || (!expected.trim() && that !== "value"))
      throw new Error(`A check of ${that} needs expected.`);
    return parseValue(expected);
  };
  if (not && /^(count|number|order|sorted|download)$/.test(that))
    throw new Error(`A check of ${that} cannot be negated.`);
  switch (that) {
    case "text":
    case "value": {
      if (!isAimed && that === "text") return [{ kind: "text", text: value(), not }];
      const aim = await aiming.at(pointer, "read");
      const isScope = that === "text" && (aim.words?.isContainer ?? aim.target.kind !== "cell");
      const { target } = aim;
      const how = that === "text" ? "contains" : "is";
      if (!isScope) expected = withoutLabel(expected, aim);
      return [
        isScope
          ? { kind: "text", text: value(), scope: target, not }
          : { kind: "value", target, how, value: value(), not },
        aim,
      ];
    }
    case "visible": {
      if (expected) return stepFor({ ...pointer, that: "text", expected, not }, driver);
      const aim = (not && aiming.former(pointer.target ?? pointer.ref)) || (await aiming.at(pointer, "presence"));
      return [{ kind: "presence", target: aim.target, not }, aim];
    }
    case "count": {
      const aim = await aiming.counted(pointer);
      return [{ kind: "count", target: aim.target, how, number: value() }, aim];
    }
    case "number": {
      const aim = await aiming.at(pointer, "read");
      return [{ kind: "amount", target: aim.target, how, number: value() }, aim];
    }
    case "order": {
      const texts = (expected ?? "").split("|").map((text) => parseValue(text.trim()));
      if (texts.length < 2) throw new Error('A check of order needs expected: "first | second".');
      const aim = isAimed ? await aiming.at(pointer, "scope") : undefined;
      return [{ kind: "order", texts, scope: aim?.target }, aim];
    }
    case "sorted": {
      const name = driver.view.shownAs(pointer.target ?? "")?.name;
      const aim = await aiming.at(name ? { target: `column ${JSON.stringify(name)}` } : pointer, "scope");
      return [
        { kind: "sorted", column: aim.target, direction: /^desc/i.test(expected ?? "") ? "descending" : "ascending" },
        aim,
      ];
    }
    case "url":
    case "title":
      return [{ kind: that, how: "contains", value: value(), not }];
    case "toast":
      return [{ kind: "message", as: "alert", text: expected ? value() : undefined, not }];
    case "download":
      return [{ kind: "download", name: expected ? value() : undefined }];
    case "newTab":
      return [{ kind: "newTab", not }];
    default: {
      // "expected: false" and "not: true" say the same.
      const aim = await aiming.at(pointer, "state");
      return [
        { kind: "state", target: aim.target, state: that, not: not || /^false$/i.test(expected ?? "") || undefined },
        aim,
      ];
    }
  }
}

export const CHECKS: BrowserTool[] = [
  tool({
    name: "browser_check",
    description:
      'Have the runner check the page. text: the page, or target, shows expected. value: target is exactly expected. count: the rows or items of target. number: the figure in target. order: "a | b". sorted: column "Name", ascending or descending. url, title: contain it. toast, download, newTab: came since the last action. In text, {{any.number}} and {{any.word}} match what varies',
    input: Check,
    onlyLooks: true,
    async run(check, driver) {
      const [step, aim] = await stepFor({ ...check, expected: await withoutSeparators(check, driver) }, driver);
      await driver.perform(JSON.parse(JSON.stringify(step)), [aim?.words]);
    },
  }),
  tool({
    name: "browser_wait_for",
    description: "Wait for text to come or go, for at most time seconds; or just for time",
    onlyWaits: true,
    input: z.object({
      text: z.string().optional(),
      textGone: z.string().optional(),
      time: z.number().min(0).max(120).optional(),
    }),
    async run({ text, textGone, time }, driver) {
      const ms = (time ?? 0) * 1000;
      // In a test, a guess that is too short must not fail the line, or later its replay.
      const shortest = driver.said ? driver.setting.browsing.options.timeouts.wait : 0;
      const patient = ms > shortest ? ms : true;
      if (ms && !text && !textGone) await driver.perform({ kind: "pause", ms });
      if (textGone) await driver.perform({ kind: "text", text: parseValue(textGone), not: true, fades: true, patient });
      if (text) await driver.perform({ kind: "text", text: parseValue(text), patient });
    },
  }),
];
