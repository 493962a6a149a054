import type { Aside, Line, Test } from "../../model/test";
import { partsOfTitle, withAccountSplit } from "./labels";
import { meansEmpty, meansNothing } from "./wording";

/** What a reader needs besides the text. */
export type Source = {
  file: string;
  /** The rules can run the line, or it stands for another spec. */
  isInstruction: (text: string) => boolean;
  /** The line stands for another spec. */
  isReference: (text: string) => boolean;
};

export type Placed = { line: number; text: string };

/** A test, or the part of a file that its tests share, before includes are resolved. */
export class Draft {
  title?: string;
  caseId?: string;
  /** Where the test starts, for messages. */
  line = 1;
  /** Set for a test made from one of several data rows. Its `title` is the same for every row. */
  row?: { number: number; title?: string };
  tags: string[] = [];
  data = new Map<string, string>();
  /** The rows of a data table, each of which will become a test. */
  rows: (Placed & { data: Map<string, string> })[] = [];
  /** The lines that URL headers stand for. They run first. */
  openings: Line[] = [];
  lines: Line[] = [];
  /** The number that the spec gives a step. */
  numbers = new Map<Line, number>();
  asides: Aside[] = [];
  /** It has no steps of its own, whatever lines it shares with other tests. */
  lacksSteps = false;
  /** Why it cannot be run, although the other tests of its file can. */
  fault?: Test["fault"];
  includes: NonNullable<Test["includes"]> = [];

  constructor(readonly file: string) {}

  addLine({ line, text }: Placed, section: Line["section"]): void {
    if (meansNothing(text) && section !== "step") this.addAside({ line, text }, "note");
    else this.lines.push({ file: this.file, line, text, section });
  }

  /** Makes the lines from this position on a part of the cleanup. */
  markCleanUp(from: number): void {
    for (const line of this.lines.slice(from)) line.phase = "teardown";
  }

  addAside({ line, text }: Placed, kind: Aside["kind"]): void {
    this.asides.push({ file: this.file, line, text, kind });
  }

  addOpening(line: number, address: string): void {
    this.openings.push({ file: this.file, line, text: `Open ${address}`, section: "step" });
  }

  setTitle(place: Placed, text = place.text): void {
    const { title, caseId, tags } = partsOfTitle(text);
    this.title = title ?? this.title;
    this.caseId = caseId ?? this.caseId;
    this.line = place.line;
    this.tags.push(...tags);
    this.addAside(place, "title");
  }

  /** Takes the pairs as data, unless one would change the value that a label already has. */
  tryData(place: Placed, given: [string, string][]): boolean {
    const pairs = given
      .flatMap(withAccountSplit)
      .map(([label, value]): [string, string] => [label, meansEmpty(value) ? "" : value]);
    const merged = new Map([...pairs.toReversed(), ...this.data]);
    if (pairs.length === 0 || pairs.some(([label, value]) => merged.get(label) !== value)) return false;
    for (const [label, value] of pairs) this.data.set(label, value);
    this.addAside(place, "data");
    return true;
  }

  /** The lines of both in order; in all else `inner` wins. */
  followedBy(inner: Draft): Draft {
    const merged = new Draft(this.file);
    merged.title = inner.title ?? this.title;
    merged.caseId = inner.caseId ?? this.caseId;
    merged.line = (inner.title ?? inner.caseId) ? inner.line : this.line;
    merged.row = inner.row ?? this.row;
    merged.tags = [...this.tags, ...inner.tags];
    merged.data = new Map([...this.data, ...inner.data]);
    merged.rows = inner.rows.length > 0 ? inner.rows : this.rows;
    merged.openings = [...this.openings, ...inner.openings];
    merged.lines = [...this.lines, ...inner.lines];
    merged.numbers = new Map([...this.numbers, ...inner.numbers]);
    merged.asides = [...this.asides, ...inner.asides];
    merged.lacksSteps = this.lacksSteps || inner.lacksSteps;
    merged.fault = inner.fault ?? this.fault;
    return merged;
  }
}

/** Gives each test the shared part. A case id is handed down only to a single test. */
export function withShared(shared: Draft, tests: Draft[]): Draft[] {
  return tests.map((test) => Object.assign(shared.followedBy(test), tests.length > 1 && { caseId: test.caseId }));
}
