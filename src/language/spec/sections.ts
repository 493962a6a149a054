import { ZibbyError } from "../../base/errors";
import type { Line } from "../../model/test";
import { asLooseData, attachTable } from "./attachments";
import { type Block, isItem, labelOfBlock } from "./blocks";
import type { Draft } from "./draft";
import { comesLast, dataPairsOf, isAccountData, isCleanUp, isRecord, type Label } from "./labels";
import { splitRunOnList, stripMarkers } from "./markers";
import { splitOffNote } from "./remarks";
import { splitOutsideQuotes } from "./text";
import { meansNothing, onlyDescribes, statesExpectation } from "./wording";

/** The stretch of a spec that a label such as "Expected:" governs. */
export type Section = {
  role: Line["section"] | "data" | "note";
  label: Block;
  /** The label has its content on the same line. */
  isInline: boolean;
  /** Its blocks so far, without those nested in them. */
  members: Block[];
};

const INLINE_EXPECTED = /(?:\s*(?:[-=]+>|[→–—|-]))?\s+(?:\*\*)?expected(?: results?)?(?::\*\*|\*\*:|:)\s+/gi;

/** Whether a block still lies in a section. `lastStep` is the step that came before the section. */
function isInside({ role, label, isInline, members }: Section, block: Block, lastStep?: Block): boolean {
  const isUnderHeading = label.kind === "heading";
  if (block.kind === "heading") return isUnderHeading && (block.level ?? 0) > (label.level ?? 0);
  if (isUnderHeading && (role === "note" || role === "step")) return true;
  const isNested = block.indent > label.indent;
  const isNumbered = block.kind === "numbered";
  if (isInline && !isUnderHeading) {
    if (role === "note") return isNested && !isItem(block) && !block.isApart;
    if (isNumbered) return isNested && lastStep !== undefined && block.indent > lastStep.indent;
    return (
      isNested || (role === "expected" && block.kind === "bullet" && !isItem(label) && lastStep?.kind === "numbered")
    );
  }
  if (block.indent < label.indent) return false;
  const last = members.at(-1);
  if (!last && block.number === 1 && lastStep && isRecord(labelOfBlock(label)?.name ?? "")) return true;
  if (!last)
    return (
      !isNumbered || isNested || role === "step" || role === "precondition" || (role === "expected" && !isItem(label))
    );
  if (block.indent > last.indent && !isNumbered) return true;
  if (!isUnderHeading && last.indent > label.indent && !isNested) return false;
  if (role === "step" || (role === "data" && isAccountData(block.text))) return true;
  if (isNumbered && last.kind === "numbered") return block.number !== 1 || last.number === 1 || role === "expected";
  if (isNumbered) return role === "expected" && block.number === 1;
  return role === "expected" || isUnderHeading || !block.isApart || (isItem(block) && block.kind === last.kind);
}

/** Follows the sections of a run of blocks, and files each line and datum under the right one. */
export class Sections {
  current?: Section;
  private lastStep?: Block;
  /** Unlike `current`, it lasts through a result or a note among its lines. */
  private cleanUp?: Section;

  constructor(
    private readonly draft: Draft,
    private readonly fallback: Line["section"] = "step",
  ) {}

  get lineSection(): Line["section"] {
    const role = this.current?.role;
    return role === "expected" || role === "precondition" || role === "step" ? role : this.fallback;
  }

  /** Closes the current section if the block lies outside it. */
  moveTo(block: Block): void {
    if (this.cleanUp && !isInside(this.cleanUp, block, this.lastStep)) this.cleanUp = undefined;
    if (this.current && !isInside(this.current, block, this.lastStep)) this.current = undefined;
  }

  open(block: Block, role: Section["role"], value: string): void {
    this.current = { role, label: block, isInline: value !== "", members: [] };
    const { name = "" } = labelOfBlock(block) ?? {};
    if (isCleanUp(name)) this.cleanUp = this.current;
    else if ((role === "step" && !/\d/.test(name)) || role === "precondition") this.cleanUp = undefined;
    if (!value) return;
    if (role === "note") this.draft.addAside(block, "note");
    else if (role === "data") this.addData({ ...block, text: value });
    else for (const { text } of stripMarkers(splitRunOnList(value))) this.addLine({ ...block, text });
  }

  /** Records that a block is content of the current section. */
  enter(block: Block): void {
    const members = this.current?.members;
    if (members && block.indent <= (members[0]?.indent ?? block.indent)) members.push(block);
  }

  addLine(block: Block): void {
    const from = this.draft.lines.length;
    this.file(block);
    if (this.cleanUp) this.draft.markCleanUp(from);
  }

  private file(block: Block): void {
    const section = this.lineSection;
    if (block.rows) {
      attachTable(this.draft, block.rows, section);
      return;
    }
    if (meansNothing(block.text) && this.current && comesLast(labelOfBlock(this.current.label)?.name ?? "")) {
      this.draft.addAside(block, "note");
      return;
    }
    if (section === "precondition" && isAccountData(block.text) && this.draft.tryData(block, dataPairsOf(block.text)))
      return;
    const [said, remark] = splitOffNote(block.text);
    if (remark) this.draft.addAside({ line: block.line, text: remark }, "note");
    const [text = "", ...results] = section === "step" ? splitOutsideQuotes(said, INLINE_EXPECTED) : [said];
    this.draft.addLine({ line: block.line, text }, section);
    const step = section === "step" && this.draft.lines.at(-1);
    if (step && block.number) this.draft.numbers.set(step, block.number);
    for (const result of results) this.draft.addLine({ line: block.line, text: result }, "expected");
    if (section === "step" && (block.kind === "numbered" || this.lastStep?.kind !== "numbered")) this.lastStep = block;
  }

  /** Whether a block of a data section is data. A step that merely has a colon in it is not. */
  isData({ text }: Block): boolean {
    const [label] = dataPairsOf(text)[0] ?? [];
    if (label === undefined) return meansNothing(text) || onlyDescribes(text);
    return !statesExpectation(label) && !/^(?:click|tap|press|go to|navigate|visit|wait|enter|fill)\b/i.test(label);
  }

  addData(block: Block): void {
    if (meansNothing(block.text) || onlyDescribes(block.text)) this.draft.addAside(block, "note");
    else if (!this.isData(block)) this.draft.addLine(asLooseData(block), "step");
    else if (!this.draft.tryData(block, dataPairsOf(block.text))) {
      throw new ZibbyError(
        `${this.draft.file}:${block.line}: "${block.text}" gives a second value to a label of the test data.`,
        "Give each value a label of its own, or use a table with one row for each set of values.",
      );
    }
  }
}

export function isSectionRole(role: Label["role"]): role is Line["section"] | "data" {
  return role === "step" || role === "expected" || role === "precondition" || role === "data";
}

/** Reads the items of a table's cell. They are lines of its column's section, unless they carry a label. */
export function readLines(draft: Draft, blocks: Block[], section: Line["section"]): void {
  const sections = new Sections(draft, section);
  for (const block of blocks) {
    sections.moveTo(block);
    const label = labelOfBlock(block);
    if (label && (label.reach === "anywhere" || isCleanUp(label.name)) && isSectionRole(label.role)) {
      // In a column of results, "Step 2" says which step is meant and starts no steps.
      sections.open(block, label.role === "step" ? section : label.role, label.value);
      continue;
    }
    sections.enter(block);
    if (
      meansNothing(block.text) ||
      /^\(note:.*\)$/i.test(block.text) ||
      (label?.role === "note" && label.reach === "anywhere")
    )
      draft.addAside(block, "note");
    else if (sections.current?.role === "data" && sections.isData(block)) sections.addData(block);
    else sections.addLine(block);
  }
}
