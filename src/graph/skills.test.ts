import { expect, test } from "bun:test";
import { z } from "zod";
import { answering, graphOf, rejection } from "./testing";

const using = (...skills) => ({ prompt: "Work.", outputSchema: z.string(), skills });
const registry = (skills) => new Map(Object.entries(skills));

test("a node's skills are in its request, and their fragments in its prompt", async () => {
  const { requests, invokeAgent } = answering("ok");
  const skills = registry({ a: { promptFragment: "Use {{a}}." }, b: { promptFragment: () => "Use b." }, c: {} });
  await graphOf({ x: using("b", "c", "a", "b"), y: using() }, "x>y").run(null, {}, { invokeAgent, skills });
  expect(requests).toMatchObject([
    { skills: ["b", "c", "a"], prompt: "Work.\n\nUse b.\n\nUse {{a}}." },
    { skills: [], prompt: "Work." },
  ]);
});

test("middleware is loaded once a run, and wraps only its nodes, inside the graph's and the run's", async () => {
  const calls = [];
  const named = (label) => async (node, next) => {
    calls.push(`${label}:${node}`);
    return next();
  };
  const skill = (label) => ({
    async middleware() {
      calls.push(`load:${label}`);
      return Object.assign(named(label), { afterRun: ({ outcome }) => calls.push(`${outcome}:${label}`) });
    },
  });
  const skills = registry({ a: skill("a"), b: skill("b"), unused: skill("unused"), off: { middleware: () => null } });
  const nodes = { x: using("a", "b"), y: using("off"), z: using("a") };
  const graph = graphOf(nodes, "x>y y>z", { skills, invokeAgent: () => "ok" }).use(named("graph"));
  const expected = "load:a load:b run:x graph:x a:x b:x run:y graph:y run:z graph:z a:z finished:a finished:b".split(
    " ",
  );
  await graph.run(null, {}, { middleware: [named("run")] });
  await graph.run(null, {}, { middleware: [named("run")] });
  expect(calls).toEqual([...expected, ...expected]);
});

test.each([
  [{ other: {} }, "Node 'y' uses the unknown skill 'a'."],
  [
    { a: { middleware: () => Promise.reject(new Error("no db")) } },
    "The middleware of skill 'a' failed to load: no db",
  ],
  [{ a: { middleware() {} } }, "The middleware of skill 'a' failed to load: it gave no function."],
])("a wrong skill is refused before any node runs (%#)", async (skills, message) => {
  const { requests, invokeAgent } = answering("ok");
  const graph = graphOf({ x: using(), y: using("a") }, "x>y", { invokeAgent, skills: registry(skills) });
  expect((await rejection(graph.run())).message).toBe(message);
  expect(requests).toEqual([]);
});
