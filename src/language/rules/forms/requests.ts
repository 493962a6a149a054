// Requests that a test sends to an API.
import type { Step } from "../../../model/step";
import { parseValue, showValue, type Value } from "../../../model/value";
import { cued, type Filled, type Form, form } from "../form";
import { REASON, type RequestDetails } from "../slots/network";
import type { Showing } from "../slots/things";

/** Most lines of these forms name an address. In a clause's words, a quote is `"`. */
export const ADDRESSED =
  /^(?!(go|open|visit|navigate) (to )?\S+$).*(\/|\{\{|\.json|\b(requests?|calls?|api|endpoint|get|post|put|patch|delete|mock\w*|stub\w*)\b)/;

function objectOf(fields: Value[]): Value {
  return parseValue(`{${fields.map(showValue).join(", ")}}`);
}

function request(head: RequestDetails, details: RequestDetails = {}): Step | false {
  const { fields, isForm, method, address, ...rest } = { ...head, ...details };
  const isTwice = Object.keys(head).some((key) => Reflect.get(head, key) && key in details);
  if (!address || isTwice || (fields && rest.body) || (isForm && !fields && !rest.body)) return false;
  const given = fields ? { as: "json" as const, text: objectOf(fields) } : rest.body;
  const type = rest.headers?.find(({ name }) => /^content-type$/i.test(name));
  const isText = type && !fields && !/json/.test(showValue(type.value)) && given?.as === "json";
  const body = given && { ...given, as: isForm ? "form" : isText ? "text" : given.as };
  return { kind: "request", method: method ?? (body ? "POST" : "GET"), address, ...rest, body } as Step;
}

const requested = ({ verb, method, endpoint, json, requestDetails }: Filled): Step | false =>
  request({ method: verb ?? method, address: endpoint, body: json && { as: "json", text: json } }, requestDetails);

const isOfApi = ({ endpoint }: Filled): boolean => /\bapi\b|\.json\b/i.test(showValue(endpoint));

const SEND = "(send*|make*|issue*|perform*|do*|fire*|execute*|submit*|run*)";
export const CODE = `[a|an|the] [http] [status [code]|code] [of] {statusCode} ${REASON} [status [code]|error|response]`;
export const RETURNS = "((answer*|respond*|reply*|fail*) with|return*|give*|get*)";

export const statusIs = (code: Value, { not }: Showing = {}): Step => ({ kind: "status", code, isOfAction: true, not });

const REQUESTS = cued(ADDRESSED, [
  form(
    [
      "GET /api/notes",
      'POST /api/notes as ann:{{PASSWORD}} with {"title": "Beans"}',
      'PUT /api/notes/1 with the header "X-Team: blue", the token {{TOKEN}} and "title" "Peas"',
      'POST /login with the form {"user": "ann"}',
      "DELETE /api/notes/1 without cookies",
    ],
    ["{verb} [request] [to] {endpoint} [{requestDetails}]", "{verb} {json} {requestDetails}"],
    requested,
  ),
  form(
    'Send a PATCH request to /api/notes/1 with the body {"done": true}',
    [
      `${SEND} [a|an|the] [http|api] ({method} [http|api] [request|call]|request|call) [{endpoint}] [{requestDetails}]`,
      "(call*|hit*) [the] [api] [endpoint] [at|:] {method} {endpoint} [{requestDetails}]",
      "(call*|request*|fetch*|query*|hit*) the (api [endpoint]|endpoint) [at|:] {endpoint} [{requestDetails}]",
      "(call*|request*|fetch*|query*|hit*) the {endpoint} (api [endpoint]|endpoint) [{requestDetails}]",
      "(send*|{method}) {json} {requestDetails}",
    ],
    requested,
  ),
  // "Delete /tmp/a.txt" may be about a file in a list.
  form(
    [],
    "({method}|call*|request*|fetch*|query*) {endpoint} [{requestDetails}]",
    (slots) => isOfApi(slots) && requested(slots),
  ),
  form(
    "GET /api/health returns 200",
    `{verb} {endpoint} [{requestDetails}] [should|must] ${RETURNS} ${CODE}`,
    (slots) => {
      // Of a write, the same words may tell what the page's own request got.
      const step = (slots.verb === "GET" || slots.requestDetails) && requested(slots);
      return step ? [step, statusIs(slots.statusCode)] : false;
    },
  ),
  form([], `{verb} {endpoint} [{requestDetails}] [,] [and] (expect*|expecting) ${CODE}`, (slots) =>
    [requested(slots)].flatMap((step) => (step ? [step, statusIs(slots.statusCode)] : [])),
  ),
]);

const REMEMBERING = form(
  ['Remember the response\'s "customer.name" as WHO', 'Remember the response\'s "Location" header as PLACE'],
  "(<remember>|save*|keep*|extract*|take*) {responsePart} [(as|in|into) [[the] variable] {name}]",
  ({ responsePart, name }) => {
    const as = name ?? /[a-z_]\w*$/i.exec(showValue(responsePart.field ?? []))?.[0];
    return Boolean(as) && { kind: "rememberResponse", ...responsePart, as };
  },
);

export const API_REQUESTS: Record<string, Form[]> = { "Requests to an API": [...REQUESTS, REMEMBERING] };
