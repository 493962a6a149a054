import { describe, expect, test } from "bun:test";
import { once } from "node:events";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { z } from "zod";
import { slack } from "../../agents/skills/slack/service";
import { Listener } from "./listener";
import { proxy } from "./proxy";
import { serverFor } from "./server";
import { Toolbox } from "./toolbox";

const tool = (name, run) => ({ name, description: name, input: z.object({}), run });

async function direct(toolbox) {
  const [near, far] = InMemoryTransport.createLinkedPair();
  await serverFor(toolbox).connect(far);
  return near;
}

const WAYS = {
  "one connection": direct,
  HTTP(toolbox, stack) {
    const { url, token } = stack.use(new Listener()).open(toolbox);
    const requestInit = { headers: { authorization: `Bearer ${token}` } };
    return new StreamableHTTPClientTransport(new URL(url), { requestInit });
  },
  "a skill's own server": async (toolbox) =>
    direct(new Toolbox((await proxy(await direct(toolbox), new AbortController().signal)).tools)),
};

describe.each(Object.keys(WAYS))("through %s", (way) => {
  test("a cancelled call is told to stop, and the next one runs", async () => {
    await using stack = new AsyncDisposableStack();
    const began = Promise.withResolvers();
    const slow = tool("slow", async (_, signal) => {
      began.resolve(signal);
      await once(signal, "abort");
      return { text: "stopped" };
    });
    const client = new Client({ name: "test", version: "0" });
    await client.connect(await WAYS[way](new Toolbox([slow, tool("quick", async () => ({ text: "ran" }))]), stack));
    stack.defer(() => client.close());

    const cancel = new AbortController();
    const call = client.callTool({ name: "slow" }, undefined, { signal: cancel.signal }).catch(() => {});
    const signal = await began.promise;
    expect(signal.aborted).toBe(false);
    cancel.abort();
    await call;
    expect((await client.callTool({ name: "quick" })).content).toEqual([{ type: "text", text: "ran" }]);
  });
});

test("a call that is cancelled while it waits its turn never runs", async () => {
  const [gate, ran, cancel] = [Promise.withResolvers(), [], new AbortController()];
  const box = new Toolbox([tool("slow", () => gate.promise), tool("buy", async () => ({ text: `${ran.push(1)}` }))]);
  box.call("slow");
  box.call("buy", {}, cancel.signal);
  cancel.abort();
  gate.resolve({ text: "done" });
  await box.drained();
  expect(ran).toEqual([]);
});

test("cancelling the call that goes on waiting stops the work, whose answer nobody then gets", async () => {
  const [gate, cancel, signals] = [Promise.withResolvers(), new AbortController(), []];
  const slow = tool("slow", (_, signal) => signals.push(signal) && gate.promise);
  const box = new Toolbox([slow, tool("quick", async () => ({ text: "ran" }))], { patienceMs: 10 });
  expect((await box.call("slow")).text).toContain("Call again");
  const again = box.call("slow", {}, cancel.signal);
  await new Promise(setImmediate);
  cancel.abort();
  await again;
  expect(signals.map((signal) => signal.aborted)).toEqual([true]);
  gate.resolve({ text: "too late" });
  expect(await box.call("quick")).toEqual({ text: "ran" });
});

test("a message that is cancelled during a rate limit is not sent after it", async () => {
  let requests = 0;
  const cancel = new AbortController();
  using server = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    fetch: () => (requests++ ? new Response("ok") : new Response("", { status: 429 })),
  });
  const tools = slack.tools({ env: { SLACK_WEBHOOK_URL: `${server.url}hook` }, sleep: async () => cancel.abort() });
  await new Toolbox(tools).call("slack_post_message", { text: "Hello" }, cancel.signal);
  expect(requests).toBe(1);
});
