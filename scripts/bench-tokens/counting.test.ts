import { expect, test } from "bun:test";
import { tally } from "./conversation";
import { assertStated } from "./flows";
import { holds } from "./outline";
import { inFewRequests } from "./play-peer";
import { reportOf } from "./report";

const exchange = (name, reply = "") => ({ call: { name, arguments: {} }, reply });

test("every request holds the tools, the prompt and all earlier turns, in bytes", () => {
  const turns = [[exchange("a", "é")], [exchange("b"), exchange("c")]];
  expect(tally({ tools: "1234567", prompt: "abc", turns })).toEqual({
    requests: 3,
    toolList: 7,
    read: 10 + 15 + 21,
    once: 21,
  });
});

test("merged requests end at each look", () => {
  const turns = ["navigate", "find", "click", "click", "snapshot"].map((name) => [exchange(`browser_${name}`)]);
  expect(inFewRequests({ tools: "", prompt: "", turns }).turns.map((turn) => turn.length)).toEqual([2, 3]);
});

test("a check reads its own row, and never the echo of a search", () => {
  const page = '- table:\n  - row:\n    - cell "Ann"\n    - cell "Off"\n  - row:\n    - cell "Bo"';
  expect(holds(page, { row: "Ann", text: "Off" })).toBe(true);
  expect(holds(page, { row: "Bo", text: "Off" })).toBe(false);
  expect(holds(page, { row: "Cy", text: "Off", not: true })).toBe(false);
  expect(holds('No matches found for "Off".', { text: "Off" })).toBe(false);
});

test("a flow cannot use a name that its spec does not state", () => {
  const flow = { name: "a", lines: [[{ does: "click", role: "button", name: "Pay" }]] };
  expect(() => assertStated(flow, "Click Buy")).toThrow('a does not state "Pay".');
});

test("the target must hold in both gated pairs", () => {
  const isMet = (looking, named) => {
    const reads = {
      "zibby, looking first": looking,
      "peer, looking first": 100,
      "zibby, by name": named,
      "peer, by name": 100,
    };
    return reportOf(
      Object.entries(reads).map(([way, read]) => ({ way, read })),
      "peer",
    ).isMet;
  };
  expect([isMet(20, 20), isMet(21, 20), isMet(20, 21)]).toEqual([true, false, false]);
});
