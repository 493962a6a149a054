import { tokenise, wording } from "./tokens";

/** By what a line seems to be about, the first that fits. `$1` and `$2` are its own quotes. */
const WORDINGS: [about: RegExp, wording: string][] = [
  [/^(?:\S+ )?(do not|never)\b|\bif\b.*\bnot\b/, 'Click "…", or: Verify "…" is shown'],
  [/\bif\b/, 'If "$1" appears, click "$2"'],
  [/^(?:\S+ ){0,3}(logs?|signs?|logged|signed) ?(in|on)\b/, 'Log in as "$1" with password {{PASSWORD}}'],
  [/\b(upload|attach)/, 'Upload "fixtures/file.pdf" to "$2"'],
  [/\bdrag/, 'Drag "$1" to the "$2" column'],
  [/\b(redirect|url\b|taken to)/, 'Verify the URL contains "/path"'],
  [/^(?:\S+ ){0,2}(navigate|go|visit|open)(e?s)?\b/, 'Open /path, or: Click the "$1" link'],
  [/^(?:\S+ ){0,2}(type|enter|fill|input|write|set)s?\b/, 'Type "…" into "…"'],
  [/^(?:\S+ ){0,2}(select|choose|pick)s?\b/, 'Select "$1" from "$2"'],
  [
    /^(?:\S+ ){0,2}(click|tap|press|submit|add|delete|remove|create|save|edit|close|send)s?\b/,
    'Click "…", or: Click "…" in the row for "…"',
  ],
  [/^wait/, 'Wait for "$1" to appear'],
  [/\b(enabled|disabled|checked|selected)\b/, 'Verify the "$1" button is disabled'],
  [/\b(none|never)\b|^[^"]*\b(not|no)\b[^"]*"[^"]*$/, 'Verify "$1" is not shown'],
  [/"[^"]*\b(not|instead)\b[^"]*"/, 'Verify the page shows "$1", but not "$2"'],
  [/\b(\d+|one|two|three|all) \w+s\b/, "Verify the table has … rows"],
  [/\b(not|no|gone|removed|deleted|disappears?|hidden)\b/, 'Verify "$1" is not shown'],
  [/\b(before|after|above|below|sorted|order)\b/, 'Verify "…" comes before "…"'],
  [/^(?:\S+ ){0,2}(tick|untick|uncheck|sort|confirm by)\b/, 'Tick "…", or: Click "…"'],
  [/\b(row|column)\b/, 'Verify the row for "…" shows "…"'],
  [/(?:)/, 'Verify "…" is shown, or: Click "…"'],
];

/** A wording of the same sort that the rules can run. */
export function suggestWording(line: string): string {
  const tokens = tokenise(line);
  const quotes = tokens.filter(({ quote }) => quote).map(({ text }) => text);
  const [, template = ""] = WORDINGS.find(([about]) => about.test(wording(tokens))) ?? [];
  return template.replace(/\$(\d)/g, (_, number) => quotes[number - 1] ?? "…");
}
