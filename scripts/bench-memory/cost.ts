// `zibby memory cost --json` against the same sums by `dolt sql`, each as a whole process.
import { deepStrictEqual } from "node:assert";
import type { CostReport } from "../../src/memory/reports/cost";
import type { Race } from "../bench/race";
import { type Sample, timed } from "../bench/timed";
import { askDolt, type Bench } from "./store";

const SUMS = {
  tests: "COUNT(*)",
  unknownTests: "COUNT(*) - COUNT(input_tokens)",
  inputTokens: "SUM(input_tokens)",
  outputTokens: "SUM(output_tokens)",
  cacheReadTokens: "SUM(cache_read_tokens)",
  cacheWriteTokens: "SUM(cache_write_tokens)",
} as const;
const NAMES = Object.keys(SUMS) as (keyof typeof SUMS)[];

type Answer = Sample & { rows: Record<string, unknown>[] };

/** Dolt has no way to say that a sum of 0 has gaps, so for the comparison null is 0. */
function figuresOf({ rows }: Answer): object {
  return Object.fromEntries(rows.map((row) => [row.key, NAMES.map((name) => Number(row[name] ?? 0))]));
}

async function sidesOf(bench: Bench, since?: string): Promise<Race["sides"]> {
  const columns = NAMES.map((name) => `${SUMS[name]} AS ${name}`).join(", ");
  const where = since ? `WHERE created_at >= '${since}'` : "";
  const dolt = (): Promise<Answer> =>
    askDolt(`SELECT spec_path AS \`key\`, ${columns} FROM spend ${where} GROUP BY spec_path`, bench);
  const zibby = async (): Promise<Answer> => {
    const argv = [bench.zibby, "memory", "cost", "--json", ...(since ? ["--since", since] : [])];
    const { ms, stdout } = await timed({ argv, cwd: bench.full, env: bench.env }, 0);
    return { ms, rows: (JSON.parse(stdout) as CostReport).rows };
  };
  const first = await dolt();
  if (first.rows.length === 0) throw new Error("The query found no runs.");
  const checked = (side: () => Promise<Answer>) => async (): Promise<Sample> => {
    const answer = await side();
    deepStrictEqual(figuresOf(answer), figuresOf(first));
    return answer;
  };
  await checked(zibby)();
  return { "dolt sql": checked(dolt), zibby: checked(zibby) };
}

export async function costRace(bench: Bench): Promise<Race> {
  return { title: "Tokens by spec", sides: await sidesOf(bench), target: { atLeast: 10 } };
}

export async function sinceRace(bench: Bench): Promise<Race> {
  const since = Temporal.Now.plainDateISO("UTC").subtract({ days: 30 }).toString();
  return { title: "Tokens by spec, for the last 30 days", sides: await sidesOf(bench, since) };
}
