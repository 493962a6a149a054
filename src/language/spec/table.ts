import type { Line } from "../../model/test";
import { UNLABELLED } from "../rules/slots/data";
import { asLooseData, rowText, withValue } from "./attachments";
import { type Block, blocksOfCell, type Row } from "./blocks";
import { type Cell, casesIn, oneLine } from "./cases";
import { type Column, columnsOf, hasRole } from "./columns";
import { Draft, type Source } from "./draft";
import { comesLast, dataPairsOf, isCleanUp, leadingLabel, tagsOf, withAccountSplit } from "./labels";
import { stripKeywords } from "./markers";
import { withStepsUnpacked } from "./packed-steps";
import { readLines } from "./sections";
import { quotedParts, unquote } from "./text";
import { isAddress, meansEmpty, meansNothing, onlyDescribes, statesExpectation } from "./wording";

/** In a row with the columns "Step 1", "Expected 1", "Step 2", each result follows its own step. */
function inTurns(row: Cell[]): Cell[][] {
  const turns: Cell[][] = [[]];
  for (const cell of row) {
    const has = (role: Column["role"]): boolean => turns.at(-1)?.some(({ column }) => column.role === role) ?? false;
    if (cell.column.role === "step" && has("step") && has("expected")) turns.push([]);
    turns.at(-1)?.push(cell);
  }
  return turns;
}

/** Numbered results belong to the steps of the same number, unless they are plainly a list of their own. */
function interleave(steps: Block[], results: Block[], isPerStep: boolean): [Block[], Block[]][] {
  const numbersOf = (blocks: Block[]): number[] => blocks.flatMap(({ number }) => number ?? []);
  const [stepNumbers, resultNumbers] = [numbersOf(steps), numbersOf(results)];
  const isOwnList =
    resultNumbers.length < stepNumbers.length && resultNumbers.every((number, index) => number === index + 1);
  const isPaired =
    results[0]?.number !== undefined &&
    steps[0]?.number !== undefined &&
    stepNumbers.every((number, index) => number === index + 1) &&
    resultNumbers.every((number) => stepNumbers.includes(number)) &&
    (isPerStep || !isOwnList);
  if (!isPaired) return [[steps, results]];
  const part = (blocks: Block[], number: number): Block[] => {
    let current: number | undefined;
    return blocks.filter((block) => {
      current = block.number ?? current;
      return current === number;
    });
  };
  return stepNumbers.map((number) => [part(steps, number), part(results, number)]);
}

/** Two bare values, one under the other, are a name and its password where the steps ask for one. */
function asAccount(items: Block[], steps: Block[]): Block[] {
  const [name, password, more] = items;
  const isBare = items.every(({ text }) => /^[^\s:=]+$/.test(text));
  const isAccount = name && password && !more && isBare && steps.some(({ text }) => /\bpassword\b/i.test(text));
  return isAccount && steps.length > 1 ? [{ ...name, text: `${name.text} / ${password.text}` }] : items;
}

const SIGNS_IN = /\b(?:credentials|user ?name and password)\W*$|^(?:log|sign) ?in\W*$/i;

function accountIn(text: string): [string, string][] {
  const pairs = withAccountSplit(["login", text.replace(/^([^\s/]+)\/(?=\S)/, "$1 / ")]);
  return pairs.length === 2 ? pairs : [];
}

class TestRows {
  readonly draft: Draft;

  constructor(
    private readonly source: Source,
    private readonly isStepTable: boolean,
  ) {
    this.draft = new Draft(source.file);
  }

  read(rows: Cell[][]): Draft {
    const cells = rows.flat();
    const hasPerStep = cells.some(({ column }) => column.role === "step" && column.isPerStep);
    const isOverall = ({ column }: Cell): boolean => comesLast(column.name) || (hasPerStep && !column.isPerStep);
    const isOfRow = (cell: Cell): boolean =>
      cell.column.role === "data" ||
      (cell.column.role ? ["step", "expected"].includes(cell.column.role) && !isOverall(cell) : this.isStepTable);
    // An export may repeat a test's own cells on each of its rows.
    const keyed = cells
      .filter((cell) => !isOfRow(cell))
      .map((cell) => [`${cell.column.index} ${cell.text}`, cell] as const);
    const ofTest = [...Map.groupBy(keyed, ([key]) => key).values()].flatMap(([first]) => (first ? [first[1]] : []));
    const isLast = (cell: Cell): boolean =>
      cell.column.role === "expected" || (!cell.column.role && statesExpectation(cell.text));

    this.draft.line = cells[0]?.line ?? 1;
    const cleanUp = ofTest.filter(({ column }) => column.role === "step" && comesLast(column.name));
    for (const cell of ofTest) if (!isLast(cell) && !cleanUp.includes(cell)) this.readTestCell(cell, cells);
    for (const row of rows) for (const turn of inTurns(row.filter(isOfRow))) this.readStepRow(turn);
    for (const cell of ofTest) if (isLast(cell)) this.addLines(this.blocksOf(cell), "expected");
    this.draft.lacksSteps = this.draft.lines.every(({ section }) => section === "precondition");
    for (const cell of cleanUp) {
      const from = this.draft.lines.length;
      this.addLines(this.blocksOf(cell), "step");
      if (isCleanUp(cell.column.name)) this.draft.markCleanUp(from);
    }
    this.draft.lines = stripKeywords(this.draft.lines);
    return this.draft;
  }

  private blocksOf(cell: Cell): Block[] {
    return blocksOfCell(cell, this.source, cell.spansLines);
  }

  private addLines(blocks: Block[], section: Line["section"]): void {
    readLines(this.draft, blocks, section);
  }

  private readTestCell(cell: Cell, all: Cell[]): void {
    const { role, name } = cell.column;
    const text = oneLine(cell);
    const labelled = { line: cell.line, text: name ? `${name}: ${text}` : text };
    const isUsed = (): boolean =>
      all.some((other) => other.text.includes(`<${name}>`) || other.text.includes(`{{${name}}}`));
    if (role === "number" && /\d\.?$/.test(text)) return;
    if (role === "title") this.draft.setTitle({ line: cell.line, text });
    else if (role === "precondition") this.addLines(this.blocksOf(cell), "precondition");
    else if (role === "url" && isAddress(text)) this.draft.addOpening(cell.line, unquote(text));
    else if (role === "url" && !meansNothing(text)) this.draft.addLine(labelled, "step");
    // With step-by-step columns, "Steps" only repeats them.
    else if (role === "step" && !/^steps$/i.test(name)) this.addLines(this.blocksOf(cell), "step");
    else if (!isUsed() || !this.draft.tryData(labelled, [[name, unquote(text)]])) this.draft.addAside(labelled, "note");
    if (role === "id" && all.find((other) => other.column.role === "id") === cell) this.draft.caseId = text;
    if (role === "tags") this.draft.tags.push(...tagsOf(cell.text.trim()));
  }

  private readStepRow(row: Cell[]): void {
    const all = (role: Column["role"]): Cell[] => row.filter((cell) => cell.column.role === role);
    const steps = all("step").flatMap((cell) => this.blocksOf(cell));
    const results = all("expected").flatMap((cell) => this.blocksOf(cell));
    const only = steps.length === 1 && !steps[0]?.rows ? steps[0] : undefined;
    for (const cell of all("data")) for (const item of asAccount(this.blocksOf(cell), steps)) this.readData(item, only);
    for (const cell of all(undefined)) {
      const text = `${cell.column.name}: ${oneLine(cell)}`;
      if (meansNothing(oneLine(cell))) this.draft.addAside({ line: cell.line, text }, "note");
      else if (only) only.text += ` (${text})`;
      else this.draft.addLine({ line: cell.line, text }, "step");
    }
    const isPerStep = row.some(({ column }) => column.isPerStep);
    for (const [actions, checks] of interleave(steps, results, isPerStep)) {
      this.addLines(actions, "step");
      this.addLines(checks, "expected");
    }
  }

  private readData(item: Block, step: Block | undefined): void {
    const value = unquote(item.text);
    if (meansNothing(item.text) || onlyDescribes(item.text)) this.draft.addAside(item, "note");
    else if (leadingLabel(item.text)?.role !== "expected" && this.draft.tryData(item, dataPairsOf(item.text))) return;
    else if (!step && !statesExpectation(item.text) && this.draft.tryData(item, [[UNLABELLED, value]])) return;
    else if (!step) this.draft.addLine(asLooseData(item), "step");
    else if ([...quotedParts(step.text), ...step.text.split(" ")].includes(value)) this.draft.addAside(item, "data");
    else if (
      SIGNS_IN.test(step.text) &&
      !/invalid|incorrect|wrong/i.test(step.text) &&
      this.draft.tryData(item, accountIn(value))
    )
      return;
    else if (meansEmpty(value.toLowerCase()) && /\b(?:without|empty|blank)\b/i.test(step.text))
      this.draft.addAside(item, "data");
    else if (dataPairsOf(item.text).length > 0) step.text += ` (${item.text})`;
    else step.text = withValue(step.text, value);
  }
}

/** The tests of a table with a step column, from CSV or Markdown. With no id or title column it is one test. */
export function readTable([top, ...below]: Row[], source: Source): Draft[] {
  if (!top) return [];
  const filled = below.filter((row) => row.cells.some((cell) => cell.trim()) && rowText(row) !== rowText(top));
  const [header = top, ...rows] = withStepsUnpacked(top, filled, source.file);
  const columns = columnsOf(header, rows);
  const isStepTable = !header.isCard && !hasRole(columns, "id", "title");
  return casesIn(rows, columns, source.file).map(({ rows, notes }) => {
    const draft = new TestRows(source, isStepTable).read(rows);
    for (const note of notes) draft.addAside(note, "note");
    return draft;
  });
}
