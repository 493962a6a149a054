// 'Click "Load more" until "The end" is shown': lines that are repeated until a check holds, under a limit.
import { groupsOf } from "../spec/pieces";
import { readLine } from "./sentences";
import { number } from "./slots/values";
import { tokenise } from "./tokens";
import { basesOf } from "./verbs";

/** Without a `body`, the lines below it are. */
export type Until = { body?: string; condition: string; limit?: number };

export const TIMES = String.raw`once(?: more)?|twice(?: more)?|thrice|[\w.-]+ (?:more )?times?(?: more)?`;

const LIMIT =
  /(?<limit>,? \(?(?:but )?(?:for )?(?:at most|up to|no more than|not more than|(?:with )?a (?:maximum|limit) of|max(?:imum|\.)?|giving up after) (?<count>\w+) (?:times?|tries|attempts|clicks|rounds)\)?)/di;
const LEAD = "^(?:(?:when|then|and),? )*(?:I |we |(?:the )?user )?";
const UNTIL = [
  `${LEAD}(?:(?:repeats?|do(?:es)?)(?: this| these steps| the following(?: steps)?)? )?(?:until|till) (?<condition>.+?)(?::\\s*(?<body>.+)?)$`,
  `${LEAD}(?:(?:repeats?|do(?:es)?)(?: this| these steps| the following(?: steps)?)? )?(?:until|till) (?<condition>.+?), (?<body>.+)$`,
  `${LEAD}(?:repeatedly |(?<keeps>(?:keeps?|continues?|repeats?:?)(?: on| to)? ))?(?<body>.+?)(?: repeatedly| again and again| over and over| again)?,? (?:until|till) (?<condition>.+?)\\.?$`,
].map((source) => new RegExp(source, "dis"));

/** The number in "3 times", "twice" or "three". */
export function countIn(words: string): number | undefined {
  const [first = ""] = words.toLowerCase().split(" ");
  const named = ["once", "twice", "thrice"].indexOf(first);
  if (/^-\d/.test(first)) return Number(first);
  return named < 0 ? number(tokenise(first)) : named + 1;
}

export function untilIn(line: string): Until | undefined {
  if (!/\b(?:until|till)\b/i.test(line)) return;
  const { limit: stated, count } = groupsOf(LIMIT, line) ?? {};
  const limit = count ? countIn(count) : undefined;
  const text = stated && limit !== undefined ? line.replace(stated, "") : line;
  const { body, condition, keeps } =
    UNTIL.values()
      .map((pattern) => groupsOf(pattern, text))
      .find(Boolean) ?? {};
  // "Wait until" repeats nothing.
  if (!condition || /\b(?:wait|pause|hold)\w*$/i.test(body ?? "")) return;
  return { body: keeps ? body?.replace(/^\w+ing\b/, asImperative) : body, condition, limit };
}

/** Of the words that "clicking" may come from, the one that the rules know. */
function asImperative(gerund: string): string {
  const reads = (verb: string): boolean =>
    [`${verb} "A"`, `${verb} the page`, `${verb} back`].some((text) => readLine(text));
  return basesOf(gerund.toLowerCase()).find((verb) => verb !== gerund && reads(verb)) ?? gerund;
}
