import { Line } from "../../model/test";

import { maskQuotes } from "./text";

export type Marked = { kind: "text" | "bullet" | "numbered"; number?: number; text: string };

type Numbering = { series: string; number: number; text: string; isCertain: boolean };

const BULLET = /^(?:[-*+–—]\s+|[•◦▪‣●○■·☐☑☒]\s*)?(?:[✅✔✓]\ufe0f?\s+(?!pass(?:ed)?\b))?(?:\[[ xX]?\]\s+)?/iu;
const CERTAIN =
  /^(?:step\s*#?(?:\d+\.)*(\d+)(?:\s*[:.)]\s*|\s+[-–—]\s+|\s+(?=\p{L}))|[([]?(?:\d+\.)*(\d{1,4})[a-z]?(?:\.?[)\]]\s*| ?\\?\.(?:\s+|(?=\p{L}{2}|["“]))|、))(?=\S)/iu;
// These may equally be a value: "1.5 kg", "404: Not found", "2 Items", "A. Smith".
const DOTTED = /^((?:\d+\.)+)(\d+)\s+(?=\S)/;
const LOOSE = /^#?(\d{1,3})(?:\s*[:\-–—]\s+|\t\s*|\s+(?=[\p{Lu}"“]))(?=\S)/u;
const LETTER = /^\(?([a-z]|[ivx]{2,5})[.)]\s+(?=\S)/i;
const ROMAN = "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx".split(" ");

function numberingsOf(text: string): Numbering[] {
  const after = (match: RegExpExecArray): string => text.slice(match[0].length);
  const certain = CERTAIN.exec(text);
  if (certain) return [{ series: "", number: Number(certain[1] ?? certain[2]), text: after(certain), isCertain: true }];
  const dotted = DOTTED.exec(text);
  if (dotted) {
    const isCertain = dotted[2] === "1" && /^\p{Lu}\p{Ll}/u.test(after(dotted));
    return [{ series: dotted[1] ?? "", number: Number(dotted[2]), text: after(dotted), isCertain }];
  }
  const loose = LOOSE.exec(text);
  if (loose) return [{ series: "loose", number: Number(loose[1]), text: after(loose), isCertain: false }];
  const letter = LETTER.exec(text);
  if (!letter?.[1]) return [];
  const name = letter[1].toLowerCase();
  const common = { text: after(letter), isCertain: name === letter[1] };
  return [
    { ...common, series: "letter", number: name.length === 1 ? name.charCodeAt(0) - 96 : 0 },
    { ...common, series: "roman", number: ROMAN.indexOf(name) + 1 },
  ].filter(({ number }) => number > 0);
}

/** Strips list markers. One that could be a value counts only as part of a series that starts at 1. */
export function stripMarkers(lines: string[]): Marked[] {
  const parsed = lines.map((line) => {
    const text = line.replace(BULLET, "");
    const isBullet = text !== line;
    return { text, isBullet, numberings: numberingsOf(text).filter(({ isCertain }) => isCertain || !isBullet) };
  });
  const seen = new Set(parsed.flatMap(({ numberings }) => numberings.map((each) => `${each.series} ${each.number}`)));
  const isInSeries = ({ series, number }: Numbering): boolean =>
    [1, 2, Math.max(1, number - 1)].every((other) => seen.has(`${series} ${other}`));
  return parsed.map(({ text, isBullet, numberings }) => {
    const numbering = numberings.find((each) => each.isCertain || isInSeries(each));
    if (!numbering) return { kind: isBullet ? "bullet" : "text", text };
    return { kind: "numbered", number: numbering.number, text: numbering.text.replace(BULLET, "") };
  });
}

/** Splits "1. Open the shop 2. Click Cart", a list that has lost its line breaks. */
export function splitRunOnList(text: string): string[] {
  const starts: number[] = [];
  for (const match of maskQuotes(text).matchAll(/(?<=^|\s)(\d+)[.)](?:\s+(?=\S)|(?=\p{Lu}\p{Ll}))/gu)) {
    if (Number(match[1]) === starts.length + 1) starts.push(match.index);
  }
  return starts[0] === 0
    ? starts.map((start, index) =>
        text
          .slice(start, starts[index + 1])
          .trim()
          .replace(/[;,]$/, ""),
      )
    : [text];
}

/** Given, When and Then outside a feature file. They go only where the lines are clearly written that way. */
export function stripKeywords<T extends Pick<Line, "text" | "keyword">>(lines: T[]): T[] {
  const keyword = /^(?:\*\*)?(Given|When|Then|And|But)(?:\*\*)?:?\s+/i;
  const keywords = lines.map(({ text }) => keyword.exec(text)?.[1]?.toLowerCase());
  if (!keywords.includes("given") && !(keywords.includes("when") && keywords.includes("then"))) return lines;
  let latest: Line["keyword"];
  return lines.map((line, index) => {
    if (keywords[index] !== "and" && keywords[index] !== "but")
      latest = Line.shape.keyword.safeParse(keywords[index]).data;
    return { ...line, text: line.text.replace(keyword, ""), keyword: latest };
  });
}
