// The slots of the forms for requests and mocks. Their details come in any order, so each is a list of small rules.
import type { StepOf } from "../../../model/step";
import { type Body, type Condition, Method, type Part, type Requests } from "../../../model/steps/network";
import { parseValue, showValue, type Value } from "../../../model/value";
import type { Context } from "../context";
import { after, fits, matches } from "../pattern";
import { type Token, toValue, wording, written } from "../tokens";
import { COMPARISONS } from "./bounds";
import { duration, number, stated } from "./values";

const only = (tokens: Token[]): Token | undefined => (tokens.length === 1 ? tokens[0] : undefined);

const method = (tokens: Token[]): Method | undefined => Method.safeParse(only(tokens)?.text.toUpperCase()).data;

/** An address, a path or a pattern of them. */
function endpoint(tokens: Token[]): Value | undefined {
  const text = only(tokens)?.text.replace(/\{\{[^{}]*\}\}/g, "{{}}") ?? "";
  if (/^localhost[:/]\S*$/.test(text)) return parseValue(`http://${written(tokens)}`);
  return /^(https?:\/\/|\/|\*|\{\{|api\/|[\w/-]+\.json\b)\S*$/i.test(text) ? toValue(tokens) : undefined;
}

const json = (tokens: Token[]): Value | undefined =>
  only(tokens)?.quote && /^\s*(\[|\{(?!\{))/.test(written(tokens)) ? toValue(tokens) : undefined;

/** A stated value, a figure, or a word of JSON. */
function scalar(tokens: Token[], context: Context): Value | undefined {
  if (only(tokens)?.quote === "{") return;
  return (
    stated(tokens, context) ??
    (/^(-?\d+(\.\d+)?|true|false|null)$/.test(wording(tokens)) ? [wording(tokens)] : undefined)
  );
}

/** Unquoted, these are parts of a line and no names or values. */
const GRAMMAR =
  /^([,.:;=]|the|an?|and|or|not?|with(out)?|as|to|of|is|my|its?|body|json|payload|status|code|headers?|fields?|text|value|password|token|cookies?|request|response|empty|null|true|false|time)$/;

const word = (tokens: Token[]): Value | undefined =>
  only(tokens) && tokens[0]?.quote !== "{" && !GRAMMAR.test(wording(tokens)) ? toValue(tokens) : undefined;

function pairIn(tokens: Token[], pattern: RegExp): [string, Value] | undefined {
  const [, name, value = ""] = pattern.exec(only(tokens)?.text ?? "") ?? [];
  return name === undefined ? undefined : [name, parseValue(value)];
}

const OWN = {
  method,
  endpoint,
  json,
  scalar,
  word,
  duration,
  number,
  name: word,
  quote: (tokens: Token[]) => (tokens[0]?.quote ? word(tokens) : undefined),
  text: (tokens: Token[], context: Context) => (only(tokens)?.quote === "{" ? undefined : stated(tokens, context)),
  /** Unquoted, a field's name is in lower case, and so no name of something on the page. */
  field: (tokens: Token[]) =>
    tokens[0]?.quote || /^[a-z_$][\w.[\]$-]*$/.test(written(tokens)) ? word(tokens) : undefined,
  /** A value as JSON has it. */
  literal(tokens: Token[], context: Context): Value | undefined {
    const value = scalar(tokens, context);
    if (!value) return json(tokens);
    const escaped = value.map((part) => (typeof part === "string" ? JSON.stringify(part).slice(1, -1) : part));
    return tokens[0]?.quote ? ['"', ...escaped, '"'] : value;
  },
  login: (tokens: Token[]) => pairIn(tokens, /^((?:\{\{[^{}]*\}\}|[^:/{])+):(?!\/\/)(.+)$/s),
  headerLine: (tokens: Token[]) => pairIn(tokens, /^([^:{]+): *(.+)$/s),
  file: (tokens: Token[]) =>
    only(tokens) && /^[^\s{[]\S*\.[a-z]\w{1,4}$/i.test(written(tokens)) ? toValue(tokens) : undefined,
  status: (tokens: Token[]) => (/^\d{3}$/.test(only(tokens)?.text ?? "") ? Number(written(tokens)) : undefined),
};
type Slots = { [Name in keyof typeof OWN]: NonNullable<ReturnType<(typeof OWN)[Name]>> };

/** What some words add to what has been read. It declines by giving nothing, or a field that is already set. */
type Rule<Read> = [pattern: string, read: (slots: Slots, soFar: Read) => Read | undefined | false];

function* readings<Read>(rules: Rule<Read>[], tokens: Token[], soFar: Read, context: Context): Generator<Read> {
  const read = (reader: string, span: Token[]): unknown => OWN[reader as keyof Slots](span, context);
  for (const [pattern, make] of rules)
    for (const slots of matches(pattern, tokens, read)) {
      const found = make(slots as Slots, soFar);
      if (found) yield found;
    }
}

function merged<Read extends object>(soFar: Read, more: Read): Read | undefined {
  const all = { ...soFar } as Record<string, unknown>;
  for (const [key, value] of Object.entries(more)) {
    const old = all[key];
    if (old !== undefined && !Array.isArray(old) && old !== value) return;
    // A value is a list too, but not one of objects with these keys.
    if (Array.isArray(old) && !/^(headers|having|fields)$/.test(key)) return;
    all[key] = Array.isArray(old) ? [...old, ...value] : value;
  }
  return all as Read;
}

const LONGEST_DETAIL = 10;

/** Reads all of the tokens as a run of details. */
function details<Read extends object>(
  rules: Rule<Read>[],
  tokens: Token[],
  context: Context,
  soFar: Read,
): Read | undefined {
  if (tokens.length === 0) return soFar;
  for (const rest of after("[,] [and] [then] [with|using]", tokens))
    for (let end = Math.min(rest.length, LONGEST_DETAIL); end > 0; end--)
      for (const found of readings(rules, rest.slice(0, end), soFar, context)) {
        const next = merged(soFar, found);
        const all = next && details(rules, rest.slice(end), context, next);
        if (all) return all;
      }
}

const A = "[the|a|an]";
const SET_TO = "[:|=|of|as|is|set to|equal to|[with] [the] value]";
const BODY = "[request] (body|payload|data)";
/** Unquoted, a field's name must be announced, or any word before a value could be one. */
const FIELD = `(${A} [json|body|form|query] [field|property|parameter|key] {field:quote}|(with|and|where|whose) ${A} [field] {field}) [field|property|parameter]`;
const HEADER = `${A} [request] (header* {name}|{name} header)`;
const ENDPOINT = `${A} [api] [endpoint|url|path|route] [at] {endpoint} [api] [endpoint|route]`;
const OFTEN: [string, (slots: Slots) => number][] = [
  ["once", () => 1],
  ["twice", () => 2],
  ["{number} time*", ({ number }) => number],
];

export type RequestDetails = Partial<Omit<StepOf<"request">, "kind">> & { fields?: Value[]; isForm?: true };

const header = (name: string, value: Value): RequestDetails => ({ headers: [{ name: name.trim(), value }] });

function headersIn(text: Value): RequestDetails | undefined {
  try {
    const entries = Object.entries(JSON.parse(showValue(text)));
    return { headers: entries.map(([name, value]) => ({ name, value: parseValue(String(value)) })) };
  } catch {
    return undefined;
  }
}

const REQUEST_RULES: Rule<RequestDetails>[] = [
  [`(to|for|on|at|from|against) ${ENDPOINT}`, ({ endpoint }) => ({ address: endpoint })],
  ["[via|by] [the] [method] {method} [method]", ({ method }) => ({ method })],
  ["(via|through|over|from|on) the api", () => ({})],
  [
    "([authenticated|signed in|logged in] as [[the] user]|[the] (credentials|login|[http] basic (auth|authentication|authorization) [as|for])) {login}",
    ({ login: [user, password] }) => ({ login: { user: parseValue(user), password } }),
  ],
  [
    "([authenticated|signed in|logged in] as [[the] user]|[basic (auth|authentication) [as|for]] [the] (user|username)|basic (auth|authentication)|[the] credentials) {name} ([,] [with|and|using] [the] password|:|/|and) {word}",
    ({ name, word }) => ({ login: { user: name, password: word } }),
  ],
  [
    `${A} (bearer [token]|[access|api|auth] token) {word}`,
    ({ word }) => header("Authorization", parseValue(`Bearer ${showValue(word)}`)),
  ],
  [`${A} [request] header* [:] {headerLine}`, ({ headerLine }) => header(...headerLine)],
  [`${A} {headerLine} header`, ({ headerLine }) => header(...headerLine)],
  ["{headerLine}", ({ headerLine }, { headers }) => headers && header(...headerLine)],
  [`${A} headers [:] {json}`, ({ json }) => headersIn(json)],
  [
    `${HEADER} ${SET_TO} (bearer) {word}`,
    ({ name, word }) => header(showValue(name), parseValue(`Bearer ${showValue(word)}`)),
  ],
  [`${HEADER} ${SET_TO} {word}`, ({ name, word }) => header(showValue(name), word)],
  [
    "[my|their|his|her|the] [current] [user's|person's|browser's|page's|browser] (cookies|session [cookie*])|as the (current|signed-in|logged-in) (user|person)",
    () => ({ hasCookies: true }),
  ],
  [
    "(without|no) [my|any|the] (cookies|session|credentials|authentication)|anonymously|as [a|an] (guest|anonymous user)",
    () => ({ hasCookies: false }),
  ],
  [`${A} form [fields|data|body] [:] {json}`, ({ json }) => ({ body: { as: "form", text: json } })],
  [`${A} form [fields|data|body] [:]|as [a] form [data]`, () => ({ isForm: true })],
  [`${A} [following|this] [json] [${BODY}] [of] [:] {json}`, ({ json }) => ({ body: { as: "json", text: json } })],
  [`${A} [plain] text [body] [:] {text}`, ({ text }) => ({ body: { as: "text", text } })],
  [`${A} [following|this] (json [${BODY}]|${BODY}) [of] [:] {text}`, ({ text }) => ({ body: { as: "json", text } })],
  [
    `${FIELD} ${SET_TO} {literal}`,
    ({ field, literal }) => ({ fields: [[`${JSON.stringify(showValue(field))}: `, ...literal]] }),
  ],
];

export type Outcome = Partial<Omit<StepOf<"mock">, "kind">> & { fails?: true };

const REASONS = {
  400: "bad request",
  401: "unauthorized|unauthorised",
  403: "forbidden",
  404: "not found",
  409: "conflict",
  422: "unprocessable (entity|content)",
  429: "too many requests",
  500: "[internal] server error",
  502: "bad gateway",
  503: "service unavailable",
  504: "gateway timeout",
};
export const REASON = `[ok|created|accepted|no content|${Object.values(REASONS).join("|")}]`;
const ANSWER = "answer*|respond*|reply*|return*|returning|give*|send* back|come* back|serve*|finish*|complete*|load*";
const withBody = (as: Body["as"], text: Value): Outcome => ({ body: { as, text } });

const OUTCOME_RULES: Rule<Outcome>[] = [
  ["fail*|[as] failing|error* [out]|[a|an] (error|failure) [response]", () => ({ fails: true })],
  [`[always] (${ANSWER})|instead|every time`, () => ({})],
  [
    `${A} [http] [status [code]|code|error] [of] {status} ${REASON} [status [code]|error|response]`,
    ({ status }) => ({ status }),
  ],
  ...Object.entries(REASONS).map(
    ([status, words]): Rule<Outcome> => [`${A} (${words}) [error|response]`, () => ({ status: Number(status) })],
  ),
  ["succeed*", () => ({ status: 200 })],
  [
    `${A} (network|connection) (error|failure)|[be|get] (aborted|blocked|unreachable)|abort*|break* off`,
    () => ({ unanswered: "failed" }),
  ],
  [`time* out|${A} (timeout|time-out) [error]`, () => ({ unanswered: "timedout" })],
  [`(hang*|stall*|stay* pending) [forever|for ever|indefinitely]|never (${ANSWER})`, () => ({ unanswered: "held" })],
  [
    `(take*|last*|wait*|after|in|[be] (delayed|slow|slower|held) [by|for]|[a] (delay|slow response) of) {duration} [longer|more] [to (${ANSWER})]|[after] [a] {duration} delay|after a delay of {duration}`,
    ({ duration }) => duration > 0 && { delay: duration },
  ],
  [`[be] slow|slowly|[a] slow (response|answer)|take* (long|a long time)`, () => ({ delay: 3_000 })],
  [`${A} [following|this] [json] [response] [body|data|payload] [of] [:] {json}`, ({ json }) => withBody("json", json)],
  [`${A} empty (list|array)`, () => withBody("json", ["[]"])],
  [`${A} [json] (file|fixture) {word}`, ({ word }) => ({ file: word })],
  [
    `[the (contents|content|body|data) (of|from|in)|from] ${A} [file|fixture] {file} [file|fixture]`,
    ({ file }) => ({ file }),
  ],
  [`${A} json [body] [:] {text}`, ({ text }) => withBody("json", text)],
  [`[${A} (text|body) [:]] {text}`, ({ text }) => withBody("text", text)],
  ...OFTEN.map(([words, times]): Rule<Outcome> => [`[only|just] ${words}`, (slots) => ({ times: times(slots) })]),
];

export type SentDetails = Omit<StepOf<"sent">, "kind">;

const having = (condition: Condition): SentDetails => ({ having: [condition] });
const HOLDING = "(containing|including|having|(that|which) (contains|includes|has))";
const IN_BODY = `[in (its|the) (${BODY}|json|query [string])]`;

const SENT_RULES: Rule<SentDetails>[] = [
  [`(to|for) ${ENDPOINT}`, ({ endpoint }) => ({ address: endpoint })],
  ["to the (server|backend|api)|by the (page|browser|app)", () => ({})],
  ["[via|by|as] [the|a] [method] {method} [method]", ({ method }) => ({ method })],
  ...COMPARISONS.flatMap(([bound, how]) =>
    OFTEN.map(
      ([words, times]): Rule<SentDetails> => [
        `(${bound}) ${words}`,
        (slots) => ({ times: { how, number: times(slots) } }),
      ],
    ),
  ),
  ["(since|after|by) the last action|again|this time", () => ({ since: "action" })],
  ["(in|during) the [whole] test|at all|in total|so far", () => ({ since: "start" })],
  [`${A} [request] header* {headerLine}`, ({ headerLine: [header, value] }) => having({ header, how: "is", value })],
  [`${HEADER} ${SET_TO} {scalar}`, ({ name, scalar }) => having({ header: showValue(name), how: "is", value: scalar })],
  [HEADER, ({ name }) => having({ header: showValue(name), how: "exists" })],
  [`exactly ${A} [json] [${BODY}] {json}`, ({ json }) => having({ how: "is", value: json, isJson: true })],
  [
    `${A} [following] [json] [${BODY}] [of|matching|${HOLDING}] [:] {json} ${IN_BODY}`,
    ({ json }) => having({ how: "contains", value: json, isJson: true }),
  ],
  [
    `[${A} [json] ${BODY} (with|where|whose|${HOLDING})|where|whose|${HOLDING}] ${FIELD} ${SET_TO} {scalar} ${IN_BODY}`,
    ({ field, scalar }) => having({ field, how: "is", value: scalar }),
  ],
  [`${FIELD} ${SET_TO} {json}`, ({ field, json }) => having({ field, how: "is", value: json, isJson: true })],
  [`${FIELD} ${HOLDING} {scalar}`, ({ field, scalar }) => having({ field, how: "contains", value: scalar })],
  [
    `${A} ({field} (field|property|parameter)|(field|property|parameter) {field})`,
    ({ field }) => having({ field, how: "exists" }),
  ],
  [`${A} ${BODY} {text}`, ({ text }) => having({ how: "is", value: text })],
  [`[[${A} ${BODY}] ${HOLDING}] [the text] {text} ${IN_BODY}`, ({ text }) => having({ how: "contains", value: text })],
];

const SORT = "[api|http|network|ajax|xhr|fetch|backend]";
const NOUN = "(request*|call*)";

/** "POST requests to /api/notes", "the /api/notes endpoint", "API calls". */
const REQUESTS_RULES: Rule<Requests>[] = [
  [
    `[response* (of|to|for|from) [the]] ${SORT} [{method}] ${SORT} [${NOUN}|response*] [to|for|on|of|from|matching] ${ENDPOINT} [${NOUN}|response*]`,
    ({ method, endpoint }) => ({ method, address: endpoint }),
  ],
  [`${SORT} {method} ${SORT} ${NOUN}`, ({ method }) => ({ method })],
  [`(api|http|network|ajax|xhr|fetch|backend) ${NOUN}`, () => ({})],
];

const RESPONSE = "[the] [last] [api|api's|json|http|server's] (response|reply)";
const RESPONSES = "[the] [last] [api|json|http] (response's|reply's)";

function partRules({ isAfterRequest }: Context): Rule<Part>[] {
  // On a page, "the response" may be something that it shows.
  const whole = isAfterRequest
    ? `(${RESPONSE} [body|json|text]|${RESPONSES} (body|json)|it|[the|its] (body|json)|the answer)`
    : `(${RESPONSE} json|the (api|json) response [body]|the response body)`;
  const owner = `(${RESPONSES}|${RESPONSE}${isAfterRequest ? "|its" : ""})`;
  const NAMED = "(field|property|key|attribute|value|path)";
  const inWhole = `(of|in|from) (${whole}|${RESPONSE})`;
  return [
    [whole, () => ({})],
    [`${owner} ({name} header|header {name})|${HEADER} ${inWhole}`, ({ name }) => ({ header: showValue(name) })],
    [
      `(${RESPONSES} [json]|${RESPONSE} [json|body] ${NAMED}|${RESPONSE} (json|body) [at]) [${NAMED}] {field} [${NAMED}|list|array]`,
      ({ field }) => ({ field }),
    ],
    [
      `${A} [value of] [the] [json] [${NAMED}] {field} [${NAMED}|list|array] ${inWhole}`,
      ({ field }) => isAfterRequest && { field },
    ],
    [
      `(${owner}|the returned|[the] json [${NAMED}]) {field} [${NAMED}|list|array]`,
      ({ field }) => isAfterRequest && { field },
    ],
    [`${HEADER}`, ({ name }) => isAfterRequest && /-|^location$/i.test(showValue(name)) && { header: showValue(name) }],
  ];
}

const first = <Read>(all: Generator<Read>): Read | undefined => all.next().value ?? undefined;

export const NETWORK_READERS = {
  method,
  endpoint,
  json,
  scalar,
  requests: (tokens: Token[], context: Context) => first(readings(REQUESTS_RULES, tokens, {}, context)),
  requestDetails: (tokens: Token[], context: Context) => details(REQUEST_RULES, tokens, context, {}),
  outcome: (tokens: Token[], context: Context) => details(OUTCOME_RULES, tokens, context, {}),
  sentDetails: (tokens: Token[], context: Context) => details(SENT_RULES, tokens, context, {}),
  responsePart: (tokens: Token[], context: Context) =>
    /response|reply/.test(wording(tokens)) || context.isAfterRequest
      ? first(readings(partRules(context), tokens, {}, context))
      : undefined,
  /** A method in capitals, which no other line begins with. */
  verb: (tokens: Token[]) =>
    /^[A-Z]+s?$/.test(written(tokens)) && !tokens[0]?.quote
      ? Method.safeParse(written(tokens).replace(/s$/, "")).data
      : undefined,
  comparison: (tokens: Token[]) => COMPARISONS.find(([words]) => fits(words, tokens))?.[1],
  /** "201", "4xx". */
  statusCode: (tokens: Token[]) =>
    /^[1-5](\d\d|xx)$/i.test(written(tokens)) ? [written(tokens).toLowerCase()] : undefined,
};
