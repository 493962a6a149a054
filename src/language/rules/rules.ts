import { oneOf, readingsOf } from "../../model/readings";
import { changesPage, isGoal, needsPage, readingsIn, type Step } from "../../model/step";
import type { Line, Test } from "../../model/test";
import { type Context, following, NO_CONTEXT } from "./context";
import { withItemsRemembered } from "./forms/collection-changes";
import { withFormsOpened } from "./forms/page-outcomes";
import { readLineLoosely, textsOf } from "./loose/lines";
import { mailAtLine } from "./mail-so-far";
import { memo } from "./memo";
import { mentionedIn } from "./mentioned";
import { withRowsInForms } from "./named-form";
import { after } from "./pattern";
import { labelOf, People, peopleOf } from "./people";
import { dataFor, readStart } from "./preconditions/preconditions";
import type { Premise } from "./preconditions/premises";
import { canBeSetAside } from "./preconditions/set-aside";
import { readRepeating } from "./repeating";
import { readLine } from "./sentences";
import { isEntryRow, readEntries } from "./slots/entries";
import { asFacts, withTopicOf } from "./statements/as-facts";
import { tokenise } from "./tokens";
import { withUnsaidSteps } from "./unsaid";

/**
 * `steps` where a line's words alone settle it, `readings` where the page must, and neither where it is declined.
 * `restated` has its statements as facts, for a page that has the names of no other reading.
 * The `aside` of a precondition only describes data, and the test is as strict without it. Its steps are for the rest.
 */
export type LineReading = { steps?: Step[]; readings?: Step[][]; restated?: Step[][]; aside?: string };

const isResult = (line?: Line): boolean =>
  line !== undefined &&
  (line.section === "expected" || after("verify|assert|ensure|expect|check that", tokenise(line.text)).length > 0);

function readAfresh(test: Pick<Test, "lines" | "data">): LineReading[] {
  const [{ lines }, data] = [test, dataFor(test)];
  const mentions = lines.map(mentionedIn);
  const premises = new Map<number, Premise>();
  let context: Context = { data, remembered: [] };
  const earlier: Step[][] = [];
  let hasActed = false;
  const said = peopleOf(lines).map((line, index): LineReading => {
    if (line.fault) return {};
    if (!line.text) return { steps: [{ kind: "person", name: labelOf(line) }] };
    const { section, keyword } = lines[index] ?? {};
    const isExpected = section === "expected";
    const isGiven = section === "precondition" || keyword === "given";
    const isFirst = !hasActed && !isExpected && keyword !== "then";
    context = { ...context, isSetUp: isGiven || (isFirst ? "until an action" : undefined) };
    context = {
      ...context,
      isResult: isExpected || keyword === "then",
      precedesResult: isResult(lines[index + 1]),
      mentioned: mentions.slice(0, index).flat(),
    };
    context = { ...context, keyword: lines[index]?.keyword, mail: mailAtLine(context.mail, line) };
    const plainly =
      (isExpected ? undefined : readEntries(line.text, context, isEntryRow(lines, index))) ??
      readLine(line.text, context, isExpected) ??
      (isExpected ? undefined : readRepeating(line.text, context));
    const start = isGiven ? readStart(line.text, plainly, context, lines, index) : undefined;
    if (start?.premise) premises.set(index, start.premise);
    if (start?.steps.length === 0) return {};
    const sure = start?.steps ?? plainly;
    const known = earlier.flatMap(textsOf);
    const plain = sure ?? readLineLoosely(line.text, context, isExpected, known);
    const facts = isGiven && !keyword ? [] : asFacts(line.text, plain, { ...context, loose: { known } }, isExpected);
    const steps = plain ?? oneOf(facts);
    // After a line that was not understood, "it" could be anything.
    context = steps
      ? withTopicOf(facts, following(context, steps))
      : {
          data,
          remembered: context.remembered,
          ...(isExpected && { done: context.done, field: context.field }),
          uniques: context.uniques,
          mail: context.mail && { ...context.mail, isTopic: false },
        };
    hasActed ||=
      !isGiven && (!steps || steps.some((step) => changesPage(step) && !isGoal(step)) || steps.some(needsPage));
    if (!steps) return {};
    earlier.push(steps);
    const copy: Step[] = JSON.parse(JSON.stringify(steps));
    const opened = sure && !isGiven ? withFormsOpened(copy) : undefined;
    const restated = facts.length > 0 || opened ? [...facts, ...(opened ? [opened] : [])] : undefined;
    if (sure && !copy.some(readingsIn) && !copy.some(needsPage)) return { steps: copy, restated };
    const readings = readingsOf(copy);
    return readings.length > 0 ? { readings, restated } : {};
  });
  const read = withUnsaidSteps(withRowsInForms(said, lines), lines);
  const all = withItemsRemembered(read.map(({ steps }) => steps));
  const others = lines.map((line, index) => ({ ...line, steps: all[index] ?? read[index]?.readings?.flat() }));
  return read.map(({ readings, restated }, index) => {
    const [own, premise] = [{ steps: all[index], readings, restated }, premises.get(index)];
    if (!premise) return own;
    return canBeSetAside(premise, others.toSpliced(index, 1), index) ? { ...own, aside: premise.text } : {};
  });
}

/** Several parts of a run read the same test. Each gets a copy of its own, so the readings are kept as JSON. */
const kept = memo<string>(200);

export function readingsOfTest({ lines, data }: Pick<Test, "lines" | "data">): LineReading[] {
  return JSON.parse(kept(JSON.stringify([lines, data]), () => JSON.stringify(readAfresh({ lines, data }))));
}

/** The steps of each line of a test; undefined for a line that its words alone do not settle. */
export function readTest(test: Pick<Test, "lines" | "data">): (Step[] | undefined)[] {
  return readingsOfTest(test).map(({ steps }) => steps);
}

export function isInstruction(text: string): boolean {
  const { text: deed } = new People().read(text);

  const steps = readLine(deed) ?? readRepeating(deed, NO_CONTEXT);
  // "Sort by price" and "Successful login" may as well be titles.
  return (deed === "" && text !== "") || (steps !== undefined && !steps.some(needsPage));
}
