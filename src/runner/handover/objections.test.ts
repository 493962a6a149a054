import { expect, test } from "bun:test";
import { showValue } from "../../model/value";
import { factsOf } from "./deeds";
import { objectionsTo } from "./objections";
import { demandsOfHanded } from "./ruled-demands";

const amount = (how) => ({ kind: "amount", target: { name: ["Total"] }, how, number: ["5"] });

test.each([
  ["more than", "more than", true],
  ["more than", "exactly", false],
  ["fewer than", "exactly", false],
  ["at least", "at most", false],
  ["exactly", "exactly", true],
])("a number that must be %s 5, checked as %s 5, settles its line: %p", (wanted, checked, isSettled) => {
  const line = `Verify the Total is ${wanted} 5`;
  const objections = objectionsTo({
    line,
    demands: demandsOfHanded(amount(wanted), { text: line }),
    deeds: [factsOf(amount(checked), [], showValue)],
    ...{ failures: [], refused: [], textBefore: "", isJudged: false, fill: showValue },
  });
  expect(objections.length === 0).toBe(isSettled);
});
