import { describe, expect, test } from "bun:test";
import { aTurn, graphOf, rejection } from "./testing";

const order = ({ executionLog }) => executionLog.map(({ node }) => node).join("");

/** Nobody leaves until `count` have come, so nodes that do not overlap never finish. */
function rendezvous(count) {
  const all = Promise.withResolvers();
  let come = 0;
  return () => {
    if (++come === count) all.resolve(true);
    return all.promise;
  };
}

describe("overlap", () => {
  const FOUR = "s>a s>b s>c s>d a>j b>j c>j d>j";

  test("four independent nodes are all under way at once, and their join runs once", async () => {
    const meet = rendezvous(4);
    const j = ({ a, b, c, d }) => [a, b, c, d];
    const result = await graphOf({ s: {}, a: meet, b: meet, c: meet, d: meet, j }, FOUR).run();
    expect(result.state.j).toEqual([true, true, true, true]);
    expect(order(result)).toBe("sabcdj");
  });

  test.each([
    [{}, { concurrency: 1 }, 1],
    [{ config: { concurrency: 2 } }, {}, 2],
    [{ config: { concurrency: 2 } }, { concurrency: 3 }, 3],
  ])("no more run than the limit (%j, %j)", async (input, options, limit) => {
    let now = 0;
    let most = 0;
    const work = async () => {
      most = Math.max(most, ++now);
      await aTurn();
      now--;
    };
    await graphOf({ s: {}, a: work, b: work, c: work, d: work, j: {} }, FOUR).run(null, input, options);
    expect(most).toBe(limit);
  });

  test("a limit must be a count", async () => {
    await expect(graphOf({ s: {} }).run(null, {}, { concurrency: 0 })).rejects.toThrow("run() is wrong: concurrency");
  });

  test("a quick branch goes on without a slow one, and the log does not show it", async () => {
    const meet = rendezvous(2);
    const graph = graphOf({ s: {}, a: meet, b: {}, x: {}, y: {}, z: meet }, "s>a a>b s>x x>y y>z");
    expect(order(await graph.run())).toBe("sabxyz");
  });

  test("two loops with labelled routes overlap in every round", async () => {
    const rounds = [rendezvous(2), rendezvous(2), rendezvous(2)];
    const work = async ({ nodeId, state }) => {
      const round = state.get(nodeId) ?? 0;
      await rounds[round]();
      return round + 1;
    };
    const graph = graphOf({ s: {}, a: work, b: work, p: {}, q: {}, j: {} }, "s>a s>b a>p b>q")
      .addConditionalEdges("p", ({ a }) => (a < 3 ? "a" : "j"), { labels: { a: "", j: "" } })
      .addConditionalEdges("q", ({ b }) => (b < 3 ? "b" : "j"), { labels: { b: "", j: "" } });
    expect(order(await graph.run())).toBe("sapapapbqbqbqj");
  });

  test("a node that an earlier branch's route names runs once, even without a label", async () => {
    const graph = graphOf({ s: {}, a: aTurn, b: {}, j: {} }, "s>a s>b b>j").addConditionalEdges("a", () => "j");
    expect(order(await graph.run())).toBe("sabj");
  });

  test("so does one whose name that route computes", async () => {
    const graph = graphOf({ s: {}, a: () => aTurn().then(() => "j"), b: {}, j: {} }, "s>a s>b b>j");
    expect(order(await graph.addConditionalEdges("a", ({ a }) => a ?? "END").run())).toBe("sabj");
  });

  test("a slow side branch of a loop misses no round", async () => {
    const told = [];
    const tell = ({ count }) => aTurn().then(() => told.push(count));
    const graph = graphOf({ count: ({ count = 0 }) => count + 1, tell, more: {} }, "count>tell count>more");
    await graph.addConditionalEdges("more", ({ count }) => (count < 3 ? "count" : "END")).run();
    expect(told).toEqual([1, 2, 3]);
  });

  test.each([1, 4])("inside a loop, an outer join waits for an inner one (limit %i)", async (concurrency) => {
    const graph = graphOf({ s: {}, r: {}, x: {}, y: {}, j: {}, b: {}, k: {} }, "s>r s>b x>j y>j j>k b>k")
      .addConditionalEdges("r", () => "x", { labels: { x: "", y: "" } })
      .addConditionalEdges("k", () => "END", { labels: { s: "" } });
    expect(order(await graph.run(null, {}, { concurrency }))).toBe("srxbjk");
  });
});

describe("state", () => {
  test("a node's keys are from its start, `state` is live, and no append is lost", async () => {
    const [first, second] = [rendezvous(2), rendezvous(2)];
    const work = async (ctx) => {
      await first();
      ctx.state.append("messages", ctx.nodeId);
      await second();
      return [ctx.messages.length, ctx.state.get("messages").length];
    };
    const { state } = await graphOf({ s: {}, a: work, b: work }, "s>a s>b").run();
    expect(state).toMatchObject({ a: [0, 2], b: [0, 2] });
    expect(state.messages.sort()).toEqual(["a", "b"]);
  });

  test("rollback leaves what other nodes wrote", async () => {
    const written = Promise.withResolvers();
    const a = async ({ state }) => {
      state.append("messages", "a");
      state.set("draft", 1);
      await written.promise;
      state.rollback(99);
    };
    const b = ({ state }) => state.append("messages", "b") ?? 7;
    const { state } = await graphOf({ s: {}, a, b, c: () => written.resolve() }, "s>a s>b b>c").run();
    expect(state).toMatchObject({ s: {}, b: 7, messages: ["b"] });
    expect(state).not.toHaveProperty("draft");
  });

  test("where nothing has overlapped, rollback reaches earlier nodes", async () => {
    const { state } = await graphOf({ a: () => 1, b: ({ state }) => state.rollback() }, "a>b").run();
    expect(state).not.toHaveProperty("a");
  });
});

describe("a fault or a stop", () => {
  const fail = (message) => () => Promise.reject(new Error(message));

  test("a sibling finishes undisturbed before the run rejects, and nothing more starts", async () => {
    let ending = null;
    const slow = ({ signal }) => aTurn().then(() => signal.aborted);
    const graph = graphOf(
      { s: {}, a: fail("first"), b: slow, c: () => aTurn().then(fail("second")), next: () => 1 },
      "s>a s>b s>c b>next",
    ).use(Object.assign((_, next) => next(), { afterRun: ({ state }) => (ending = state.getAll()) }));
    expect(await rejection(graph.run())).toMatchObject({ node: "a", message: expect.stringContaining("first") });
    expect(ending).toMatchObject({ b: false, errors: [{ node: "c", error: expect.stringContaining("second") }] });
    expect(ending).not.toHaveProperty("next");
  });

  test("a stop reaches every running node, and waits for each", async () => {
    const stop = new AbortController();
    const meet = rendezvous(2);
    const a = ({ signal }) =>
      meet()
        .then(aTurn)
        .then(() => signal.aborted);
    const b = () => meet().then(() => stop.abort());
    const result = await graphOf({ s: {}, a, b, j: {} }, "s>a s>b a>j b>j").run(null, {}, { signal: stop.signal });
    expect(result).toMatchObject({ stoppedExternally: true, state: { a: true } });
    expect(order(result)).toBe("sab");
  });

  test("timeoutMs limits each attempt of a custom node", async () => {
    const signals = [];
    const execute = ({ signal }) => new Promise(() => signals.push(signal));
    const graph = graphOf({ a: { _isCustomCode: true, execute, timeoutMs: 1, retries: 1 } });
    await expect(graph.run()).rejects.toThrow("2 attempt(s): Node 'a' did not finish within 1 ms");
    expect(signals.map(({ aborted }) => aborted)).toEqual([true, true]);
  });
});
