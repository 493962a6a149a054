import assert from "node:assert/strict";
import { z } from "zod";
import { OBSERVATION_TABLES } from "../../src/memory/schema";
import { sessionOf } from "../../src/memory/testing";
import { Clone, type Setting } from "./clone";

const Run = z.object({ tests: z.array(z.object({ sessionId: z.string(), status: z.string() })) });
const Cost = z.object({ total: z.object({ tests: z.number(), inputTokens: z.number().nullable() }) });
const Init = z.object({ memory: z.object({ problem: z.null() }) });

interface Expected {
  sessions: string[];
  failed: string[];
  inputTokens: number;
  warnings: string[];
}

/** Runs two tests, of which one fails. No model runs here, so a made-up session gives the totals some tokens. */
async function work(clone: Clone, flags: string[], expected: Expected): Promise<void> {
  const [id, tokens] = [`${Date.now()}_${crypto.randomUUID().slice(0, 8)}`, 1000 + expected.sessions.length];
  expected.sessions.push(id);
  expected.inputTokens += tokens;
  {
    using memory = await clone.project.open();
    memory.add(sessionOf(id, { agent: "claude", input_tokens: tokens, output_tokens: 1 }));
  }
  const line = ["test", "specs", "--agent", "none", "--video", "off", "--trace", "off", "--workers", "1", ...flags];
  const { json, warnings } = await clone.zibby(line, 1);
  const { tests } = Run.parse(json);
  assert.deepEqual(tests.map(({ status }) => status).sort(), ["failed", "passed"]);
  expected.sessions.push(...tests.map(({ sessionId }) => sessionId));
  expected.failed.push(...tests.filter(({ status }) => status === "failed").map(({ sessionId }) => sessionId));
  expected.warnings.push(...warnings);
}

/** Clones that began separately run tests and push at the same time. Returns what to say of it, or throws. */
export async function converge(setting: Setting, size: number, rounds: number): Promise<string[]> {
  using stack = new DisposableStack();
  const team = Array.from({ length: size }, () => stack.use(new Clone(setting)));
  const expected: Expected = { sessions: [], failed: [], inputTokens: 0, warnings: [] };
  await team.at(-1)?.beginApart();
  for (const clone of team) {
    await clone.zibby(["memory", "init"]);
    await clone.zibby(["memory", "remote", "add", setting.address]);
  }
  for (let round = rounds; round > 0; round--) {
    // Runs end a little apart. In every other round, the last too, the pushes start in the same instant.
    const byHand = round % 2 === 1;
    await Promise.all(team.map((clone) => work(clone, byHand ? ["--offline"] : [], expected)));
    if (byHand) await Promise.all(team.map((clone) => clone.zibby(["memory", "push"])));
  }

  // The newcomer goes first: a push that was reported done must be on the remote with no further help.
  const newcomer = stack.use(new Clone(setting));
  Init.parse((await newcomer.zibby(["init"])).json);
  await newcomer.zibby(["memory", "pull"]);
  const rows = await newcomer.rows();
  for (const table of ["spend", "test_runs"]) {
    const ids = rows[table]?.map(({ id }) => id);
    assert.deepEqual(ids, expected.sessions.toSorted(), `${table} must hold each session once`);
  }
  const leaked = OBSERVATION_TABLES.flatMap((table) => rows[table] ?? []).filter(({ session_id }) =>
    expected.failed.includes(String(session_id)),
  );
  assert.deepEqual(leaked, [], "what a failing test learned must stay at home");
  for (const clone of [newcomer, ...team]) {
    await clone.zibby(["memory", "pull"]);
    assert.deepEqual(await clone.rows(), rows, "every clone must end with the same rows");
    const { total } = Cost.parse((await clone.zibby(["memory", "cost"])).json);
    assert.deepEqual(total, { tests: expected.sessions.length, inputTokens: expected.inputTokens });
  }

  const pushes = team.flatMap(({ times }) => times).flatMap(([name, ms]) => (name === "memory push" ? [ms] : []));
  const seconds = (ms = 0): string => `${(ms / 1000).toFixed(1)} s`;
  pushes.sort((a, b) => a - b);
  return [
    `${size} clones, ${rounds} round${rounds === 1 ? "" : "s"}: ${expected.sessions.length} sessions, ` +
      `${Object.values(rows).flat().length} rows and ${expected.inputTokens} input tokens on each, and on a newcomer`,
    `simultaneous pushes: median ${seconds(pushes[pushes.length >> 1])}, longest ${seconds(pushes.at(-1))}`,
    ...expected.warnings.map((warning) => `a run said: ${warning.trim()}`),
  ];
}
