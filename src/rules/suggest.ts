import { tokenise, wording } from "./tokens";

/** By what a line seems to be about, the first that fits. `$1` and `$2` are its own quotes. */
const WORDINGS: [about: RegExp, wording: string][] = [
  [/\bif\b/, 'If "$1" appears, click "$2"'],
  [/^(?:\S+ ){0,3}(logs?|signs?|logged|signed) ?(in|on)\b/, 'Log in as "$1" with password {{PASSWORD}}'],
  [/\b(upload|attach)/, 'Upload "fixtures/file.pdf" to "$2"'],
  [/\bdrag/, 'Drag "$1" to the "$2" column'],
  [/\b(redirect|url\b|taken to)/, 'Verify the URL contains "/path"'],
  [/^(?:\S+ ){0,2}(navigate|go|visit|open)(e?s)?\b/, 'Open /path, or: Click the "$1" link'],
  [/^(?:\S+ ){0,2}(type|enter|fill|input|write|set)s?\b/, 'Type "$1" into "$2"'],
  [/^(?:\S+ ){0,2}(select|choose|pick)s?\b/, 'Select "$1" from "$2"'],
  [
    /^(?:\S+ ){0,2}(click|tap|press|submit|add|delete|remove|create|save|edit|close|send)s?\b/,
    'Click "$1", or: Click "$1" in the row for "$2"',
  ],
  [/^wait/, 'Wait for "$1" to appear'],
  [/\b(enabled|disabled|checked|selected)\b/, 'Verify the "$1" button is disabled'],
  [/\b(\d+|one|two|three|all) \w+s\b/, "Verify the table has 3 rows"],
  [/\b(not|no|gone|removed|deleted|disappears?|hidden)\b/, 'Verify "$1" is not shown'],
  [/(?:)/, 'Verify "$1" is shown'],
];

/** A wording of the same sort that the rules can run. */
export function suggestWording(line: string): string {
  const tokens = tokenise(line);
  const quotes = tokens.filter(({ quote }) => quote).map(({ text }) => text);
  const [, template = ""] = WORDINGS.find(([about]) => about.test(wording(tokens))) ?? [];
  return template.replace(/\$(\d)/g, (_, number) => quotes[number - 1] ?? "…");
}
