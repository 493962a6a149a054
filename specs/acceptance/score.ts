// Scores a zibby executable on a corpus, with no agent.
// Usage: npm run bun -- specs/acceptance/score.ts cases|drift|scripts
//   [--zibby dist/zibby] [--corpus DIR] [--filter TEXT] [--min 0.9]
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { clearProjects, install } from "./score/harness";
import { cases, drift, scripts } from "./score/modes";

const MODES = { cases, drift, scripts };
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    zibby: { type: "string", default: "dist/zibby" },
    corpus: { type: "string", default: import.meta.dir },
    filter: { type: "string", default: "" },
    min: { type: "string", default: "1" },
  },
});
const mode = MODES[positionals[0] as keyof typeof MODES];
if (!mode) throw new Error(`choose one of: ${Object.keys(MODES).join(", ")}`);
if (!(await Bun.file(values.zibby).exists())) {
  console.log(`no executable at ${values.zibby}; "npm run compile" makes dist/zibby`);
  process.exit(1);
}

const corpus = await install(values.corpus);
clearProjects(corpus);
const outcomes = await mode({ zibby: resolve(values.zibby), corpus, filter: values.filter });
for (const { name, kind, detail } of outcomes) if (kind !== "right") console.log(`${kind}: ${name}: ${detail}`);

const counts = Map.groupBy(outcomes, ({ kind }) => kind);
const count = (kind: (typeof outcomes)[number]["kind"]) => counts.get(kind)?.length ?? 0;
console.log(
  `${count("right")} of ${outcomes.length} right; ${count("false pass")} false passes, ${count("harm")} harmful clicks, ` +
    `${count("false failure")} false failures, ${count("undecided")} undecided, ${count("error")} errors`,
);
const safe = count("false pass") + count("harm") === 0;
process.exit(safe && outcomes.length > 0 && count("right") / outcomes.length >= Number(values.min) ? 0 : 1);
