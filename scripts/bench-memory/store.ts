// A memory as a team would have it after a long time, written through zibby's own store.
import { cpSync } from "node:fs";
import { join } from "node:path";
import type { Env } from "../../src/base/environment";
import { stamped } from "../../src/memory/learn/stamp";
import { Memory } from "../../src/memory/memory";
import { memoryPaths } from "../../src/memory/paths";
import { type Rows, tablesIn } from "../../src/memory/schema";
import type { Status } from "../../src/memory/status";
import { rowOf } from "../../src/memory/testing";
import { type Finished, timed } from "../bench/timed";

export type Bench = {
  /** A throwaway folder. */
  folder: string;
  /** The project that holds the full store. Rows that write take a copy. */
  full: string;
  zibby: string;
  /** With dolt alone on PATH. */
  env: Env;
  /** The shop, whose domain the stored runs are on. */
  base: string;
  runs: number;
  tests: number;
};

const SPECS = 200;
const PAGES = ["/shop/login", "/shop", "/shop/cart", "/shop/checkout", "/shop/account"];
const RUNS_PER_COMMIT = 1000;
const SPAN_MS = 500 * 86_400_000;
const PRICES = { codex: { input: 1, output: 8, cacheRead: 0.1, cacheWrite: 0 } };

/** Every seventh run needed an agent, and one in 91 does not know what it took. */
function spendOf(index: number): object {
  if (index % 7) return { agent: "none", spared_lines: index % 3, ...tokensOf(0) };
  if (index % 13 === 0) return { agent: "external", agent_lines: 2 };
  return { agent: "codex", agent_lines: 1 + (index % 4), ...tokensOf(500 + (index % 977)) };
}

function tokensOf(size: number): object {
  return { input_tokens: 5 * size, output_tokens: size, cache_read_tokens: 20 * size, cache_write_tokens: 2 * size };
}

/** Ten rows: the run, its spend and eight observations. One run in a hundred leaves an insight too. */
function sessionAt(index: number, time: number, domain: string): Rows {
  const [id, created_at] = [`${time}_${index.toString(36).padStart(4, "0")}`, new Date(time).toISOString()];
  const spec_path = `test-specs/area-${index % 10}/spec-${index % SPECS}.txt`;
  const run = { id, created_at, kind: "test", test_id: spec_path, spec_path, domain, ...spendOf(index) };
  const stamp = { session_id: id, created_at };
  const controls = [0, 1, 2, 3].map((step) => {
    const name = `Control ${(3 * (index % SPECS) + step) % 500}`;
    const page = PAGES[(index + step) % PAGES.length] ?? "";
    return { domain, page, name, selector: `getByRole("button", { name: "${name}" })`, about: name };
  });
  const some = (count: number) => controls.slice(0, count);
  return {
    test_runs: [rowOf("test_runs", { ...run, run_id: id, status: "passed", passed: true, duration_ms: 2000 })],
    spend: [rowOf("spend", run)],
    selector_history: stamped(
      "selector_history",
      some(4).map((one) => ({ ...one, target: one.name, succeeded: true })),
      stamp,
    ),
    page_model: stamped(
      "page_model",
      some(3).map((one) => ({ ...one, role: "button", fingerprint: "button 1a2b 3c4d" })),
      stamp,
    ),
    page_transitions: stamped(
      "page_transitions",
      some(1).map((one) => ({ ...one, to_page: "/shop", triggered_by: `click ${one.name}` })),
      stamp,
    ),
    insights: stamped(
      "insights",
      some(index % 101 ? 0 : 1).map((one) => ({
        ...one,
        category: "timing",
        content: `${one.name} is slow.`,
        spec_path,
      })),
      stamp,
    ),
  };
}

/** The rows of `count` runs, numbered from `first`. */
export function sessions({ base }: Bench, first: number, count: number, timeOf: (index: number) => number): Rows {
  const all: Record<string, unknown[]> = {};
  for (let index = first; index < first + count; index++)
    for (const [table, rows] of tablesIn(sessionAt(index, timeOf(index), new URL(base).host)))
      all[table] = (all[table] ?? []).concat(rows);
  return all;
}

/** A warning would mean that rows did not reach Dolt. */
export function openMemory(root: string, { env }: Bench): Promise<Memory> {
  const warn = (message: string): never => {
    throw new Error(message);
  };
  return Memory.open({ root, env, warn }, { create: true });
}

export function runDolt(root: string, args: string[], { env }: Bench): Promise<Finished> {
  return timed({ argv: [join(env.PATH ?? "", "dolt"), ...args], cwd: memoryPaths(root).folder, env }, 10);
}

export async function askDolt(query: string, bench: Bench): Promise<{ ms: number; rows: Record<string, unknown>[] }> {
  const { ms, stdout } = await runDolt(bench.full, ["sql", "-r", "json", "-q", query], bench);
  return { ms, rows: JSON.parse(stdout).rows ?? [] };
}

/** It ends with a GC, after which Dolt is at its fastest. */
export async function fillStore(bench: Bench): Promise<Status> {
  const { full, runs } = bench;
  await Bun.write(
    join(full, ".zibby.config.mjs"),
    `export default ${JSON.stringify({ memory: { prices: PRICES } })};\n`,
  );
  using memory = await openMemory(full, bench);
  const start = Date.now() - SPAN_MS;
  const timeOf = (index: number): number => start + Math.floor((index * SPAN_MS) / runs);
  for (let first = 0; first < runs; first += RUNS_PER_COMMIT) {
    memory.add(sessions(bench, first, Math.min(RUNS_PER_COMMIT, runs - first), timeOf));
    await memory.commit(`Runs from ${first}`);
  }
  await runDolt(full, ["gc"], bench);
  await memory.refresh();
  return await memory.status();
}

export function copyStore({ full }: Bench, root: string): void {
  cpSync(memoryPaths(full).folder, memoryPaths(root).folder, { recursive: true });
}
