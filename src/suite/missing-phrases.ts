// `zibby lint --missing`. Its output can be added to a phrases.txt as it is.

import { oneLine } from "../base/screen";
import { counted } from "../base/table";
import type { LintedLine } from "../language/rules/lint";
import { SPEC_EXTENSION } from "../language/spec/files";
import { type MissingPhrase, missingPhrases } from "../language/spec/missing";
import { INLINE } from "../model/test";

const MOST_PLACES = 3;

/** A test file's steps call no phrases. */
export function missingAmong(lines: LintedLine[]): MissingPhrase[] {
  const unread = lines.filter(({ needsAgent, spec }) => needsAgent && (spec === INLINE || SPEC_EXTENSION.test(spec)));
  return missingPhrases(unread.map(({ spec, line, text }) => ({ spec, line, text })));
}

export function describeMissing(missing: MissingPhrase[]): string[] {
  if (missing.length === 0) return ["# The rules can run every line, so no phrase is missing."];
  return missing.flatMap(({ wording, uses }) => {
    const places = uses.slice(0, MOST_PLACES).map(({ spec, line }) => `${spec}:${line}`);
    const more = uses.length > MOST_PLACES ? ", …" : "";
    return [
      `# ${counted(uses.length, "use")}: ${oneLine(places.join(", "))}${more}`,
      `Phrase: ${oneLine(wording)}`,
      "",
    ];
  });
}
