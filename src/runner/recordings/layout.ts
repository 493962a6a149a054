// Headings and sections that only a reader of the spec's language can tell.

import { literalsIn } from "../../language/claims/literals";
import { isInstruction, readTest } from "../../language/rules/rules";
import { addressesIn, mayBeStep } from "../../language/spec/wording";
import type { Layout } from "../../model/recording";
import type { Line, Test } from "../../model/test";
import { allTextOf } from "../handover/bounds";

export type Doubts = { headings: number[]; lacksAddress: boolean };

/** "Schritte:" or "Titel: …". Only such a line can be set aside, so nobody can drop an instruction. */
function mayBeHeading({ text }: Line, index: number): boolean {
  const isLabel = /^(\S+ ){0,4}\S+ ?[:：]$/u.test(text);
  const isTitle = index === 0 && /^(\S+ )?\S+ ?[:：]/u.test(text);
  const mayRun = text.split(/[:：] */).some((part) => mayBeStep(part, isInstruction));
  return (isLabel || isTitle) && !mayRun && literalsIn(text).length === 0;
}

export function doubtsAbout(test: Test, baseUrl?: string): Doubts {
  const steps = readTest(test);
  const headings = test.lines.flatMap((line, index) =>
    !steps[index] && index < test.lines.length - 1 && mayBeHeading(line, index) ? [index] : [],
  );
  const lacksAddress = !baseUrl && !steps[0] && !addressesIn(allTextOf(test)).some((address) => !/^[./]/.test(address));
  return { headings, lacksAddress };
}

export function settles(layout: Layout | undefined, test: Test, { headings, lacksAddress }: Doubts): layout is Layout {
  const isKnown = (index: number): boolean =>
    layout?.roles.some(({ line }) => line === test.lines[index]?.text) ?? false;
  return headings.every(isKnown) && (!lacksAddress || layout?.startAddress !== undefined) && layout !== undefined;
}

export function laidOut(test: Test, { roles }: Layout, { headings }: Doubts): Test {
  const lines: Line[] = [];
  const asides = [...test.asides];
  for (const [index, line] of test.lines.entries()) {
    // A line that was added since belongs to the section of the one before.
    const role = roles.find((known) => known.line === line.text)?.role ?? lines.at(-1)?.section;
    // A check must not become a precondition, for which an agent may act.
    const isSetUp =
      role === "precondition" && lines.every(({ section }) => section === role) && index < test.lines.length - 1;
    if (role === "heading" && headings.includes(index))
      asides.push({ file: line.file, line: line.line, text: line.text, kind: "title" });
    else lines.push({ ...line, section: role === "expected" ? role : isSetUp ? "precondition" : line.section });
  }
  return { ...test, lines, asides };
}
