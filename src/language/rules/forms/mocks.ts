// Mocks of the app's requests, and of the network.
import type { Step } from "../../../model/step";
import type { Context } from "../context";
import { cued, type Filled, type Form, form } from "../form";
import type { Outcome } from "../slots/network";
import { ADDRESSED } from "./requests";

function mock({ requests, times }: Pick<Filled, "requests"> & { times?: number }, outcome: Outcome): Step | false {
  const { fails, ...effects } = { times, ...outcome };
  const { status, body, file, unanswered, delay } = effects;
  const isAnswered = Boolean(status ?? body ?? file);
  if ((fails && status && status < 400) || (unanswered && isAnswered) || (body && file)) return false;
  if (!(fails || isAnswered || unanswered || delay)) return false;
  return { kind: "mock", ...requests, ...effects, ...(fails && !unanswered && { status: status ?? 500 }) };
}

/** Each way to name the requests: all of them, or only the next. */
function mocking(
  examples: string[],
  patterns: string[],
  outcomeOf: (slots: Filled, context: Context) => Outcome | false,
): Form[] {
  const made = (times?: number) => (slots: Filled, context: Context) => {
    const outcome = outcomeOf(slots, context);
    return outcome && mock({ requests: slots.requests, times }, outcome);
  };
  const naming = (which: string): string[] =>
    patterns.map((pattern) => pattern.replace("{requests}", `${which} {requests}`));
  return [
    form(examples, naming("[all [the]|any|every|each|the|a|an]"), made()),
    form([], naming("the (next|first)"), made(1)),
  ];
}

const MOCK = "(mock*|stub*|fake*|intercept*|simulate*)";
const MOCKS = "(mock*|stub*|interception*|(network|api|request) (mock*|stub*))";
const NETWORK = "[the|my] (network [connection]|internet [connection]|connection)";

const MOCKING = [
  ...cued(ADDRESSED, [
    ...mocking(
      [
        "Make POST /api/notes fail with 500",
        "Make POST requests to /api/notes take 3 seconds",
        'Make GET /api/notes answer with [{"title": "Beans"}]',
        'Mock /api/notes/* with the file "note.json"',
        "Make /api/notes fail with a network error once",
        "Make /api/notes never answer",
      ],
      [
        "(make*|let*|have|force*|cause*) {requests} [to] {outcome}",
        `${MOCK} {requests} [to|so [that] (it|they)|[,] and (make* (it|them))] {outcome}`,
        "(assume*|suppose*|pretend*|simulate*) [that] {requests} {outcome}",
        "(answer*|(respond*|reply*) to|fulfil*|fulfill*) {requests} {outcome}",
        "{requests} (is|are) (mocked|stubbed|made|set up) [to] {outcome}",
        `(${MOCK}|force*|inject*|return*|serve*|respond*) {outcome} (for|on|from|to|of) {requests}`,
        `make* the (server|backend|api) {outcome} (for|on|to) {requests}`,
      ],
      ({ outcome }) => outcome,
    ),
    // Anywhere else than after "Given", these words are a check.
    ...mocking(
      [],
      [
        "[that] {requests} [will] {outcome}",
        "[that] the (server|backend|api) (answer*|(respond*|reply*) to) {requests} {outcome}",
      ],
      ({ outcome }, { keyword }) => keyword === "given" && outcome,
    ),
    ...mocking([], ["fail* {requests} [{outcome}]"], ({ outcome }) => ({ ...outcome, fails: true })),
    ...mocking(["Block requests to /api/ads"], ["(block*|abort*) {requests}"], () => ({ unanswered: "failed" })),
    ...mocking(
      ["Delay /api/notes by 2 seconds"],
      ["(delay*|slow* [down]|hold* [back]) {requests} [down] (by|for|to) {duration}"],
      ({ duration }) => duration > 0 && { delay: duration },
    ),
    form(
      ["Stop mocking", "Stop mocking POST /api/notes"],
      [
        "stop* (mocking|stubbing|intercepting) [all [the]|the] [{requests}|requests|network|api|everything]",
        "stop* (blocking|delaying|failing|holding) [all [the]|the] {requests}",
        `(remove*|clear*|reset*|stop*|disable*|drop*|turn* off) [all [the]|the] ${MOCKS} [(for|of|on|from) [the] {requests}]`,
        "(unmock*|unblock*) [the] {requests}",
        "(let*|make*) [the] {requests} (work*|go* through|succeed*) (again|normally)",
      ],
      ({ requests }) => ({ kind: "stopMocking", ...requests }),
    ),
  ]),
  ...cued(/offline|online|network|internet|connection|reconnect/, [
    form(
      "Go offline",
      [
        "[the (browser|network|connection|device)] go* offline",
        "switch* to offline [mode]",
        "(take*|put*|set*|switch*|turn*|make*) the (browser|network|connection|device) [to|go] offline [mode]",
        `(disconnect* [from]|cut* [off]|lose*|drop*|kill*|disable*|(turn*|switch*) off) ${NETWORK}`,
        "(simulate*|emulate*) ([being|going] offline [mode]|[a|an] (network (outage|loss)|offline (network|connection|state)|(lost|dropped) connection))",
        "the (network|internet) [connection] (go* down|drop*)",
      ],
      () => ({ kind: "connection", isOffline: true }),
    ),
    form(
      "Go back online",
      [
        "[the (browser|network|connection|device)] (go*|come*|get*) [back] online [again]",
        "(take*|put*|set*|switch*|turn*|bring*) the (browser|network|connection|device) [back] [to] online [again]",
        `(reconnect* [to]|restore*|regain*|enable*|re-enable*|(turn*|switch*) [back] on) ${NETWORK} [again]`,
        "the (network|internet) [connection] come* back",
      ],
      () => ({ kind: "connection", isOffline: false }),
    ),
  ]),
];

export const MOCK_ACTIONS: Record<string, Form[]> = { Mocks: MOCKING };
