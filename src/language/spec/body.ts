import { accountsIn, premiseOf } from "../rules/preconditions/premises";
import { rowText } from "./attachments";
import { type Block, isItem, labelOfBlock, type Row } from "./blocks";
import { columnsOf, isRecordColumn, tableKind } from "./columns";
import { readDataTable } from "./data-rows";
import { Draft, type Source } from "./draft";
import { comesLast, isAccountData, isCleanUp, isRecord, isVerdict, type Label, pairOf, tagsOf } from "./labels";
import { isObjective, isRemark } from "./remarks";
import { isSectionRole, Sections } from "./sections";
import { readTable } from "./table";
import { unquote } from "./text";
import { isAddress, literalsOf, mayBeStep, startsAsOrder, statesExpectation } from "./wording";

export type Placing = {
  /** A heading or title lies above the blocks. */
  isTitled: boolean;
  /** The blocks are shared by the tests that follow them. */
  isShared?: boolean;
  /** The blocks lie below the tests that they belong to. */
  isBelow?: boolean;
};

/** Where a label or a table announces the steps, or -1. One that comes after some steps, as "Cleanup" does, does not count. */
function stepsLabelIndex(blocks: Block[]): number {
  let isInOtherSection = false;
  for (const [index, block] of blocks.entries()) {
    const label = labelOfBlock(block);
    if (block.rows && tableKind(block.rows) === "steps") return index;
    if (label?.role === "step") return comesLast(label.name) || (label.reach === "apart" && label.value) ? -1 : index;
    if (label) isInOtherSection = label.value === "";
    else if (block.kind === "numbered" && !isInOtherSection) break;
  }
  return -1;
}

/** Where the steps plainly begin, or -1. Only above that place can prose be a description. */
function listStart(blocks: Block[]): number {
  let isInOtherSection = false;
  for (const [index, block] of blocks.entries()) {
    const label = labelOfBlock(block);
    if (label?.role === "expected") break;
    if (label) isInOtherSection = label.value === "";
    else if (block.kind === "heading" || block.kind === "numbered" || (isItem(block) && !isInOtherSection))
      return index;
  }
  return -1;
}

/** Sorts the blocks of one test, or of a part that tests share, into lines, data, titles and notes. */
class Body {
  private readonly draft: Draft;
  private readonly sections: Sections;
  private readonly stepsLabel: number;
  private readonly stepsStart: number;
  private index = 0;
  private hasStarted = false;
  /** The record of an earlier run has begun, and no line has come since. "Date" is then a part of it. */
  private isInRecord = false;
  /** What the block before was. After "Fill in the form:" or "Name: Ada", a label is one more `field`. */
  private previous: "label" | "field" | "item" | "text" = "label";

  constructor(
    private readonly blocks: Block[],
    private readonly source: Source,
    private readonly setting: Placing,
  ) {
    this.draft = new Draft(source.file);
    this.sections = new Sections(this.draft);
    this.stepsLabel = stepsLabelIndex(blocks);
    const start = this.stepsLabel >= 0 ? this.stepsLabel : listStart(blocks);
    this.stepsStart = start < 0 && setting.isShared ? blocks.length : start;
  }

  read(): Draft {
    for (; this.index < this.blocks.length; this.index++) {
      const block = this.blocks[this.index] as Block;
      if (block.kind === "comment") {
        this.draft.addAside(block, "note");
        continue;
      }
      this.sections.moveTo(block);
      const label = labelOfBlock(block);
      if (label && this.counts(label, block) && this.readLabel(label, block)) this.previous = "label";
      else if (block.kind === "heading") this.readCaption(block);
      else if (block.rows) this.readRows(block, block.rows);
      else this.readText(block);
    }
    return this.draft;
  }

  /** Whether a known label is meant as one here, and not as a form's field or a text on the page. */
  private counts({ reach, role, name, value }: Label, block: Block): boolean {
    const section = this.sections.current;
    if (reach === "anywhere" || block.kind === "heading") return true;
    if (comesLast(name) && block.kind === "text" && (!value || this.previous !== "field")) return true;
    if (section?.role === "note" && !this.hasStarted) return true;
    if (role === "note" && this.isInRecord) return true;
    if (role === "url" && !this.hasStarted && (reach === "apart" || section?.role !== "data")) return true;
    if (reach === "above" && (this.hasStarted || section?.role === "step")) return false;
    if (block.kind === "numbered" || (this.previous === "field" && !block.isApart && !(block.isBold && !isItem(block))))
      return false;
    if (/^(?:notes?|nb)$/i.test(name) && this.sections.lineSection === "step" && section?.role !== "data") return true;
    if (section && section.members.length === 0 && !section.isInline) return false;
    if (isItem(block))
      return section
        ? isItem(section.label) && block.indent <= section.label.indent
        : this.previous === "label" || !this.hasStarted;
    if (section && block.indent > section.label.indent) return false;
    return !section && !this.hasStarted ? true : Boolean(block.isApart || block.isBold) || this.previous !== "text";
  }

  private readLabel(label: Label, block: Block): boolean {
    const { role, reach, name, value: said } = label;
    const beginsRecord = (isRecord(name) && reach !== "above") || isVerdict(said);
    this.isInRecord = role === "note" && (this.isInRecord || beginsRecord);
    if (isSectionRole(role)) {
      this.sections.open(block, role, label.value);
      if ((role === "step" && !isCleanUp(label.name)) || role === "expected") this.start();
      return true;
    }
    if (role === "note") {
      if (this.sections.current?.role === "note" && !this.sections.current.isInline && label.value)
        this.draft.addAside(block, "note");
      else this.sections.open(block, role, label.value);
      return true;
    }
    const next = this.blocks[this.index + 1];
    const below =
      !label.value && next && (next.kind === "text" || next.kind === "bullet") && !labelOfBlock(next)
        ? next
        : undefined;
    const value = below?.text ?? label.value;
    const place = below ? { line: below.line, text: `${label.name}: ${value}` } : block;
    if (role === "url" && !isAddress(value)) return false;
    if (below) this.index++;
    if (role === "url") this.draft.addOpening(place.line, unquote(value));
    else if (role === "title") this.draft.setTitle(place, value);
    else this.draft.addAside(place, "note");
    if (role === "id") this.draft.caseId = unquote(value) || undefined;
    if (role === "tags") this.draft.tags.push(...tagsOf(value));
    return true;
  }

  private start(): void {
    if (this.index >= this.stepsLabel) this.hasStarted = true;
  }

  /** A heading over some of a test's steps. */
  private readCaption(block: Block): void {
    this.draft.addAside(block, "note");
    if (!this.sections.current) this.start();
    this.previous = "text";
  }

  private readRows(block: Block, rows: Row[]): void {
    const role = this.sections.current?.role;
    const [header = { line: block.line, cells: [] }, ...body] = rows;
    const isReferredTo = header.cells.some((label) =>
      this.blocks.some(({ text }) => text.includes(`<${label}>`) || text.includes(`{{${label}}}`)),
    );
    const columns = columnsOf(header, body);
    const isIndex = columns.every((column) => ["id", "title", "note", "tags", "number"].includes(column.role ?? ""));
    // Under a line, a table of titles and dates is what the page should list.
    const isOfRuns =
      columns.some(({ name }) => isRecordColumn(name) && !/^status$/i.test(name)) && this.previous !== "field";
    this.sections.enter(block);
    if (role !== "data" && tableKind(rows) === "steps") {
      for (const part of readTable(rows, this.source))
        Object.assign(this.draft, this.draft.followedBy(part), { lacksSteps: false });
      this.start();
    } else if (role === "data" || isReferredTo) readDataTable(this.draft, rows);
    else if (
      role === "note" ||
      (isIndex && (this.setting.isShared || isOfRuns || (!role && !this.hasStarted && this.index < this.stepsLabel)))
    ) {
      for (const row of rows) this.draft.addAside({ line: row.line, text: rowText(row) }, "note");
    } else this.sections.addLine(block);
    this.previous = "item";
  }

  private readText(block: Block): void {
    const role = this.sections.current?.role;
    this.sections.enter(block);
    if (role === "data" && this.sections.isData(block)) this.sections.addData(block);
    else if (this.isOfEarlierRun(block)) this.draft.addAside(block, "note");
    else if (this.isToTester(block)) this.draft.addAside(block, "note");
    else if (!role && this.isAboveSteps(block) && isAccountData(block.text)) this.sections.addData(block);
    else if (!role && (this.givesAccount(block) || this.followsPrecondition(block)))
      this.draft.addLine(block, "precondition");
    else if (role === "note" ? this.isPartOfNote(block) : !role && this.isDescription(block))
      this.draft.addAside(block, "note");
    else if (!role && !this.hasStarted && /^(?:@[\w:-]+\s*)+$/.test(block.text)) {
      this.draft.tags.push(...tagsOf(block.text));
      this.draft.addAside(block, "note");
    } else {
      const isUnderNotes = role === "note" && this.isAfterword();
      if (role === "data" || (role === "note" && !isUnderNotes)) this.sections.current = undefined;
      this.isInRecord = false;
      this.sections.addLine(block);
      if (role !== "precondition") this.start();
      const written = this.draft.lines.at(-1)?.text ?? "";
      if (this.hasStarted && (written.endsWith(":") || pairOf(written))) {
        this.previous = "field";
        return;
      }
    }
    this.previous = isItem(block) ? "item" : "text";
  }

  /** What a tester saw is worded like a check. Only an order that the rules can run is a line there. */
  private isOfEarlierRun(block: Block): boolean {
    const section = this.sections.current;
    const name = (section && labelOfBlock(section.label)?.name) ?? "";
    if (!section || this.source.isReference(block.text)) return false;
    const isStatus = /^(?:status|results?|outcome)$/i.test(name);
    if (isStatus && isVerdict(block.text.split(/\s[-–—(]/)[0] ?? "")) return true;
    if (section.role !== "note") return false;
    if (!isRecord(name) || labelOfBlock(section.label)?.reach === "above")
      return this.isInRecord && section.label.kind === "heading" && !mayBeStep(block.text, this.source.isInstruction);
    const isHeld = section.label.kind === "heading" || block === section.members[0] || isItem(block);
    return isHeld && !(startsAsOrder(block.text) && this.source.isInstruction(block.text));
  }

  /** Whether the notes lie under a heading of their own, below the results. */
  private isAfterword(): boolean {
    const label = this.sections.current?.label;
    const isHeading = label?.kind === "heading" && labelOfBlock(label)?.reach !== "above";
    return isHeading && (this.setting.isBelow || this.draft.lines.some(({ section }) => section === "expected"));
  }

  /** Above explicit steps an overview may say anything; elsewhere a note ends at the first thing that could be a step. */
  private isPartOfNote(block: Block): boolean {
    if (this.source.isReference(block.text)) return false;
    // After the steps, "Summary" or "Status" may as well head a part of the page.
    const label = this.sections.current && labelOfBlock(this.sections.current.label);
    if (this.hasStarted && label?.reach === "above")
      return (
        labelOfBlock(block) !== undefined ||
        (/^[\p{L}/]+(?: [\p{L}\d.]+)?$/u.test(block.text) && !this.source.isInstruction(block.text))
      );
    if (pairOf(block.text) && !statesExpectation(block.text)) return true;
    if (this.index < this.stepsLabel || this.setting.isShared) {
      return literalsOf(block.text).length === 0 || !this.source.isInstruction(block.text);
    }
    return block.kind !== "numbered" && !mayBeStep(block.text, this.source.isInstruction);
  }

  private isAboveSteps({ kind }: Block): boolean {
    return !this.hasStarted && this.index < this.stepsStart && kind === "text" && !this.setting.isShared;
  }

  private isToTester(block: Block): boolean {
    const { kind, text } = block;
    const isGoal = !this.sections.current && this.isAboveSteps(block) && this.setting.isTitled && isObjective(text);
    const isMeant = isRemark(text)
      ? this.previous !== "field" || block.isApart
      : isGoal && !this.source.isInstruction(text);
    return kind === "text" && isMeant === true;
  }

  /** An account that is described above the steps is there for them to use. */
  private givesAccount(block: Block): boolean {
    return this.isAboveSteps(block) && accountsIn(block.text).length > 0 && premiseOf(block.text, []) !== undefined;
  }

  /** Below "Preconditions: …" with its first one on the same row, the next row is one more. */
  private followsPrecondition(block: Block): boolean {
    const { section, line } = this.draft.lines.at(-1) ?? {};
    return section === "precondition" && line === block.line - 1 && this.isDescription(block);
  }

  private isDescription(block: Block): boolean {
    const isBelowTitle = this.setting.isTitled || this.draft.title !== undefined;
    if (!isBelowTitle || this.hasStarted || this.index >= this.stepsStart || block.kind !== "text") return false;
    return !pairOf(block.text) && !block.text.startsWith("@") && !mayBeStep(block.text, this.source.isInstruction);
  }
}

export function readBody(blocks: Block[], source: Source, setting: Placing): Draft {
  return new Body(blocks, source, setting).read();
}
