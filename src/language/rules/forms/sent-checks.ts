// Checks on the requests that the page sent.
import type { Step } from "../../../model/step";
import type { Condition } from "../../../model/steps/network";
import type { Context } from "../context";
import { cued, type Filled, type Form, form } from "../form";
import type { SentDetails } from "../slots/network";
import { ADDRESSED, CODE, RETURNS } from "./requests";
import { expecting, VALUE } from "./response-checks";

function sent(...parts: (SentDetails | undefined)[]): Step | false {
  const entries = parts.flatMap((part) => Object.entries(part ?? {}).filter(([, value]) => value !== undefined));
  const all: SentDetails = Object.fromEntries(entries);
  // Said twice, one of the two would be dropped. "Not sent twice" may mean once or never.
  if (entries.length > Object.keys(all).length || (all.not && all.times)) return false;
  return { kind: "sent", ...all };
}

const SENT = "(sent|made|issued|fired|triggered|performed|submitted)";
const SENDS = `(send*|make*|issue*|fire*|trigger*|perform*|${SENT})`;
const SENDER = "(<page>|the (browser|form|client)|it|this|that)";
const FURTHER = "(further|new|other|more|additional|second|extra)";
const REQUESTS_MEANT = "({requests}|request*)";

/** The ways to say how many, with what each adds to the check. */
const HOW_MANY: [string, (slots: Filled) => SentDetails][] = [
  ["[a|an|the|any]", () => ({})],
  ["(no|zero)", () => ({ not: true })],
  [`no ${FURTHER}`, () => ({ not: true, since: "action" })],
  [`(another|(a|any) ${FURTHER})`, () => ({ since: "action" })],
  ["[{comparison}] {number}", ({ comparison = "exactly", number }) => ({ times: { how: comparison, number } })],
  ["[only] a single", () => ({ times: { how: "exactly", number: 1 } })],
];

const SENT_EXAMPLES = [
  ['A POST request to /api/notes was sent with "title" "Beans"', 'The page sends PUT /api/notes/* with {"done": true}'],
  ["No DELETE request to /api/notes/* was sent"],
  ["No further request to /api/notes was sent"],
  [],
  ["Exactly one POST request to /api/orders was sent"],
];

const saying = ({ be, perfect }: Filled): SentDetails => ({ not: (be ?? perfect)?.not });

const SENT_FORMS = cued(ADDRESSED, [
  ...HOW_MANY.map(([many, counted], index) =>
    form(
      SENT_EXAMPLES[index] ?? [],
      [
        `${many} ${REQUESTS_MEANT} [{moreDetails:sentDetails}] ({be}|[{perfect}] been) ${SENT} [{sentDetails}]`,
        `${SENDER} [{perfect}] ${SENDS} ${many} ${REQUESTS_MEANT} [{sentDetails}]`,
        `there {be} ${many} {requests} [{sentDetails}]`,
      ],
      // "A request was sent" may be one for leave, or for friendship.
      (slots) =>
        Boolean(slots.requests ?? slots.sentDetails?.address) &&
        sent(slots.requests, counted(slots), saying(slots), slots.sentDetails, slots.moreDetails),
    ),
  ),
  form(
    [],
    `(a|an) {requests} [{sentDetails}]`,
    (slots) => Boolean(slots.requests.address) && sent(slots.requests, slots.sentDetails),
  ),
  form(
    [],
    `nothing (is|was|has been|(should|must) be) sent {sentDetails}`,
    ({ sentDetails }) => Boolean(sentDetails.address) && sent({ not: true }, sentDetails),
  ),
  form(
    "The POST request to /api/notes returned 201",
    `(a|an|the) {requests} [should|must] (${RETURNS}|returned|got|(answered|responded|failed) with) ${CODE}`,
    ({ requests, statusCode }, { isAfterRequest }) =>
      !isAfterRequest && Boolean(requests.method) && sent(requests, { status: statusCode }),
  ),
  form(
    "/api/search was called twice",
    [
      "[the] {requests} ({be}|[{perfect}] been) (called|requested|hit|fetched) [{sentDetails}]",
      `${SENDER} [{perfect}] (call*|called|request*|requested|fetch*|fetched) [the] {requests} [{sentDetails}]`,
    ],
    (slots) => sent(slots.requests, saying(slots), slots.sentDetails),
  ),
  form([], `[a|an|the] {requests} (is|are|was|were) never (${SENT}|called|requested) [{sentDetails}]`, (slots) =>
    sent(slots.requests, { not: true, since: "start" }, slots.sentDetails),
  ),
  form(
    [],
    `${SENDER} [{perfect}] (post*|posted) {sentDetails}`,
    (slots) => Boolean(slots.sentDetails.address) && sent({ method: "POST" }, saying(slots), slots.sentDetails),
  ),
  form(
    [],
    "[the [body|payload] of] the {requests} [body|payload] [should|must] (has|have|contain*|include*|carry*|had|contained|included) {sentDetails}",
    (slots) => sent(slots.requests, slots.sentDetails),
  ),
]);

/** More of the request that the check before it found. */
function sentAlso({ lastSent }: Context, having: Condition[] | undefined): Step | false {
  if (!lastSent || lastSent.not || !having) return false;
  return { ...lastSent, having: [...(lastSent.having ?? []), ...having] };
}

const ITS = "(its|(the|that) (request's|request))";

const SENT_DETAILS = cued(/\b(its|request|request's|payload)\b/, [
  form(
    [],
    `(${ITS} [json] [body|payload]|the payload) [should|must] (has|have|contain*|include*|had|contained|included) {sentDetails}`,
    ({ sentDetails: { having, ...rest } }, context) => Object.keys(rest).length === 0 && sentAlso(context, having),
  ),
  form([], `(${ITS} [json] (body|payload)|the payload) (is|was|(should|must) be) {json}`, (slots, context) =>
    sentAlso(context, [expecting(slots, "is")]),
  ),
  form([], `${ITS} {text} [field] (is|was|(should|must) be) ${VALUE}`, (slots, context) =>
    sentAlso(context, [{ field: slots.text, ...expecting(slots, "is") }]),
  ),
]);

export const SENT_CHECKS: Record<string, Form[]> = {
  "Requests that the page sent": [...SENT_FORMS, ...SENT_DETAILS],
};
