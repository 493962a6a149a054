// Test files through the compiled executable. The example suite in specs/ covers their browser.
import { afterAll, beforeAll, describe, expect, test } from "bun:test";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { writeWhole } from "../../src/base/write-whole";
import { outcomeOf, runZibby, spawnZibby, tempProject } from "../support/executable";
import { survivorsOf } from "../support/processes";

/** It says "Saved" until the server refuses, which that does when a step has asked for /refuse. */
const HOPEFUL = `<label>Name <input id="who"></label><button id="save">Save</button><p id="out"></p>
  <script>save.onclick = async () => { out.textContent = "Saved";
    if (!(await fetch("/save?" + who.value, { method: "POST" })).ok) out.textContent = "Lost" }</script>`;
const SEARCH = `<button id="go">Go</button><p id="list">Bean</p><p id="state"></p><script>go.onclick = async () => {
  state.textContent = "Working"; await fetch("/slow"); [list.textContent, state.textContent] = ["Leek", ""] }</script>`;
const saves = new Map();
const savesOf = (url) => saves.getOrInsertComputed(new URL(url).search, () => Promise.withResolvers());
const app = Bun.serve({
  hostname: "127.0.0.1",
  port: 0,
  idleTimeout: 0,
  async fetch({ url }) {
    if (url.endsWith("/hopeful")) return new Response(HOPEFUL, { headers: { "content-type": "text/html" } });
    if (url.endsWith("/search")) return new Response(SEARCH, { headers: { "content-type": "text/html" } });
    if (url.endsWith("/slow")) await Bun.sleep(2_500);
    if (url.includes("/save")) return savesOf(url).promise.then(() => new Response("No", { status: 500 }));
    if (url.includes("/refuse")) return new Response(savesOf(url).resolve());
    const status = { "/gone": 404, "/broken": 500 }[new URL(url).pathname];
    const body = "<h1>Ready</h1><label>Note <input oninput='out.textContent = this.value'></label><p id=out>";
    return new Response(body, { status, headers: { "content-type": "text/html" } });
  },
});
afterAll(() => app.stop(true));

const QUICK = ["--agent", "none", "--video", "off", "--trace", "off"];
const env = { PATH: "/usr/bin:/bin" };
const config = { ".zibby.config.mjs": `export default { baseUrl: "${app.url.origin}" }` };
const IMPORT = 'import { agentStep, component, p, step, test, url } from "@zibby/testing";';
const sh = (run, more = {}) => `step(${JSON.stringify({ name: run.slice(0, 40), run, ...more })})`;
/** The options start on line 3. */
const file = (options, head = "") => `${IMPORT}${head}\nexport default test("t", {\n${options}\n});\n`;
const statuses = ({ lines }) => lines.map(({ status }) => status);

async function zibby(project, args) {
  const outcome = await runZibby(["test", "--json", ...QUICK, ...args], { cwd: project.path, env });
  return { ...outcome, report: JSON.parse(outcome.stdout) };
}

async function until(condition) {
  while (!condition()) await Bun.sleep(20);
}

describe("a suite of specs and test files", () => {
  const SECRET = "s3cr3t-of-the-env";
  const foreign = (from) => `${from}\nrequire("node:fs").writeFileSync("imported", "");\n`;
  const project = tempProject({
    ...config,
    ".env": `API_TOKEN=${SECRET}\n`,
    "test-specs/plain.txt": 'Open /\nVerify "Ready" is shown\n',
    "tests/jest.test.js": foreign('// import "@zibby/testing";'),
    "tests/vitest.test.ts": foreign(`${IMPORT}\nimport { it } from "vitest";`),
    "tests/requirements.txt": "pytest\n",
    "tests/helpers.ts": `${IMPORT}\nexport const home = url("/");`,
    "tests/components/note.ts": `${IMPORT}
      export default component("note", { params: { text: "string", password: "string" }, steps: [
        \`Type "\${p.text}" into Note\`,
        step({ name: \`Print \${p.password}\`, run: \`echo \${p.text} \${p.password}\` }),
      ] });`,
    "tests/deep/passes.ts": file(
      `name: "Passes", tags: ["smoke"],
      requires: [{ page: "/" }, { env: "API_TOKEN" }, { file: ".env" }, { command: "true" }],
      setup: [${sh('echo "WHO=Ada $((1 + 1))" >> "$ZIBBY_ENV"; pwd > "$ZIBBY_TEST_ARTIFACT_DIR/where"')}],
      steps: [
        \`Open \${url("/")}\`,
        note({ text: 'say "hi"; $(x)', password: "it's-hidden" }),
        step({ name: "Shown", run: \`zibby step 'Remember the value of the Note field as "typed"'\` }),
        'Type "{{WHO}}" into Note', 'Verify "Ada 2" is shown',
        ${sh('echo "$typed|$WHO|$API_TOKEN|$GIVEN|$ZIBBY_BASE_URL"; echo NEW_TOKEN=made-$$-here | tee -a "$ZIBBY_ENV"')},
      ]`,
      'import note from "../components/note";',
    ),
    "tests/fails.ts": file(
      `steps: [${sh("echo before\ntest 1 = 2\necho after")}, ${sh("touch reached")}],
      teardown: [${sh("false")}, ${sh("echo $ZIBBY_STATUS")}]`,
    ),
    "tests/setup.ts": file(`setup: [${sh("exit 4")}], steps: [${sh("touch reached")}], teardown: [${sh("true")}]`),
    "tests/teardown.ts": file(`steps: [${sh("true")}], teardown: [${sh("false")}]`),
    "tests/hangs.ts": file(`steps: [${sh("yes", { timeoutMs: 300 })}], teardown: [${sh("true")}]`),
    "tests/program.ts": file(`steps: [${sh("no-such-program")}]`),
    "tests/asks.ts": file(`steps: [agentStep({ name: "Looks", prompt: "Is it fine?" }), ${sh("true")}]`),
    "tests/doubt.ts": file(`steps: [${sh("test -f nothing || true")}]`),
    "tests/gone.ts": file(`requires: [{ page: "/gone" }], steps: [${sh("touch reached")}]`),
    "tests/5xx.ts": file(`requires: [{ page: "/broken" }], steps: [${sh("touch reached")}]`),
    "tests/no-tool.ts": file(`requires: [{ command: "no-such-program" }], steps: [${sh("touch reached")}]`),
    "tests/syntax.ts": file("steps: [,,{{]"),
  });
  afterAll(() => project[Symbol.dispose]());
  const run = {};
  beforeAll(async () => {
    Object.assign(run, await zibby(project, ["--workers", "2", "--var", "GIVEN=flag", "--junit", "junit.xml"]));
  });
  const named = (name) => run.report.tests.find(({ spec }) => spec.endsWith(`/${name}.ts`));

  test("each gets its verdict, and no other runner's file is imported", () => {
    const { exit, report } = run;
    expect(Object.fromEntries(report.tests.map(({ id, status }) => [id, status]))).toEqual({
      "test-specs/plain.txt": "passed",
      "tests/5xx.ts#t": "error",
      "tests/asks.ts#t": "undecided",
      "tests/deep/passes.ts#t": "passed",
      "tests/doubt.ts#t": "undecided",
      "tests/fails.ts#t": "failed",
      "tests/gone.ts#t": "inactive",
      "tests/hangs.ts#t": "failed",
      "tests/no-tool.ts#t": "error",
      "tests/program.ts#t": "error",
      "tests/setup.ts#t": "error",
      "tests/syntax.ts": "error",
      "tests/teardown.ts#t": "error",
    });
    expect(exit).toBe(1);
    expect(readdirSync(project.path).filter((name) => /imported|reached/.test(name))).toEqual([]);
    expect(named("syntax").failure).toMatchObject({ file: "tests/syntax.ts", line: 3 });
    expect(statuses(named("asks"))).toEqual(["undecided", "passed"]);
    expect(statuses(named("doubt"))).toEqual(["undecided"]);
    expect(named("doubt").failure.reason).toContain("`test -f nothing || true` hides its own failure");
  });

  test("values go from step to step, and secrets are in no file", () => {
    const { lines, sessionPath, title } = named("passes");
    expect(title).toBe("Passes");
    expect(lines[3]).toMatchObject({
      ...{ file: "tests/components/note.ts", line: 4, text: "note › Print {{password}}", phase: "steps" },
      shell: { exitCode: 0, output: 'say "hi"; $(x) {{password}}\n', isCut: false },
    });
    expect(lines.at(-1).shell.output).toBe(
      `say "hi"; $(x)|Ada 2|{{API_TOKEN}}|flag|${app.url.origin}\nNEW_TOKEN={{NEW_TOKEN}}\n`,
    );
    expect(lines.at(-1).duration).toBeNumber();
    expect(existsSync(join(sessionPath, lines.at(-1).screenshotPath))).toBe(true);
    expect(readFileSync(join(sessionPath, "artifacts/where"), "utf8").trim()).toBe(project.path);
    const stored = [...new Bun.Glob("**/*.{json,jsonl,txt}").scanSync({ cwd: sessionPath, absolute: true })];
    const { stdout, stderr } = run;
    const everything = [stdout, stderr, ...stored.map((path) => readFileSync(path, "utf8"))].join();
    expect(everything).not.toMatch(new RegExp(`${SECRET}|s-hidden|made-\\d+-here`));
    expect(JSON.parse(readFileSync(join(sessionPath, "session.json"), "utf8")).kind).toBe("file");
  });

  test("every teardown step runs, whatever went wrong before it", () => {
    const fails = named("fails");
    expect(statuses(fails)).toEqual(["failed", "skipped", "failed", "passed"]);
    expect(fails.failure).toMatchObject({
      line: 3,
      reason: "The command exited with 1 at: test 1 = 2",
      output: ["before"],
    });
    expect(fails.lines[3].shell.output).toBe("failed\n");
    expect(fails.warnings[0]).toContain("The teardown did not finish");
    expect(statuses(named("setup"))).toEqual(["failed", "skipped", "passed"]);
    const hangs = named("hangs");
    expect(statuses(hangs)).toEqual(["failed", "passed"]);
    expect(hangs.failure.reason).toBe("The command took longer than 0.3 s.");
  });

  test("the reports give the reason why a test is inactive", () => {
    const reason = "The page /gone answers with HTTP 404.";
    const { sessionPath, ...gone } = named("gone");
    expect(gone.reason).toBe(reason);
    expect(run.stderr).toContain(reason);
    expect(readFileSync(join(project.path, "junit.xml"), "utf8")).toContain(`<skipped message="inactive: ${reason}"/>`);
    expect(JSON.parse(readFileSync(join(sessionPath, "outcome.json"), "utf8"))).toMatchObject({
      status: "inactive",
      reason,
    });
  });
});

test("a write that is refused after a check has held fails the test, though its last step is a command", async () => {
  const lines = (name) => ["Open /hopeful", `Type "${name}" into Name`, 'Click "Save"', 'Verify "Saved" is shown'];
  const refuse = (name) => sh(`"${process.execPath}" -e 'await fetch("${app.url}refuse?${name}")'`);
  const asCommands = lines("b").map((line) => `zibby step '${line}'`);
  using project = tempProject({
    ...config,
    "tests/a.ts": file(`steps: [${JSON.stringify(lines("a"))}, ${refuse("a")}]`),
    "tests/b.ts": file(`steps: [${sh(asCommands.join("\n"))}, ${refuse("b")}]`),
  });
  const undone = { status: "failed", failure: { reason: expect.stringContaining("held only until") } };
  expect((await zibby(project, [])).report.tests).toMatchObject([undone, undone]);
});

test("a check that held before the action must outlast the answer, and one of a passing state need not", async () => {
  const steps = (text) =>
    file(`steps: [${JSON.stringify(["Open /search", 'Click "Go"', `Verify "${text}" is shown`])}]`);
  using project = tempProject({ ...config, "tests/a.ts": steps("Bean"), "tests/b.ts": steps("Working") });
  expect((await zibby(project, [])).report.tests).toMatchObject([{ status: "failed" }, { status: "passed" }]);
});

test("an inactive test is not retried and exits 0, but not under --strict or after an attempt that failed", async () => {
  const needs = (what) => file(`requires: [${what}], steps: [${sh("rm once; false")}]`);
  using project = tempProject({
    ...config,
    "tests/command.ts": needs('{ command: "echo no table; exit 1" }'),
    "tests/env.ts": needs('{ env: "UNSET" }'),
    "tests/file.ts": needs('{ file: "once" }'),
  });
  const { exit, report } = await zibby(project, ["--retries", "2", "--bail"]);
  expect(exit).toBe(0);
  expect(report.tests.map(({ status, attempt, reason }) => `${status} ${attempt} ${reason}`)).toEqual([
    "inactive 1 The required command exited with 1: echo no table; exit 1 (no table)",
    "inactive 1 The variable UNSET is not set.",
    "inactive 1 There is no file once.",
  ]);
  expect((await zibby(project, ["--strict", "--shard", "1/2"])).exit).toBe(1);
  writeFileSync(join(project.path, "once"), "");
  const broke = await zibby(project, ["tests/f*.ts", "--retries", "1"]);
  expect(broke.report.tests.map(({ status }) => status)).toEqual(["failed"]);
});

test("Ctrl-C ends the step and its children, and the teardown still runs; a kill leaves no child either", async () => {
  using project = tempProject({
    ...config,
    "tests/a.ts": file(
      `steps: [${sh("sleep 600 & echo $! > pid.new; mv pid.new $NAME; wait")}, ${sh("true")}],
      teardown: ["Open /", ${sh("touch cleaned")}]`,
    ),
  });
  const stopped = async (signal) => {
    const child = spawnZibby(["test", "--json", ...QUICK], { cwd: project.path, env: { ...env, NAME: signal } });
    await until(() => existsSync(join(project.path, signal)) || child.exitCode !== null);
    child.kill(signal);
    const outcome = await outcomeOf(child);
    expect(await survivorsOf([Number(readFileSync(join(project.path, signal), "utf8"))])).toEqual([]);
    return outcome;
  };
  const { exit, stdout } = await stopped("SIGINT");
  expect(exit).toBe(130);
  expect(statuses(JSON.parse(stdout).tests[0])).toEqual(["error", "skipped", "passed", "passed"]);
  expect(existsSync(join(project.path, "cleaned"))).toBe(true);
  await stopped("SIGKILL");
});

test("--watch runs a test again when its component changes", async () => {
  const part = (word) => `${IMPORT}\nexport default component("c", { steps: [${sh(`echo ${word}`)}] });`;
  using project = tempProject({
    ...config,
    "tests/components/c.ts": part("first"),
    "tests/a.ts": file("steps: [c({})]", 'import c from "./components/c";'),
    "tests/b.ts": file(`steps: [${sh("true")}]`),
  });
  const child = spawnZibby(["test", "--watch", "--json", ...QUICK], { cwd: project.path, env });
  let text = "";
  const reading = child.stdout.pipeThrough(new TextDecoderStream()).pipeTo(
    new WritableStream({
      write(chunk) {
        text += chunk;
      },
    }),
  );
  const round = async (index) => {
    await until(() => text.split("\n").length > index + 1 || child.exitCode !== null);
    return JSON.parse(text.split("\n")[index]).tests.map(({ lines }) => lines[0]?.shell.output);
  };
  try {
    expect(await round(0)).toEqual(["first\n", ""]);
    writeWhole(join(project.path, "tests/components/c.ts"), part("second"));
    expect(await round(1)).toEqual(["second\n"]);
  } finally {
    child.kill("SIGINT");
    await Promise.all([child.exited, reading]);
  }
});

test("lint names each mistake with its file and line, and runs no step", async () => {
  const use = (name) => `import c from "./components/${name}";`;
  const define = (options, head = "") => `${IMPORT}${head}\nexport default component("c", {\n${options}\n});`;
  using project = tempProject({
    "tests/components/good.ts": define(`params: { n: "number" }, steps: [${sh("touch ran")}]`),
    "tests/components/ping.ts": define("steps: [c({})]", 'import c from "./pong";'),
    "tests/components/pong.ts": define("steps: [c({})]", 'import c from "./ping";'),
    "tests/components/self.ts": `${IMPORT}\nexport const again = component("c", {\nsteps: [again({})] });`,
    "tests/components/unused.ts": define('steps: [step({ name: "n", run: "echo " + p.who })]'),
    "tests/a-sound.ts": file(
      `steps: [c({ n: 1 }),\n"Make it all work", ${sh("agent-browser is visible h1")}]`,
      use("good"),
    ),
    "tests/bash.ts": file(`steps: [${sh("if true; then")}]`),
    "tests/changed.ts": file('steps: [step({ name: "n", run: url("/").toUpperCase() })]'),
    "tests/empty.ts": file("steps: []"),
    "tests/exits.ts": `${IMPORT}\nprocess.exit(0);`,
    "tests/key.ts": file(`steps: [${sh("true", { timeout: 5 })}]`),
    "tests/missing.ts": file("steps: [c({})]", use("good")),
    "tests/named.ts": `${IMPORT}\nexport const t = test("t", { steps: ["Open /"] });`,
    "tests/need.ts": file('requires: [{ file: "a", env: "B" }], steps: ["Open /"]'),
    "tests/nowhere.ts": file("steps: [c({})]", use("nowhere")),
    "tests/type.ts": file('steps: [c({ n: "1" })]', use("good")),
    "tests/uncalled.ts": file("steps: [c]", use("good")),
  });
  const lint = (...args) => runZibby(["lint", "--json", ...args], { cwd: project.path, env });
  const { exit, stdout } = await lint();
  const { problems, lines } = JSON.parse(stdout);
  expect(problems.map(({ spec, line, level, message }) => `${spec}:${line} ${level} ${message}`)).toEqual(
    [
      "a-sound.ts:4 warning A check that cannot fail: `agent-browser is visible h1`",
      "bash.ts:3 error Bash cannot read the command",
      "changed.ts:3 error A parameter or url() was changed in JavaScript",
      "components/pong.ts:3 error A component calls itself: tests/components/ping.ts → tests/components/pong.ts →",
      "components/ping.ts:3 error A component calls itself",
      "components/self.ts:3 error The component again calls itself.",
      "components/unused.ts:3 error p.who is not a parameter of c.",
      "empty.ts:2 error The test t has no steps.",
      "exits.ts:2 error A test file may not call process.exit().",
      'key.ts:3 error step(): unknown key "timeout" (did you mean "timeoutMs"?)',
      'missing.ts:3 error c(): the parameter "n" is missing.',
      "named.ts:2 error The test t is not the file's default export.",
      "need.ts:3 error A requirement must name exactly one thing.",
      "nowhere.ts:1 error Cannot find module",
      'type.ts:3 error c(): "n" must be a number, but is given string.',
      "uncalled.ts:2 error Entry 1 of steps is a function.",
    ].map((start) => expect.stringContaining(`tests/${start}`)),
  );
  expect(exit).toBe(3);
  expect(lines.filter(({ needsAgent }) => needsAgent)).toMatchObject([{ spec: "tests/a-sound.ts", line: 4 }]);
  expect(existsSync(join(project.path, "ran"))).toBe(false);
  expect((await lint("tests/a-sound.ts")).exit).toBe(0);
  expect((await lint("tests/a-sound.ts", "--strict")).exit).toBe(2);
});
