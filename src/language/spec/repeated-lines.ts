// Which lines a line such as "Repeat 3 times:" or "Repeat steps 2-4" is about.
import { ZibbyError } from "../../base/errors";
import type { Test } from "../../model/test";
import type { Written } from "./library";
import { type Counted, isEnd } from "./repeats";

/** It need stop only its own test. */
export class UnclearRepeat extends ZibbyError {
  readonly fault: NonNullable<Test["fault"]>;

  constructor({ file, line }: Written, hint: string) {
    const reason = "it is not clear which lines this repeats.";
    super(`${file}:${line}: ${reason}`, hint);
    this.fault = { file, line, reason, hint };
  }
}

/** Takes the lines that a header such as "Repeat 3 times:" is about from the start of `below`. */
export function takeBlock(header: Written, below: Written[], taken?: number): Written[] {
  const outside = below.findIndex(({ depth = 0 }) => depth <= (header.depth ?? 0));
  const nested = outside < 0 ? below.length : outside;
  const end = below.findIndex(({ text }) => isEnd(text));
  const length = taken ?? (nested || end);
  if (length < 1 || length > below.length)
    throw new UnclearRepeat(header, 'Indent them below it, or put "End repeat" after them.');
  const block = below.splice(0, length);
  if (isEnd(below[0]?.text ?? "")) below.shift();
  return block;
}

/** A step comes with the expected results below it. */
export function stepsAbove(
  line: Written,
  above: Written[],
  { last, from, to }: NonNullable<Counted["above"]>,
): Written[] {
  const starts = [...above.entries()].flatMap(([at, { section }]) => (section === "expected" ? [] : at));
  const numbered = (wanted?: number): number =>
    above.findLastIndex((one, at) => starts.includes(at) && one.number === wanted);
  const [start = -1, final] =
    from === undefined ? [last ? starts.at(-last) : -1, above.length] : [numbered(from), numbered(to)];
  if (start < 0 || final < start)
    throw new UnclearRepeat(line, "Name steps above it, as in: Repeat steps 2-4, or: Repeat the last 2 steps 3 times");
  const end = starts.find((at) => at > final && (above[at]?.depth ?? 0) <= (above[final]?.depth ?? 0));
  return above.slice(start, end);
}
