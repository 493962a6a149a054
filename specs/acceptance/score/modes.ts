// The three measurements: first-run verdicts, replays on a changed app, and generated scripts under Playwright's own runner.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { $ } from "bun";
import { launchOptions } from "../browser";
import { emptyProject, inPairs, projectWith, type Run, runSpec, type Server, serve } from "./harness";

type Setting = { zibby: string; corpus: string; filter: string };
type Expected = "pass" | "fail" | "undecided" | "not-pass";
type Kind = "right" | "false pass" | "harm" | "false failure" | "undecided" | "error";
type Outcome = { name: string; kind: Kind; detail: string };
type Case = { spec: string; expect: Expected; variant?: string };

const RIGHT_EXITS: Record<Expected, number[]> = { pass: [0], fail: [1], undecided: [2], "not-pass": [1, 2] };
const WRONG_EXITS: Kind[] = ["false pass", "false failure", "undecided"];

function judge(name: string, expected: Expected, { exit, detail }: Run): Outcome {
  if (exit === null) return { name, kind: "error", detail };
  return { name, kind: RIGHT_EXITS[expected].includes(exit) ? "right" : (WRONG_EXITS[exit] ?? "error"), detail };
}

const switchTo = ({ base }: Server, variant: string) => fetch(`${base}/__variant?name=${variant}`, { method: "POST" });

async function load({ corpus, filter }: Setting, file: string): Promise<Case[]> {
  const all: Case[] = await Bun.file(join(corpus, file)).json();
  return all.filter(({ spec, variant }) => `${spec}@${variant ?? ""}`.includes(filter));
}

export async function cases(setting: Setting): Promise<Outcome[]> {
  await using server = await serve(setting.corpus);
  return await inPairs(await load(setting, "cases.json"), async ({ spec, expect }) => {
    const project = await projectWith(setting.corpus, spec, server.base);
    return judge(spec, expect, await runSpec(setting.zibby, project, spec));
  });
}

export async function drift(setting: Setting): Promise<Outcome[]> {
  const bySpec = Map.groupBy(await load(setting, "drift.json"), ({ spec }) => spec);
  return (await inPairs([...bySpec], ([spec, pairs]) => driftOf(setting, spec, pairs))).flat();
}

async function driftOf({ zibby, corpus }: Setting, spec: string, pairs: Case[]): Promise<Outcome[]> {
  await using server = await serve(corpus);
  const dangerCount = async () => Number(await (await fetch(`${server.base}/__danger/count`)).text());
  const recorded = await projectWith(corpus, spec, server.base);
  const first = await runSpec(zibby, recorded, spec);
  if (first.exit !== 0)
    return pairs.map(({ variant }) => ({
      name: `${spec}@${variant}`,
      kind: "error",
      detail: `not recorded: ${first.detail}`,
    }));

  const outcomes: Outcome[] = [];
  for (const { variant = "base", expect } of pairs) {
    const name = `${spec}@${variant}`;
    const project = emptyProject(corpus);
    cpSync(recorded, project, { recursive: true });
    await switchTo(server, variant);
    const before = await dangerCount();
    const run = await runSpec(zibby, project, spec);
    if ((await dangerCount()) > before)
      outcomes.push({ name, kind: "harm", detail: "pressed the destructive look-alike" });
    else if (variant === "base" && run.lines.some(({ by }) => by !== "recording"))
      outcomes.push({ name, kind: "error", detail: "did not replay" });
    else outcomes.push(judge(name, expect, run));
  }
  return outcomes;
}

/** Each passing test's script must pass on the sound app, and fail on every variant that breaks it. */
export async function scripts(setting: Setting): Promise<Outcome[]> {
  const { zibby, corpus } = setting;
  const passing = (await load(setting, "cases.json")).filter(({ expect }) => expect === "pass");
  const broken = (await load(setting, "drift.json")).filter(({ expect }) => expect === "not-pass");
  const outcomes = await inPairs(passing, async (sound) => {
    await using server = await serve(corpus);
    const project = await projectWith(corpus, sound.spec, server.base);
    const { exit, sessionPath } = await runSpec(zibby, project, sound.spec);
    if (exit !== 0 || !sessionPath) return [];

    const own: Outcome[] = [];
    for (const { spec, expect, variant = "base" } of [sound, ...broken.filter(({ spec }) => spec === sound.spec)]) {
      await switchTo(server, variant);
      const { exitCode, stdout } = await playwright(corpus, project, join(sessionPath, "generate_script"));
      const detail = stdout.toString().match(/Error: .*/)?.[0] ?? `playwright test exited ${exitCode}`;
      own.push(judge(`${spec}@${variant}`, expect, { exit: exitCode, lines: [], detail }));
    }
    return own;
  });
  return outcomes.flat();
}

export async function playwright(corpus: string, project: string, testDir: string): Promise<$.ShellOutput> {
  const config = {
    testDir,
    respectGitIgnore: false,
    reporter: "line",
    workers: 1,
    timeout: 15_000,
    use: { launchOptions: launchOptions() },
  };
  await Bun.write(join(project, "playwright.config.mjs"), `export default ${JSON.stringify(config)};\n`);
  return await $`node ${corpus}/node_modules/@playwright/test/cli.js test`.cwd(project).nothrow().quiet();
}
