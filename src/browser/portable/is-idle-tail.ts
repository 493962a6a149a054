import type { SaidValue } from "./stands-alone";

/** Whether the words after a value are no more than its unit and a remark, up to where the next attribute starts. */
export function isIdleTail(tail: string, { sort, isName, isKnown }: SaidValue): boolean {
  const REMARK = /[([][^()[\]]*[)\]]?/g;
  const ATTRIBUTE =
    /(\p{L}+ed )?((by|via|on|at|in|for|to|with|as|under|since|until) |today|yesterday|just now|an? \w+ ago)|(\p{Lu}[\p{L} ]*)?: /u;
  const RATE = /\/|per |a |(in|ex)(cl\w*|c)?\b|(out )?of \d|[×x] ?\p{Sc}/u;
  const MORE = {
    words: [/(\p{L}+ed )?[×x#\p{Sc}]? ?\d/u],
    date: [/\d/],
    money: [RATE, /\p{Lu}\p{Ll}+ \p{Ll}/u],
    count: [RATE, /\p{Sc}|(?<=\p{L} )\d|\p{Lu}\p{L}+ \d/u],
    figure: [RATE, /\p{Sc}|\d/u],
  };
  // A thing is listed in whatever state it is, as long as it is the thing and is not gone.
  const state = isName ? /\b(deleted|removed|copy)\b/i : /\b(\p{L}{2,}ed|pending|not?)\b/iu;
  if (/^ \(?(in part|partly|partially)\b|^: 0$/i.test(tail)) return false;
  if (sort !== "words" && sort !== "date" && /^ to \p{Sc}?\d/u.test(tail)) return false;
  if (tail.match(REMARK)?.some((remark) => state.test(remark) && !isKnown(remark))) return false;

  const rest = tail.replace(REMARK, "");
  const next = [ATTRIBUTE, ...MORE[sort]].map(({ source }) => source).join("|");
  const own = rest.replace(new RegExp(String.raw`(?<![\p{L}\d])(${next}).*`, "u"), "");
  const [idle = ""] = (sort === "count" ? /^ ?\p{L}+/u : isName ? /^ \p{Ll}+ed$/u : /^/).exec(own) ?? [];
  return !/^['’]s\b|\?/.test(own) && isKnown(state.test(idle) ? own : own.slice(idle.length));
}
