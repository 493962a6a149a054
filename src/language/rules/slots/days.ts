// Days that a line counts from today: "tomorrow", "7 days from today", "two weeks ago".
import type { Value } from "../../../model/value";
import { isCapitalised, type Token, wording } from "../tokens";
import { number } from "./values";

const ANCHORS: Record<string, number> = {
  today: 0,
  now: 0,
  "current date": 0,
  "current day": 0,
  tomorrow: 1,
  yesterday: -1,
};
const ANCHOR = `(?:the )?(?<anchor>${Object.keys(ANCHORS).join("|")})(?:'s date)?`;
const SPAN = String.raw`(?:exactly )?(?<count>\S+) (?:calendar )?(?<unit>day|week|fortnight|month|year)s?`;
const WORDINGS = [
  `(?!now$)${ANCHOR}`,
  `${SPAN} (?:from|after|later than|ahead of|(?<back>before|earlier than|prior to)) ${ANCHOR}`,
  `${SPAN} (?:ahead|away|in the future|(?<back>ago|back|in the past))`,
  `in ${SPAN}(?:'? time| from (?:today|now))?`,
  `${ANCHOR} (?:plus |\\+ ?|(?<back>minus |- ?))${SPAN}`,
  `${ANCHOR} ?(?:\\+|(?<back>-)) ?(?<count>\\d+)`,
].map((pattern) => new RegExp(`^(?:(?:the|a) (?:date|day) (?:of |that is )?)?${pattern}$`));

/** The variable for that day. With a capital or in quotes, "Today" is the page's own word. */
export function day(tokens: Token[]): Value | undefined {
  if (tokens.length > 10 || tokens.some(isCapitalised)) return;
  const words = wording(tokens);
  const found = WORDINGS.map((pattern) => pattern.exec(words)).find(Boolean);
  if (!found) return;
  const { anchor = "today", count = "0", unit = "day", back } = found.groups ?? {};
  const times = /^(a|the)$/.test(count) ? 1 : number([{ text: count, word: count }]);
  if (times === undefined || !Number.isInteger(times) || times > 700) return;
  const [steps, start] = [back ? -times : times, ANCHORS[anchor] ?? 0];
  const days = { day: 1, week: 7, fortnight: 14 }[unit];
  if (!days && start !== 0) return;
  const offset = days ? start + steps * days : steps;
  return [{ variable: offset === 0 ? "today" : `today${offset > 0 ? "+" : ""}${offset}${days ? "" : unit[0]}` }];
}
