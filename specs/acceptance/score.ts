// Scores a zibby executable on a corpus, with no agent.
// Usage: npm run bun -- specs/acceptance/score.ts [cases] [drift] [scripts], or all three if none is named
//   [--zibby dist/zibby] [--corpus DIR] [--filter TEXT] [--min 0.9]
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { clearProjects, install } from "./score/harness";
import { MODES, type Outcome, score } from "./score/modes";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    zibby: { type: "string", default: "dist/zibby" },
    corpus: { type: "string", default: import.meta.dir },
    filter: { type: "string", default: "" },
    min: { type: "string", default: "1" },
  },
});
const modes = MODES.filter((mode) => positionals.length === 0 || positionals.includes(mode));
if (modes.length < positionals.length) throw new Error(`choose from: ${MODES.join(", ")}`);
if (!(await Bun.file(values.zibby).exists())) {
  console.log(`no executable at ${values.zibby}; "npm run compile" makes dist/zibby`);
  process.exit(1);
}

const corpus = await install(values.corpus);
clearProjects(corpus);
const outcomes = await score({ zibby: resolve(values.zibby), corpus, filter: values.filter }, modes);

/** Prints a mode's figures, and says whether they are good enough. */
function report(mode: string, own: Outcome[]): boolean {
  for (const { name, kind, detail } of own) if (kind !== "right") console.log(`${kind}: ${name}: ${detail}`);
  const count = (wanted: Outcome["kind"]) => own.filter(({ kind }) => kind === wanted).length;
  console.log(
    `${mode}: ${count("right")} of ${own.length} right; ${count("false pass")} false passes, ${count("harm")} harmful clicks, ` +
      `${count("false failure")} false failures, ${count("undecided")} undecided, ${count("error")} errors`,
  );
  return count("false pass") + count("harm") === 0 && count("right") / own.length >= Number(values.min);
}

// A filter may leave a mode with nothing to score.
const byMode = Map.groupBy(outcomes, ({ mode }) => mode);
const verdicts = modes
  .filter((mode) => byMode.has(mode) || !values.filter)
  .map((mode) => report(mode, byMode.get(mode) ?? []));
const wrong = outcomes.filter(({ kind }) => kind !== "right").length;
console.log(`${outcomes.length - wrong} passed, ${wrong} failed`);
process.exit(outcomes.length > 0 && verdicts.every(Boolean) ? 0 : 1);
