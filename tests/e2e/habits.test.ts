import { expect, test } from "bun:test";
import { copyFileSync, existsSync } from "node:fs";
import { join } from "node:path";
import { $ } from "bun";
import { findBrowser } from "../../src/browser/locate";
import { EXECUTABLE, runZibby, tempProject } from "../support/executable";
import { AS_PLAIN_USER, browserFor } from "../support/plain-user";

const FOLDER = "mes tests d'été";

test("as a user who is not root, from a subfolder, with spaces and accents in every path", async () => {
  await using site = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    fetch: () => new Response("<h1>Welcome</h1>", { headers: { "content-type": "text/html" } }),
  });
  using home = tempProject({
    [`${FOLDER}/.zibby.config.mjs`]: `export default { baseUrl: "${site.url.origin}" };`,
    [`${FOLDER}/test-specs/à la carte/entrée 1.txt`]: 'Open /\nVerify "Welcome" is shown',
    [`${FOLDER}/tests/café crème.ts`]: `import { step, test } from "@zibby/testing";
export default test("cafe", { steps: [step({ name: "Look", run: \`zibby step 'Verify "Welcome" is shown'\` })] });`,
  });
  const root = join(home.path, FOLDER);
  const own = join(root, "zibby");
  copyFileSync(EXECUTABLE, own);
  const ZIBBY_BROWSER = browserFor(home.path);
  await $`chmod -R a+rwX ${home.path}`;
  const [program, ...prefix] = [...AS_PLAIN_USER, own];
  const zibby = async (...args) => {
    const env = { HOME: home.path, PATH: "/usr/bin:/bin", ZIBBY_BROWSER };
    const options = { cwd: join(root, "test-specs/à la carte"), env, executable: Bun.which(program) };
    const { exit, stdout, stderr } = await runZibby([...prefix, ...args, "--json"], options);
    expect({ exit, stderr }).toMatchObject({ exit: 0 });
    return JSON.parse(stdout);
  };
  const flags = ["--agent", "none", "--headless"];

  const [first] = (await zibby("test", "entrée 1.txt", "--memory", ...flags)).tests;
  expect(first).toMatchObject({ spec: "test-specs/à la carte/entrée 1.txt", status: "passed" });
  for (const file of Object.values(first.files)) expect(file.startsWith(root) && existsSync(file)).toBe(true);
  expect((await zibby("test", ...flags)).tests).toMatchObject([
    { status: "passed", lines: [{ by: "recording" }, { by: "recording" }] },
    { status: "passed", spec: "tests/café crème.ts" },
  ]);
  expect(JSON.stringify(await zibby("memory", "cost"))).toContain("entrée 1.txt");
  await zibby("report", "--out", "le résumé");
  expect(existsSync(join(root, "test-specs/à la carte/le résumé/index.html"))).toBe(true);
});

test.each([[["docter"]], [["runs"]], [["lint", 'Click "Save"']], [["test", "{{UNSET}}", "--agent", "none"]]])(
  "in a terminal, %j has no colour under NO_COLOR",
  async (args) => {
    using project = tempProject();
    let shown = "";
    const env = { HOME: project.path, TERM: "xterm-256color", NO_COLOR: "1" };
    const ZIBBY_BROWSER = findBrowser({ env: process.env, headless: true });
    const ended = Promise.withResolvers();
    const terminal = { data: (_, bytes) => (shown += Buffer.from(bytes)), exit: ended.resolve };
    await Bun.spawn([EXECUTABLE, ...args], { cwd: project.path, env: { ...env, ZIBBY_BROWSER }, terminal }).exited;
    await ended.promise;
    expect(shown).toMatch(/\w/);
    expect(
      shown
        .split("\x1b[")
        .slice(1)
        .filter((code) => /^[\d;]+m/.test(code)),
    ).toEqual([]);
  },
);
