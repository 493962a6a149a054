// Checks on the response to a request.
import type { Step } from "../../../model/step";
import type { Condition } from "../../../model/steps/network";
import { showValue } from "../../../model/value";
import type { Context } from "../context";
import { cued, type Filled, type Form, form } from "../form";
import type { Showing } from "../slots/things";
import { CODE, RETURNS, statusIs } from "./requests";
import { flipped } from "./shared";

function responseHas(
  { responsePart, be, aux }: Filled,
  condition: Condition,
  { not }: Showing = be ?? aux ?? {},
): Step {
  return { kind: "response", ...responsePart, ...condition, not };
}

export const expecting = ({ json, scalar }: Filled, how: Condition["how"]): Condition =>
  json ? { how, value: json, isJson: true } : { how, value: scalar };

const isWhole = ({ responsePart: { field, header } }: Filled): boolean => !field && !header;
const afterRequest =
  (steps: (slots: Filled) => Step | false) =>
  (slots: Filled, { isAfterRequest }: Context): Step | false =>
    Boolean(isAfterRequest) && steps(slots);

const HAS = "[{aux}] (has|have|contain*|include*|list*|return*)";
const IS = "({be} [equal to|exactly]|[{aux}] equal*)";
export const VALUE = "({json}|{scalar})";
const ITEMS = "(item*|entry*|element*|result*|record*|object*)";
const NAMED = "(field|property|key|attribute)";
const ANSWERER = "(it|[the] [api|last] (request|call|response|reply|endpoint)|the (api|server))";

const FORMS = [
  form(
    [],
    [
      `([the] [api|http] [response|response's|reply's]|its) [http] (status [code]|code) ${IS} ${CODE}`,
      `${ANSWERER} ([{aux}] (${RETURNS}|has|have)|(returned|(answered|responded|failed) with)|{be} [(rejected|refused|answered) with]) ${CODE}`,
      `[i|we|the user] [{aux}] (get*|receive*) ${CODE}`,
    ],
    afterRequest(({ statusCode, be, aux }) => statusIs(statusCode, be ?? aux)),
  ),
  form(
    [],
    `${ANSWERER} ([{aux}] succeed*|succeeded|{be} (successful|ok))`,
    afterRequest(({ be, aux }) => statusIs(["2xx"], be ?? aux)),
  ),
  form(
    [],
    `${ANSWERER} ([{aux}] fail*|failed)`,
    afterRequest(({ aux }) => statusIs(["2xx"], flipped(aux))),
  ),
  form(
    [],
    `${ANSWERER} {be} (rejected|refused)`,
    afterRequest(({ be }) => statusIs(["4xx"], be)),
  ),
  form(
    ['The response\'s "customer.name" is "Ann"', 'The response\'s "items[0].done" is not true'],
    `{responsePart} ${IS} ${VALUE}`,
    (slots) => responseHas(slots, expecting(slots, "is")),
  ),
  form('The response\'s "total" is at least 3', "{responsePart} {be} {comparison} {scalar}", (slots) =>
    responseHas(slots, { how: slots.comparison, value: slots.scalar }),
  ),
  form(
    'The response\'s "items" has 3 items',
    [
      `{responsePart} (${HAS}|{be} [a|an] (list|array) (of|with)) [{comparison}] ({number}|{scalar}) ${ITEMS}`,
      "{responsePart} [{aux}] (has|have) [a] length [of] [{comparison}] {scalar}",
    ],
    (slots) =>
      responseHas(slots, {
        how: slots.comparison ?? "exactly",
        value: slots.scalar ?? [String(slots.number)],
        counts: true,
      }),
  ),
  form([], `{responsePart} (${HAS} no ${ITEMS}|{be} an empty (list|array))`, (slots) =>
    responseHas(slots, { how: "exactly", value: ["0"], counts: true }),
  ),
  form('The response\'s "errors" is empty', "{responsePart} {be} empty", (slots) =>
    responseHas(slots, { how: "empty" }),
  ),
  form(
    [],
    "{responsePart} ({be} (present|there)|[{aux}] exist*)",
    (slots) => !isWhole(slots) && responseHas(slots, { how: "exists" }),
  ),
  form(
    [],
    "{responsePart} {be} (missing|absent)",
    (slots) => !isWhole(slots) && responseHas(slots, { how: "exists" }, flipped(slots.be)),
  ),
  form(
    'The response body has a field "id"',
    `{responsePart} ${HAS} [a|an|the] (${NAMED} {text}|{text} ${NAMED})`,
    (slots) => isWhole(slots) && responseHas(slots, { field: slots.text, how: "exists" }),
  ),
  form(
    [],
    `{responsePart} (has|have|contain*|include*) no (${NAMED} {text}|{text} [${NAMED}])`,
    (slots) => isWhole(slots) && responseHas(slots, { field: slots.text, how: "exists" }, { not: true }),
  ),
  form(
    [],
    `{responsePart} ${HAS} [a|an|the] (header {text}|{text} header) [[of|set to|equal to|with [the] value] {scalar}]`,
    (slots) =>
      isWhole(slots) &&
      responseHas(slots, { header: showValue(slots.text), how: slots.scalar ? "is" : "exists", value: slots.scalar }),
  ),
  form(
    [],
    `{responsePart} ${HAS} [a|an|the] [${NAMED}] {text} [${NAMED}] [:|=|of|set to|equal to|with [the] value] ${VALUE}`,
    (slots) => isWhole(slots) && responseHas(slots, { field: slots.text, ...expecting(slots, "is") }),
  ),
  form(
    ['The response body contains {"title": "Beans"}', 'The response\'s "Content-Type" header contains "json"'],
    [`{responsePart} ${HAS} [the text|the json|an item] ${VALUE}`, "{responsePart} [{aux}] match* {json}"],
    (slots) => responseHas(slots, expecting(slots, "contains")),
  ),
  form(
    [],
    `in {responsePart} [,] [the] [${NAMED}] {text} [${NAMED}] ${IS} ${VALUE}`,
    (slots) => isWhole(slots) && responseHas(slots, { field: slots.text, ...expecting(slots, "is") }),
  ),
  form(
    [],
    "{responsePart} (is|(should|must) be) [valid] json",
    (slots) => isWhole(slots) && responseHas(slots, { field: ["$"], how: "exists" }),
  ),
  form([], "{responsePart} [should|must] (has|have|contain*|include*) {sentDetails}", (slots) => {
    const { having = [], ...rest } = slots.sentDetails;
    return isWhole(slots) && Object.keys(rest).length === 0 && having.map((one) => responseHas(slots, one));
  }),
];

export const RESPONSE_CHECKS: Record<string, Form[]> = {
  "The response to a request": cued(
    /\b(response|reply|its?|status|code|body|json|request|call|api|server|endpoint|header|answer|returned|get|receive)s?\b/,
    FORMS,
  ),
};
