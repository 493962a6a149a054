// The rows of the benchmark and their targets.
import { bareSide, peerSide } from "./peer";
import type { Race } from "./race";
import type { Side, Stage, Workload } from "./stage";
import { watchSide, zibbySide } from "./zibby";

export const ROW_NAMES = ["one", "twenty", "watch", "evidence", "floor", "scale"] as const;
export type RowName = (typeof ROW_NAMES)[number];

/** `suite` is the number of tests in a suite. What is put on `stack` ends with the row. */
type Row = (stage: Stage, suite: number, stack: AsyncDisposableStack) => Promise<Race[]>;

const PEER = "playwright test";

const plain = (tests: number): Workload => ({ tests, capture: "off" });
const counted = (tests: number): string => (tests === 1 ? "1 test" : `${tests} tests`);

async function headToHead(stage: Stage, workload: Workload, atLeast: number): Promise<Race> {
  return {
    title: `${counted(workload.tests)}, video and trace ${workload.capture}`,
    sides: { [PEER]: await peerSide(stage, workload), zibby: await zibbySide(stage, workload) },
    target: { atLeast },
  };
}

async function floor(stage: Stage, tests: number): Promise<Race> {
  return {
    title: `The floor for ${counted(tests)}`,
    sides: { [PEER]: await peerSide(stage, plain(tests)), "bare calls": await bareSide(stage, tests) },
  };
}

export const ROWS: Record<RowName, Row> = {
  one: async (stage) => [await headToHead(stage, plain(1), 1.8)],
  twenty: async (stage, suite) => [await headToHead(stage, plain(suite), 1.1)],
  watch: async (stage, _, stack) => [
    {
      title: "A re-run under --watch, against a whole run",
      sides: { [PEER]: await peerSide(stage, plain(1)), "zibby --watch": await watchSide(stage, stack) },
      target: { atLeast: 2.5 },
    },
  ],
  evidence: async (stage) => [await headToHead(stage, { tests: 1, capture: "on" }, 1)],
  floor: async (stage, suite) => [await floor(stage, 1), await floor(stage, suite)],
  scale: async (stage, suite) => {
    const sides: Record<string, Side> = {};
    for (const tests of [10 * suite, suite])
      sides[`zibby, ${counted(tests)}`] = await zibbySide(stage, plain(tests), { withMemory: true });
    return [{ title: `${counted(10 * suite)} against ${suite}`, sides, target: { atMost: 10.5 } }];
  },
};
