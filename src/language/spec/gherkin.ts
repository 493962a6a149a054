import { AstBuilder, compile, GherkinClassicTokenMatcher, Parser } from "@cucumber/gherkin";
import {
  type Background,
  type Feature,
  type GherkinDocument,
  IdGenerator,
  type Pickle,
  PickleStepType,
  type Rule,
  type Scenario,
} from "@cucumber/messages";
import { messageOf, ZibbyError } from "../../base/errors";
import type { Line } from "../../model/test";
import { attachTable, withValue } from "./attachments";
import { Draft, type Placed, type Source } from "./draft";
import { leadingLabel } from "./labels";
import { unquote } from "./text";
import { isAddress, mayBeStep } from "./wording";

type Node = Feature | Rule | Background | Scenario;

/** A scenario, after the feature, rule and backgrounds that lie above it. */
type Path = { above: Node[]; scenario: Scenario };

const KEYWORD = /^(?:given|when|then|and|but)\b:?\s*/i;

function parse(text: string, file: string, newId: IdGenerator.NewId): GherkinDocument {
  try {
    return new Parser(new AstBuilder(newId), new GherkinClassicTokenMatcher()).parse(text);
  } catch (cause) {
    const [, line = "1", problem = messageOf(cause)] = /\((\d+):-?\d+\): (.*)/.exec(messageOf(cause)) ?? [];
    throw new ZibbyError(
      `${file}:${line}: this is not valid Gherkin (${problem.replace(/^expected: .*?, got /, "unexpected ")}).`,
      'Start the file with "Feature:", each test with "Scenario:", and each step with Given, When, Then, And or But.',
      { cause },
    );
  }
}

function pathsIn(parent: Feature | Rule, outer: Node[]): Path[] {
  const above = [...outer, parent, ...parent.children.flatMap((child) => child.background ?? [])];
  return parent.children.flatMap((child) => {
    if ("rule" in child && child.rule) return pathsIn(child.rule, above);
    return child.scenario ? [{ above, scenario: child.scenario }] : [];
  });
}

function descriptionOf(node: Pick<Node, "description" | "location">, lines: string[]): Placed[] {
  let line = node.location.line;
  const texts = node.description.split("\n").map((text) => text.trim());
  return texts.filter(Boolean).map((text) => {
    while (line < lines.length && lines[line]?.trim() !== text) line++;
    return { line: ++line, text };
  });
}

/** Gherkin files anything above the first step as description, a step with a misspelt keyword included. */
function readDescription(draft: Draft, node: Node, lines: string[], source: Source): void {
  for (const { line, text } of descriptionOf(node, lines)) {
    const label = leadingLabel(text);
    const isStep = KEYWORD.test(text) || mayBeStep(text, source.isInstruction);
    if (label?.role === "url" && isAddress(label.value)) draft.addOpening(line, unquote(label.value));
    else if (label?.role === "precondition" && label.value) draft.addLine({ line, text: label.value }, "precondition");
    else if ("steps" in node && label?.role !== "note" && isStep)
      draft.addLine({ line, text: text.replace(KEYWORD, "") }, "step");
    else draft.addAside({ line, text }, "note");
  }
}

const KEYWORDS: Partial<Record<PickleStepType, Line["keyword"]>> = {
  [PickleStepType.CONTEXT]: "given",
  [PickleStepType.ACTION]: "when",
  [PickleStepType.OUTCOME]: "then",
};

function readSteps(draft: Draft, node: Background | Scenario, pickle: Pickle): void {
  for (const step of node.steps) {
    const { text, type, argument } = pickle.steps.find(({ astNodeIds }) => astNodeIds[0] === step.id) ?? {};
    if (text === undefined) continue;
    const whole = argument?.docString ? withValue(text, argument.docString.content) : text;
    draft.lines.push({
      file: draft.file,
      line: step.location.line,
      text: whole,
      section: "step",
      keyword: type && KEYWORDS[type],
    });
    const rows = argument?.dataTable?.rows.map(({ cells }, index) => ({
      line: step.dataTable?.rows[index]?.location.line ?? step.location.line,
      cells: cells.map(({ value }) => value),
    }));
    if (rows) attachTable(draft, rows, "step");
  }
}

function readExample(draft: Draft, scenario: Scenario, pickle: Pickle, lines: string[]): void {
  const rows = scenario.examples.flatMap((examples) => examples.tableBody.map((row) => ({ examples, row })));
  const index = rows.findIndex(({ row }) => row.id === pickle.astNodeIds[1]);
  if (!rows[index]) return;
  const { examples, row } = rows[index];
  const pairs = row.cells.map(({ value }, column): [string, string] => [
    examples.tableHeader?.cells[column]?.value ?? "",
    unquote(value),
  ]);
  const name = { line: examples.location.line, text: examples.name };
  for (const note of [name, ...descriptionOf(examples, lines)]) if (note.text) draft.addAside(note, "note");
  for (const [label, value] of pairs) draft.data.set(label, value);
  draft.addAside({ line: row.location.line, text: pairs.map((pair) => pair.join(": ")).join(" | ") }, "data");
  draft.row = { number: index + 1, title: pickle.name.replace(/\s@\S+/g, "") || undefined };
}

/** One test for each scenario, and for each example of an outline. */
export function readGherkin(text: string, source: Source): Draft[] {
  const newId = IdGenerator.incrementing();
  const document = parse(text, source.file, newId);
  const pickles = Map.groupBy(compile(document, source.file, newId), ({ astNodeIds }) => astNodeIds[0]);
  const lines = text.split("\n");
  const paths = document.feature ? pathsIn(document.feature, []) : [];

  return paths.flatMap(({ above, scenario }, index) => {
    const cases = pickles.get(scenario.id) ?? [];
    if (cases.length === 0 || scenario.steps.length === 0) {
      const draft = new Draft(source.file);
      draft.setTitle({ line: scenario.location.line, text: scenario.name });
      draft.tags.unshift(
        ...[...above, scenario].flatMap((node) => ("tags" in node ? node.tags : [])).map(({ name }) => name.slice(1)),
      );
      for (const note of descriptionOf(scenario, lines)) draft.addAside(note, "note");
      draft.fault = {
        file: source.file,
        line: scenario.location.line,
        reason: `the scenario "${scenario.name}" has no ${cases.length === 0 ? "examples" : "steps"}.`,
        hint:
          cases.length === 0
            ? "Add a row under the header of its Examples table."
            : "Start each step with Given, When, Then, And or But, capital included.",
      };
      return [draft];
    }
    const from = index === 0 ? 0 : scenario.location.line;
    const to = paths[index + 1]?.scenario.location.line ?? Infinity;
    const comments = document.comments.filter(({ location }) => location.line >= from && location.line < to);
    return cases.map((pickle) => {
      const draft = new Draft(source.file);
      for (const node of [...above, scenario]) {
        const name = { line: node.location.line, text: node.name };
        if (node === scenario && node.name) draft.setTitle(name);
        else if (node.name) draft.addAside(name, "title");
        readDescription(draft, node, lines, source);
        if ("steps" in node) readSteps(draft, node, pickle);
      }
      readExample(draft, scenario, pickle, lines);
      for (const comment of comments)
        draft.addAside({ line: comment.location.line, text: comment.text.trim() }, "note");
      draft.tags.unshift(...pickle.tags.map(({ name }) => name.slice(1)));
      return draft;
    });
  });
}
