import type { Explorer } from "./explore-map";
import type { Span } from "./map-page";
import { objectionAt } from "./objection-at";
import { textPattern } from "./text-pattern";
import type { Weighed } from "./weigh-fact";

/** Whether a part of a page has a message of some sort, whatever it says. */
export function weighAnyMessage(page: Explorer, scope: Span[], sort = "notice", not = false): Weighed {
  if (scope.length === 0) return objectionAt(page, "The page does not have the place that the line names.", false);
  const fields = page.blocks.filter(({ kinds }) => kinds.includes("entry"));
  const isLabel = (line: Span) => fields.some(({ name }) => name?.includes(page.textOf(line)));
  const prose = page.lines.filter(
    (line) =>
      /\p{L}{2}/u.test(page.textOf(line)) &&
      !page.isIn(line, "entry", "hint", "label", "control", "option") &&
      !isLabel(line),
  );
  const isOfSort = (line: Span) => page.isIn(line, sort) && (sort !== "success" || !page.isIn(line, "error"));
  const own = prose.filter((line) => page.isWithin(line, scope));
  const message = own.find((line) => isOfSort(line) && (not || !page.leftOver.includes(page.textOf(line))));
  if (message) return not ? objectionAt(page, "There is such a message.", true, message) : { evidence: [message] };

  // A form may gather its errors in one place, and name the field in each.
  const [field, other] = fields.filter((one) => page.isWithin(one, scope));
  const name = !other && field?.name?.replace(/\W+$/, "");
  const gathered =
    name && prose.find((line) => isOfSort(line) && textPattern(name, "part", "i").test(page.textOf(line)));
  if (gathered) return objectionAt(page, "A message elsewhere names that field.", false, gathered);

  // Other words are no such message only on a page that is seen to mark those.
  const isNone = !own.some(isOfSort) && (own.length === 0 || prose.some(isOfSort));
  if (not && isNone) return {};
  return objectionAt(page, "Nothing there is marked as such a message.", isNone && !not, own[0]);
}
