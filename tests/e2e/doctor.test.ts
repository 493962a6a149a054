import { expect, test } from "bun:test";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { runZibby, tempProject } from "../support/executable";

test("a browser is all it takes", async () => {
  using project = tempProject();
  const { exit, stdout, stderr } = await runZibby(["doctor"], { cwd: project.path });
  expect([exit, stderr]).toEqual([0, ""]);
  expect(stdout).toMatch(/^✓ Browser +\d+\./);
  expect(stdout).toMatch(/- Dolt +not on PATH/);
});

test("agents are looked up but never run, and Dolt gives its version", async () => {
  using project = tempProject({
    "bin/codex": '#!/bin/sh\n: > "$PATH/ran"\n',
    "bin/dolt": "#!/bin/sh\necho 'dolt version 1.2.3'\n",
  });
  const bin = join(project.path, "bin");
  const { stdout } = await runZibby(["doctor", "--json"], { cwd: project.path, env: { PATH: bin } });
  expect(JSON.parse(stdout)).toMatchObject({
    status: "ok",
    agents: [
      { name: "cursor", path: null },
      { name: "claude", path: null },
      { name: "codex", path: join(bin, "codex") },
      { name: "gemini", path: null },
    ],
    dolt: { path: join(bin, "dolt"), version: "1.2.3" },
  });
  expect(existsSync(join(bin, "ran"))).toBe(false);
});

test("the config's browser is really started, from any folder of the project", async () => {
  using project = tempProject({
    ".zibby.config.mjs": 'export default { browser: { path: "tools/chrome" } };',
    "tools/chrome": "#!/bin/sh\necho 'out of order' >&2; exit 1\n",
    "specs/.keep": "",
  });
  const { exit, stdout } = await runZibby(["doctor", "--json"], { cwd: join(project.path, "specs") });
  expect(exit).toBe(3);
  expect(JSON.parse(stdout)).toMatchObject({
    status: "error",
    browser: {
      works: false,
      path: join(project.path, "tools/chrome"),
      problem: expect.stringContaining("out of order"),
    },
  });
});

test("a wrong ZIBBY_BROWSER is named, with a remedy", async () => {
  using project = tempProject();
  const { exit, stdout } = await runZibby(["doctor"], { cwd: project.path, env: { ZIBBY_BROWSER: "/no/chrome" } });
  expect(exit).toBe(3);
  expect(stdout).toMatch(/✗ Browser +ZIBBY_BROWSER names "\/no\/chrome".+\n +Point it at/);
});
