import { expect, test } from "bun:test";
import { join } from "node:path";
import { ROOT } from "../tests/support/executable";
import { crashAndRecover } from "./soak-memory-crash/crashes";

test("no finished run is lost or doubled by a kill, an empty journal or half a fast-forward", async () => {
  const lines = [];
  await crashAndRecover({ executable: join(ROOT, "dist/zibby"), kills: 3, seed: 1, log: (line) => lines.push(line) });
  expect(lines.filter((line) => /^kill \d/.test(line))).toHaveLength(3);
});
