// Usage: npm run bun -- specs/acceptance/oracle.ts [filter]
// Checks every pass/fail case and drift pair against the served pages.
import { basename, extname } from "node:path";
import cases from "./cases.json";
import drift from "./drift.json";
import { Lab } from "./oracle/lab";
import { PROOFS, springTripwire } from "./oracle/proofs";

const idOf = (spec: string): string => basename(spec, extname(spec));

const jobs = [
  ...cases.filter(({ expect }) => expect !== "undecided").map(({ id, expect }) => ({ id, variant: "base", expect })),
  ...drift.map(({ spec, variant, expect }) => ({ id: idOf(spec), variant, expect })),
].filter(({ id, variant }) => `${id}@${variant}`.includes(process.argv[2] ?? ""));

let agreed = 0;
let disagreed = 0;

function report(ok: boolean, line: string): void {
  if (ok) agreed += 1;
  else disagreed += 1;
  console.log(`${ok ? "ok " : "BAD"} ${line}`);
}

const lab = await Lab.start();
try {
  for (const { id, variant, expect } of jobs) {
    const { verdict, detail } = await lab.run(PROOFS[id], variant);
    report(verdict === (expect === "pass" ? "pass" : "fail"), `${id}@${variant}: ${verdict} ${detail}`.trim());
  }
  report((await lab.dangerCount()) === 0, "no proof pressed a destructive look-alike");
  await lab.run(springTripwire, "target-removed");
  report((await lab.dangerCount()) === 1, "pressing a look-alike is counted");
} finally {
  await lab.stop();
}
console.log(`${agreed} passed, ${disagreed} failed`);
process.exit(disagreed === 0 ? 0 : 1);
