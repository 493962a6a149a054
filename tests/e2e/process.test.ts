import { expect, test } from "bun:test";
import { join } from "node:path";
import { outcomeOf, ROOT, tempProject } from "../support/executable";
import { descendantsOf, survivorsOf } from "../support/processes";

const from = (path) => JSON.stringify(join(ROOT, path));

/** Starts a real process whose command has `body`, through a shell line in which "$@" stands for it. */
function start(body, { args = [], env = {}, shell = 'exec "$@"' } = {}) {
  const folder = tempProject({
    "main.ts": `
      import { runProcess } from ${from("src/base/cli/process.ts")};
      import { ZibbyError } from ${from("src/base/errors.ts")};
      await runProcess(async () => { ${body} }, process.argv.slice(2));`,
  });
  return Bun.spawn(["/bin/sh", "-c", shell, "sh", process.execPath, "main.ts", ...args], {
    cwd: folder.path,
    env: { PATH: "/usr/bin:/bin", ...env },
    stdio: ["ignore", "pipe", "pipe"],
    onExit: () => folder[Symbol.dispose](),
  });
}
const run = (body, options) => outcomeOf(start(body, options));

test("the command's result is the exit code, whatever is still open", async () => {
  expect(await run("setInterval(() => {}, 1000); return 2;")).toEqual({ exit: 2, stdout: "", stderr: "" });
});

const FAULT = 'new ZibbyError("It broke at 100%d.", "Mend `it`.")';
test.each([
  ["thrown", `throw ${FAULT};`],
  ["uncaught", `setTimeout(() => { throw ${FAULT}; }); await Bun.sleep(1e6);`],
  ["in a stray promise", `Promise.reject(${FAULT}); await Bun.sleep(1e6);`],
])("an error that is %s gives one message and one document", async (_, body) => {
  const { exit, stdout, stderr } = await run(body, { args: ["--json"] });
  expect([exit, stderr]).toEqual([3, "[error] It broke at 100%d.\nMend `it`.\n"]);
  expect(JSON.parse(stdout)).toEqual({ status: "error", error: { message: "It broke at 100%d.", hint: "Mend `it`." } });
});

test("a command that can never finish does not pass", async () => {
  const { exit, stderr } = await run("await new Promise(() => {});");
  expect([exit, stderr]).toEqual([3, expect.stringContaining("stopped before its work was done")]);
});

test("the stack is shown only on request", async () => {
  const body = 'throw new TypeError("odd");';
  expect((await run(body)).stderr).not.toMatch(/^ +at /m);
  expect((await run(body, { env: { ZIBBY_DEBUG: "1" } })).stderr).toMatch(/^ +at .+main\.ts/m);
});

test("control characters in a message do not reach the terminal", async () => {
  const { stderr } = await run(String.raw`throw new ZibbyError("a\x1b[2Jb\rc", "d");`);
  expect(stderr).toBe("[error] ab\uFFFDc\nd\n");
});

test.each(["console.log", "process.stdout.write"])("%s reaches a slow reader in full", async (print) => {
  const { stdout } = await run(`${print}("x".repeat(3e6)); return 0;`, { shell: '"$@" | (sleep 1; tr -cd x | wc -c)' });
  expect(Number(stdout)).toBe(3e6);
});

test.each(["console.log", "process.stdout.write"])("%s to a closed pipe keeps the exit code", async (print) => {
  const body = `for (let i = 0; i < 20; i++) { ${print}("x".repeat(1e5)); await Bun.sleep(5); } return 2;`;
  const { stderr } = await run(body, { shell: '("$@"; echo "exit $?" >&2) | head -c 1' });
  expect(stderr).toBe("exit 2\n");
});

test("it stops when its launcher is killed", async () => {
  const launcher = start('console.log("up"); await Bun.sleep(1e6);', { shell: 'ZIBBY_LAUNCHER_PID=$$ "$@"; exit' });
  await launcher.stdout.getReader().read();
  const started = descendantsOf(launcher.pid);
  launcher.kill("SIGKILL");
  expect(started).toHaveLength(1);
  expect(await survivorsOf(started)).toEqual([]);
});
