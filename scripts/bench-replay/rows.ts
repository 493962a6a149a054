// The rows of the benchmark and their targets.

import type { Race } from "../bench/race";
import type { Side } from "../bench/timed";
import { peerSide } from "./peer";
import type { Setup } from "./setup";
import { serveTable, TABLE_SPEC } from "./table";
import { checkoutSpec, record, replaySide, watchSide } from "./zibby";

export const ROW_NAMES = ["one", "twenty", "table", "long-table", "memory"] as const;
export type RowName = (typeof ROW_NAMES)[number];

/** A row's races share their rounds. `suite` is the number of tests in a suite. What is put on `stack` ends with the row. */
type Row = { rounds: number; races(setup: Setup, suite: number, stack: AsyncDisposableStack): Promise<Race[]> };

const PEER = "playwright test";
const ROWS_OF_TABLE = 5_000;

const against = (peer: Side, title: string, zibby: Side, atLeast: number): Race => ({
  title,
  sides: { [PEER]: peer, zibby },
  target: { atLeast },
});

export const ROWS: Record<RowName, Row> = {
  one: {
    rounds: 5,
    async races(setup, _, stack) {
      const [peer, project] = [await peerSide(setup, "checkout", 1), await record(setup, 1)];
      return [
        against(peer, "One test, no video or trace", replaySide(project, "off"), 3),
        against(peer, "A re-run under --watch, against a whole run", await watchSide(await record(setup, 1), stack), 6),
      ];
    },
  },
  twenty: {
    rounds: 2,
    async races(setup, suite) {
      const [peer, project] = [await peerSide(setup, "checkout", suite), await record(setup, suite)];
      return [
        against(peer, `${suite} tests, no video or trace`, replaySide(project, "off"), 1.8),
        against(peer, `${suite} tests, zibby with its default evidence`, replaySide(project, "default"), 1.3),
      ];
    },
  },
  table: {
    rounds: 3,
    async races(setup, _, stack) {
      const own = { ...setup, base: stack.use(serveTable(ROWS_OF_TABLE)).base };
      const [peer, project] = [await peerSide(own, "table", 1), await record(own, 1, TABLE_SPEC)];
      return [against(peer, "One test on a table of 5,000 rows", replaySide(project, "off"), 1.5)];
    },
  },
  "long-table": {
    rounds: 1,
    async races(setup, _, stack) {
      const table = stack.use(serveTable(ROWS_OF_TABLE));
      const replay = replaySide(await record({ ...setup, base: table.base }, 1, TABLE_SPEC), "off");
      const withRows = (rows: number): Side => {
        return () => {
          table.rows = rows;
          return replay();
        };
      };
      const sides = { "50,000 rows": withRows(10 * ROWS_OF_TABLE), "5,000 rows": withRows(ROWS_OF_TABLE) };
      return [{ title: "A table of 50,000 rows against one of 5,000", sides, target: { atMost: 12 } }];
    },
  },
  memory: {
    rounds: 1,
    async races(setup, suite) {
      // The checkout's first lines, since two hundred whole ones would take most of the benchmark's time.
      const signIn = (await checkoutSpec(setup)).replace(/^4\. .*/ms, '4. Verify "Desk Lamp" is shown\n');
      const project = await record(setup, 1, signIn);
      const sideOf = (repeat: number): [string, Side] => [`${repeat} tests`, replaySide(project, "off", repeat)];
      const sides = Object.fromEntries([10 * suite, suite].map(sideOf));
      return [
        {
          title: `Peak memory for ${10 * suite} tests against ${suite}`,
          sides,
          by: "peakMb",
          target: { atMost: 1.25 },
        },
      ];
    },
  },
};
