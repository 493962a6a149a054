import { expect, test } from "bun:test";
import { WorkflowState } from "./state";

test("starts with the presets and the initial values", () => {
  const state = new WorkflowState({ spec: "a", errors: ["old"] });
  expect(state.getAll()).toEqual({ messages: [], errors: ["old"], artifacts: {}, metadata: {}, spec: "a" });
  expect(state.get("toString")).toBeUndefined();
});

test("values are copied in and out", () => {
  const user = { tags: ["a"] };
  const state = new WorkflowState({ user });
  user.tags.push("in");
  state.get("user").tags.push("out");
  state.getAll().user.tags.push("all");
  expect(state.get("user")).toEqual({ tags: ["a"] });
});

test("rollback undoes whole writes, but not the initial values", () => {
  const state = new WorkflowState({ a: 1 });
  state.append("list", "x");
  state.append("list", "y");
  state.update({ a: 2, b: 3 });
  state.rollback();
  expect(state.getAll()).toMatchObject({ a: 1, list: ["x", "y"] });
  expect(state.get("b")).toBeUndefined();
  state.rollback(9);
  expect(state.getAll()).toEqual(new WorkflowState({ a: 1 }).getAll());
});

test("append needs a list", () => {
  expect(() => new WorkflowState({ a: "text" }).append("a", 1)).toThrow("it is not a list");
});

test.each(["__proto__", "constructor", "prototype"])("refuses the key %s", (key) => {
  expect(() => new WorkflowState().set(key, {})).toThrow("cannot be a state key");
  expect(() => new WorkflowState(JSON.parse(`{"${key}": 1}`))).toThrow("cannot be a state key");
});

test.each([
  [{ when: new Date() }, "found Date at 'when'"],
  [{ deep: { call() {} } }, "found Function at 'call'"],
  [new Map(), "found Map."],
  [{ ratio: Number.NaN }, "found NaN at 'ratio'"],
  [{ big: 1n }, "found BigInt at 'big'"],
  [{ list: [undefined] }, "found undefined at '0'"],
])("refuses what is not JSON (%#)", (value, message) => {
  const state = new WorkflowState();
  expect(() => state.update({ fine: 1, value })).toThrow(`State 'value' is not JSON: ${message}`);
  expect(state.get("fine")).toBeUndefined();
});

test("refuses a cycle, and drops an undefined property", () => {
  const cycle = {};
  cycle.self = cycle;
  expect(() => new WorkflowState({ cycle })).toThrow("State 'cycle' is not JSON");
  expect(new WorkflowState({ a: { b: undefined, c: null } }).get("a")).toStrictEqual({ c: null });
});
