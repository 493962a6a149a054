// What Playwright's BiDi driver leaves undone. All use of its private parts for Firefox is here.
import type { Browser } from "playwright-core";
import { raceDeadline } from "../../base/race-deadline";
import { hideElementLists } from "./hide-element-lists";
import { installInsertText } from "./insert-text";
import { addingRefusals, REFUSALS_CHANNEL, reportFailedRequests } from "./refused-requests";

type Bytes = { type: "string" | "base64"; value: string };
type BidiRequest = {
  request: string;
  bodySize?: number | null;
  headers: { name: string; value: Bytes }[];
  initiatorType: string | null;
};
type Message = {
  id?: number;
  method?: string;
  params?: { request?: BidiRequest; navigation?: string | null; features?: Record<string, unknown>; context?: string };
};
type ServerContext = { prependListener(event: "request", listener: (request: { _postData: unknown }) => void): void };

type Internals = {
  options: { browserProcess: { process: { pid: number } } };
  _browserSession: { send(method: string, params: object): Promise<unknown> };
  _connection: {
    _transport: { send(message: Message): void; onmessage?(message: object): void };
  };
};

const LARGEST_BODY = 20_000_000;
const BODY_MS = 2_000;
const SANDBOX = "__playwright_utility_world__";

/** The object behind one of Playwright's public ones. */
function behind<Inner>(outer: object): Inner {
  return (outer as { _connection: { toImpl(outer: object): Inner } })._connection.toImpl(outer);
}

export function internalsOf(browser: Browser): Internals {
  return behind(browser);
}

export async function mendBidi(browser: Browser): Promise<void> {
  const { _browserSession: session } = internalsOf(browser);
  skipColourScheme(browser);
  reloadAfresh(browser);
  await Promise.all([
    session.send("script.addPreloadScript", { functionDeclaration: String(installInsertText) }),
    session.send("script.addPreloadScript", { functionDeclaration: String(hideElementLists), sandbox: SANDBOX }),
    completeRequests(browser),
    addRefusedRequests(browser),
  ]);
}

/** Playwright asks for the light scheme in every context, by a command that Firefox lacks. A preference gives it. */
function skipColourScheme(browser: Browser): void {
  const transport = internalsOf(browser)._connection._transport;
  const send = transport.send.bind(transport);
  transport.send = (message) => {
    const { id, method, params } = message;
    if (method !== "emulation.setMediaFeaturesOverride" || params?.features?.["prefers-color-scheme"] === "dark")
      return send(message);
    queueMicrotask(() => transport.onmessage?.({ type: "success", id, result: {} }));
  };
}

/** On a plain reload Firefox puts back what fields held, which would pass for a value that the app has saved. */
function reloadAfresh(browser: Browser): void {
  const transport = internalsOf(browser)._connection._transport;
  const send: (message: object) => void = transport.send.bind(transport);
  // A forced reload also goes past caches and service workers, so it is kept for pages that may have fields.
  const expression = 'location.reload(document.querySelector("input, select, textarea, iframe") !== null)';
  transport.send = (message) => {
    if (message.method !== "browsingContext.reload") return send(message);
    const target = { context: message.params?.context };
    send({ id: message.id, method: "script.evaluate", params: { expression, target, awaitPromise: false } });
  };
}

async function addRefusedRequests(browser: Browser): Promise<void> {
  const { _browserSession: session, _connection } = internalsOf(browser);
  const transport = _connection._transport;
  const [deliver, expand] = [transport.onmessage?.bind(transport), addingRefusals()];
  transport.onmessage = (message) => {
    for (const one of expand(message)) deliver?.(one);
  };
  await session.send("script.addPreloadScript", {
    functionDeclaration: String(reportFailedRequests),
    arguments: [{ type: "channel", value: { channel: REFUSALS_CHANNEL } }],
  });
}

/** Firefox names no initiator for a beacon or a stream, and Playwright would take such a request for a navigation. */
function initiatorOf({ headers }: BidiRequest): string {
  const isAside = /^(accept: text\/event-stream|upgrade: websocket|sec-fetch-mode: no-cors)$/i;
  return headers.some(({ name, value }) => isAside.test(`${name}: ${value.value}`)) ? "other" : "fetch";
}

/**
 * Without its body, a GraphQL read looks like a write, and a second write like a poll that nobody need wait for.
 * Firefox gives a body only when asked, so the news of the request, and all that follows it, waits for the answer.
 */
async function completeRequests(browser: Browser): Promise<void> {
  const { _browserSession: session, _connection } = internalsOf(browser);
  const transport = _connection._transport;
  const deliver = transport.onmessage?.bind(transport);
  const questions = new Set<number | undefined>();
  const queue: { message: Message; body?: Promise<Buffer | undefined> }[] = [];
  /** That of the request whose news Playwright is taking in. */
  let current: Buffer | undefined;

  const send = transport.send.bind(transport);
  transport.send = (message) => {
    if (message.method === "network.getData") questions.add(message.id);
    send(message);
  };
  const bodyOf = async (request: string): Promise<Buffer> => {
    const asking = session.send("network.getData", { request, dataType: "request" });
    const { bytes } = (await raceDeadline(asking, BODY_MS)) as { bytes: Bytes };
    return Buffer.from(bytes.value, bytes.type === "base64" ? "base64" : "utf8");
  };
  const drain = async (): Promise<void> => {
    for (let next = queue[0]; next; next = queue[0]) {
      current = await next.body;
      if (transport.onmessage) deliver?.(next.message);
      // Playwright counts on one message in each turn of the event loop.
      await new Promise(setImmediate);
      current = undefined;
      queue.shift();
    }
  };
  transport.onmessage = (message: Message) => {
    const request = message.method === "network.beforeRequestSent" ? message.params?.request : undefined;
    if (request && !message.params?.navigation) request.initiatorType ??= initiatorOf(request);
    const body = request?.bodySize ? bodyOf(request.request).catch(() => undefined) : undefined;
    if (questions.delete(message.id) || (!body && queue.length === 0)) deliver?.(message);
    else if (queue.push({ message, body }) === 1) drain();
  };
  browser.on("context", (context) =>
    behind<ServerContext>(context).prependListener("request", (request) => {
      request._postData ??= current ?? null;
    }),
  );
  await session.send("network.addDataCollector", { dataTypes: ["request"], maxEncodedDataSize: LARGEST_BODY });
}
