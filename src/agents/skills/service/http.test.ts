import { afterEach, beforeEach, describe, expect, test } from "bun:test";
import { z } from "zod";
import { type StandIn, standIn } from "../../../../tests/support/services";
import { Http } from "./http";

const POST = { method: "POST", json: { a: 1 } };
const UNCERTAIN = { hint: expect.stringContaining("may have been carried out") };
let server: StandIn;
let waits: number[];

function httpOf(timing, base = server.url) {
  const refusal = ({ ok, status }) => (ok ? undefined : { reason: `HTTP ${status}` });
  const sleep = async (ms) => waits.push(ms);
  return new Http({ name: "Shop", base, headers: { authorization: "token" }, refusal }, { sleep, ...timing });
}
const status = (status, headers) => () => new Response("", { status, headers });
const limited = (after) => status(429, { "retry-after": after });
const never = () => new Promise(() => {});
const stalled = () => new Response(new ReadableStream({ start: (stream) => stream.enqueue("{") }));
const lines = () => server.seen.map(({ line }) => line);

beforeEach(() => {
  server = standIn(() => Response.json({ done: true }));
  waits = [];
});
afterEach(() => server[Symbol.asyncDispose]());

describe("a rate limit", () => {
  test.each([
    ["2", 2_000],
    ["0", 0],
    ["Thu, 01 Jan 2015 00:00:00 GMT", 0],
    ["soon", 1_000],
  ])("with Retry-After: %s is waited out", async (after, wait) => {
    server.once(/a/, limited(after));
    expect((await httpOf().send("/a", POST)).json).toEqual({ done: true });
    expect([waits, server.seen[1].body]).toEqual([[wait], '{"a":1}']);
  });

  test("that lasts is given up on", async () => {
    server.once(/a/, limited("1"), limited("1"), limited("5"), limited("3600"));
    await expect(httpOf().send("/a")).rejects.toMatchObject({ hint: "It was not carried out. Try again in 5 s." });
    await expect(httpOf().send("/a")).rejects.toMatchObject({ hint: expect.stringContaining("3600 s") });
    expect(waits).toEqual([1_000, 1_000]);
  });

  test("is no longer waited for once the signal comes", async () => {
    const controller = new AbortController();
    server.once(/a/, () => {
      setTimeout(() => controller.abort(), 20);
      return limited("59")();
    });
    await expect(httpOf({ sleep: undefined, signal: controller.signal }).send("/a")).rejects.toThrow(/abort/i);
    expect(lines()).toHaveLength(1);
  });
});

describe.each([
  ["a server's fault", status(503), "HTTP 503", {}],
  ["no answer", never, "no answer in 0.1 s", { timeoutMs: 100 }],
  ["an answer that never ends", stalled, "no answer in 0.1 s", { timeoutMs: 100 }],
])("after %s", (_, fault, words, timing) => {
  test("a read is tried three times", async () => {
    server.once(/a/, fault, fault, fault);
    await expect(httpOf(timing).send("/a")).rejects.toThrow(`Shop failed to answer GET /a (${words}).`);
    expect(waits).toEqual([1_000, 2_000]);
  });

  test("a write is not repeated", async () => {
    server.once(/a/, fault);
    await expect(httpOf(timing).send("/a", POST)).rejects.toMatchObject(UNCERTAIN);
    expect(waits).toEqual([]);
  });
});

test.each(["POST", "PUT"])("a %s is sent once, though the connection of an earlier read is dropped", async (method) => {
  let writes = 0;
  const data = (socket, bytes) => {
    if (bytes.toString().startsWith("GET")) return void socket.write("HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n");
    if (bytes.toString().startsWith(method)) writes++;
    socket.end();
  };
  using listener = Bun.listen({ hostname: "127.0.0.1", port: 0, socket: { data } });
  const http = httpOf({}, `http://127.0.0.1:${listener.port}`);
  await http.send("/a");
  await expect(http.send("/a", { ...POST, method })).rejects.toMatchObject(UNCERTAIN);
  expect(writes).toBe(1);
});

describe("a redirect", () => {
  test("within the origin is followed, for a write only if it was not acted on", async () => {
    server.once(/old/, ...[301, 307, 302].map((code) => status(code, { location: "/new" })));
    await httpOf().send("/old");
    await httpOf().send("/old", POST);
    await expect(httpOf().send("/old", POST)).rejects.toMatchObject(UNCERTAIN);
    expect(lines()).toEqual(["GET /old", "GET /new", "POST /old", "POST /new", "POST /old"]);
  });

  test.each([
    [302, {}],
    [307, POST],
  ])("by %d to another origin is not followed", async (code, call) => {
    await using other = standIn();
    server.once(/a/, status(code, { location: `${other.url}/a` }));
    await expect(httpOf().send("/a", call)).rejects.toThrow("Nothing was sent there");
    expect(other.seen).toEqual([]);
  });

  test("in a circle ends", async () => {
    await using circle = standIn(status(302, { location: "/a" }));
    await expect(httpOf({}, circle.url).send("/a")).rejects.toThrow("too many redirects");
  });
});

test("an answer of another shape is named, and after a write says that it may be done", async () => {
  const schema = z.object({ id: z.number() });
  await expect(httpOf().json(schema, "/a")).rejects.toThrow("The answer from Shop cannot be read: id:");
  server.once(/a/, new Response("<html>Sign in</html>"));
  await expect(httpOf().json(schema, "/a", POST)).rejects.toMatchObject({
    ...UNCERTAIN,
    message: expect.stringContaining("not JSON"),
  });
});
