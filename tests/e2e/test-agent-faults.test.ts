// What the compiled zibby does when an agent goes wrong, and when it is itself ended while one runs.
import { afterAll, describe, expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { cliEnvironment } from "../support/agent-clis";
import { firstTest, projectWith, shop, standIn } from "../support/agent-runs";
import { outcomeOf, runZibby, spawnZibby, tempProject } from "../support/executable";
import { mockModel } from "../support/mock-model";
import { descendantsOf, survivorsOf } from "../support/processes";

const app = shop();
afterAll(() => app.stop(true));

const SPEC = [`Open ${app.url}`, "Get a lamp into the cart somehow", "The shopper ought to end up owing $40 for it"];
const TEST = ["test", "spec.txt", "--json", "--agent", "claude", "--workers", "1"];
const CLAIMS = 'await stateClaims({ 3: { that: "text", expected: "$40" } });';
const FIRST_LINE = `${CLAIMS} await call("browser_click", { target: 'button "Add lamp"' }); await call("finish_line", { line: 2 });`;
const BOTH_LINES = `${FIRST_LINE} await call("browser_check", { that: "text", expected: "Total $40" }); await call("finish_line", { line: 3 });`;
const LOOKING = 'for (let n = 0; ; n++) await call("browser_find", { text: "thing " + n });';

const withAgent = (code, limits = {}, lines = SPEC) =>
  projectWith(lines, { agent: { limits } }, code ? { "bin/claude": standIn(code) } : {});
const inProject = ({ path }, env = {}) => ({ cwd: path, env: { PATH: join(path, "bin"), ...env } });
const statusesOf = ({ lines }) => lines.map(({ status }) => status);
const streamOf = ({ sessionPath }) => readFileSync(join(sessionPath, "execute_live/raw_stream_output.txt"), "utf8");

async function errorOf(project, env) {
  const outcome = await runZibby(TEST, inProject(project, env));
  const report = firstTest(outcome);
  expect([outcome.exit, report.status]).toEqual([3, "error"]);
  expect(outcome.stderr).toContain(`${report.failure.reason}\n  ${report.failure.hint}\n`);
  expect(outcome.stderr).not.toContain("No agent was needed.");
  return { ...report, ...report.failure, stderr: outcome.stderr };
}

describe("a fault is an error with its cause, its remedy and the tokens so far", () => {
  // Two runs serve them all, with a test for each: the stand-in finds its part by the title in its prompt.
  const FAULTS = {
    silent: [
      'say("Let me think."); await hang();',
      /silent for 2 s\. Its last words: "Let me think\." Tokens spent so far: 100\.$/,
      "agent.limits.silence",
    ],
    "waiting at a login prompt": [
      'writeFileSync(2, "Paste your login code here > "); await hang();',
      /silent for 2 s\. Its last words: "Paste your login code here >" Tokens spent so far: none reported\.$/,
      "waits for a login",
    ],
    looping: [
      'say("Again."); for (;;) await call("browser_snapshot");',
      /looping: it made the same call 10 times.* Tokens spent so far: 100\.$/,
      "another --model",
    ],
    crashed: [
      'say("Starting."); writeFileSync(2, "Out of memory\\n"); process.exit(7);',
      /exited with code 7.*Out of memory.* Tokens spent so far: 100\.$/,
      "started by hand",
    ],
    "content with nothing done": [
      'say("Nothing to do."); result();',
      /without calling any of zibby's tools\. Its last words: "Nothing to do\." Tokens spent so far: 100\.$/,
      "raw_stream_output.txt",
    ],
    "gone without a word": ["", /exited with code 0 before giving a result.* none reported\.$/, "started by hand"],
    "over the limit on calls": [
      LOOKING,
      /more than 12 tool calls\. Tokens spent so far: about \d+, by zibby's estimate\.$/,
      "agent.limits.calls",
    ],
    "over the limit on tokens": [
      'for (let n = 0; n < 1001; n++) say("More."); await hang();',
      /test has used more than 100000 tokens\. Tokens spent so far: 100100\.$/,
      "agent.limits.tokens",
    ],
  };
  const folderOf = (name) => (FAULTS[name][1].source.startsWith("silent") ? "silent" : "others");
  const specs = Object.keys(FAULTS).map((name, index) => [
    `${folderOf(name)}/${index}.md`,
    `# ${name}\n\n${SPEC.map((line) => `- ${line}\n`).join("")}`,
  ]);
  const parts = Object.entries(FAULTS).map(([name, [code]]) => `if (prompt.includes("# Test: ${name}")) { ${code} }`);
  const claude = standIn(`
    const prompt = await Bun.file(args[args.indexOf("--system-prompt-file") + 1]).text();
    ${parts.join("\n")}`);
  /** Only those that are meant to be silent get a limit on silence that a busy machine could reach. */
  async function runIn(folder, limits) {
    const project = projectWith([], { agent: { limits } }, { ...Object.fromEntries(specs), "bin/claude": claude });
    return await runZibby(["test", folder, "--json"], inProject(projects.use(project)));
  }
  const LIMITS = { silent: { silence: 2_000 }, others: { calls: 12, tokens: 100_000 } };
  const projects = new DisposableStack();
  const runs = new Map();
  afterAll(() => projects.dispose());

  test.each(Object.keys(FAULTS))("%s", async (name) => {
    const folder = folderOf(name);
    const { exit, stdout, stderr } = await runs.getOrInsertComputed(folder, () => runIn(folder, LIMITS[folder]));
    const report = JSON.parse(stdout).tests.find(({ title }) => title === name);
    const [, reason, hint] = FAULTS[name];
    expect([exit, report.status, statusesOf(report)]).toEqual([3, "error", ["passed", "error", "skipped"]]);
    expect(report.failure).toMatchObject({
      reason: expect.stringMatching(reason),
      hint: expect.stringContaining(hint),
    });
    expect(stderr).toContain(`${report.failure.reason}\n  ${report.failure.hint}\n`);
    if (name.includes("login")) expect(streamOf(report)).toContain("Paste your login code");
  });

  test("not installed", async () => {
    using project = withAgent();
    const { reason, hint, stderr } = await errorOf(project);
    expect(reason).toBe("Claude Code is not installed, or not on PATH. Tokens spent so far: 0.");
    expect(hint).toContain("npm install -g @anthropic-ai/claude-code");
    expect(stderr).not.toContain("Starting");
  });

  test("a key that is refused half-way, with the real Claude Code", async () => {
    using home = tempProject();
    using model = mockModel(({ index }) => (index ? { status: 401 } : { tool: "browser_snapshot" }));
    using project = withAgent();
    const { reason, hint, tokens } = await errorOf(project, cliEnvironment("claude", model.url, home.path));
    expect(reason).toMatch(/key was refused \(HTTP 401\).* Tokens spent so far: 13[05]0\.$/);
    expect(hint).toContain("claude auth login");
    expect(tokens).toMatchObject({ input: 100, cacheRead: 1000, cacheWrite: 200 });
  });

  test("success claimed in prose, with lines unreached", async () => {
    const code = `${FIRST_LINE} say("All lines passed. TEST PASSED."); result();`;
    using project = withAgent(code, {}, [...SPEC, 'Verify the title is "Shop"']);
    const report = await errorOf(project);
    expect(statusesOf(report)).toEqual(["passed", "passed", "error", "skipped"]);
    expect(report.reason).toMatch(/ended before its work was done.*TEST PASSED.* Tokens spent so far: 100\.$/);
    expect(report.stderr).toContain('skipped   Verify the title is "Shop"');
  });

  test("over the limit on tokens by the estimate, though preflight's were reported", async () => {
    const reading = 'await call("submit_result", { lines: [{ line: 1, role: "heading" }] })';
    const code = `if ((${reading}).startsWith("Accepted")) say("Read."), result(); else ${LOOKING}`;
    using project = withAgent(code, { tokens: 10_000 }, ["Schritte:", ...SPEC]);
    const { reason, tokens } = await errorOf(project);
    expect(reason).toMatch(/more than 10000 tokens\. Tokens spent so far: about 1\d{4}, by zibby's estimate\.$/);
    expect(tokens.input).toBe(100);
  });

  test("over the limit on time, though never silent", async () => {
    using project = withAgent('for (;;) { say("Nearly there."); await Bun.sleep(50); }', { time: 500 });
    const { reason, hint } = await errorOf(project);
    expect(reason).toMatch(/took more than 0\.5 s\. Tokens spent so far: /);
    expect(hint).toContain("agent.limits.time");
  });

  test("over the run's limit on tokens, after which no agent is started", async () => {
    using project = withAgent(`${BOTH_LINES} for (let n = 0; n < 600; n++) say("Bye."); result();`, {
      runTokens: 50_000,
    });
    await Bun.write(join(project.path, "second.txt"), Bun.file(join(project.path, "spec.txt")));
    const { exit, stdout, stderr } = await runZibby([...TEST, "second.txt"], inProject(project));
    const [first, second] = JSON.parse(stdout).tests;
    expect([exit, first.status, second.status]).toEqual([3, "passed", "error"]);
    expect(second.failure.reason).toMatch(
      /^The run has used more than 50000 tokens \(\d+\)\. Tokens spent so far: 0\.$/,
    );
    expect(second.failure.hint).toContain("agent.limits.runTokens");
    expect(stderr.match(/Starting claude/g)).toHaveLength(1);
  });
});

describe.concurrent("when zibby is ended", () => {
  /** The agent ignores signals, starts a process of its own, does `work`, and tells the test when it has got so far. */
  async function endAfter(work, signal) {
    const ready = Promise.withResolvers();
    using bell = Bun.serve({ hostname: "127.0.0.1", port: 0, fetch: () => new Response(ready.resolve()) });
    using project = withAgent(`
      for (const name of ["SIGINT", "SIGTERM"]) process.on(name, () => {});
      Bun.spawn(["/bin/sleep", "1000"]);
      ${work}
      await fetch("${bell.url}");
      await hang();`);
    using temporary = tempProject();
    const child = spawnZibby(TEST, inProject(project, { TMPDIR: temporary.path }));
    await Promise.race([ready.promise, child.exited]);
    const started = descendantsOf(child.pid);
    child.kill(signal);
    const outcome = await outcomeOf(child);
    // The browser, the guard, the agent and the agent's child.
    expect(started.length).toBeGreaterThanOrEqual(4);
    expect(await survivorsOf(started)).toEqual([]);
    expect([...new Bun.Glob("zibby-*/agent-*").scanSync({ cwd: temporary.path, onlyFiles: false })]).toEqual([]);
    return outcome;
  }

  test.each(["SIGINT", "SIGTERM"])("%s leaves no process, and a report with the tokens", async (signal) => {
    const outcome = await endAfter('say("Thinking.");', signal);
    const report = firstTest(outcome);
    expect([outcome.exit, statusesOf(report)]).toEqual([130, ["passed", "error", "skipped"]]);
    expect(report).toMatchObject({ failure: { reason: "The run was interrupted." }, tokens: { input: 100 } });
  });

  test("SIGKILL leaves no process", async () => {
    expect((await endAfter("", "SIGKILL")).exit).toBe(137);
  });

  // A zibby that waited would be ended by its own last resort, which prints no report.
  test("Ctrl-C does not wait for the agent's farewell", async () => {
    const outcome = await endAfter(BOTH_LINES, "SIGINT");
    expect([outcome.exit, statusesOf(firstTest(outcome))]).toEqual([130, ["passed", "passed", "passed"]]);
  });
});
