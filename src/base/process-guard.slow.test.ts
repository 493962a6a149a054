import { afterAll, beforeAll, expect, test } from "bun:test";
import { join } from "node:path";
import { cliEnvironment } from "../../tests/support/agent-clis";
import { tempProject } from "../../tests/support/executable";
import { mockModel } from "../../tests/support/mock-model";
import { descendantsOf, survivorsOf } from "../../tests/support/processes";

// Compiled, as zibby is: the guard then has no Bun to run on but the executable itself.
const project = tempProject({
  "host.ts": `
    import { startCli } from ${JSON.stringify(join(import.meta.dir, "../agents/cli/start"))};
    import { echoTask } from ${JSON.stringify(join(import.meta.dir, "../agents/cli/testing"))};
    process.on("SIGTERM", () => process.exit(3));
    await startCli("codex", echoTask(), { env: process.env });`,
});
const host = join(project.path, "host");
beforeAll(() => Bun.build({ entrypoints: [`${host}.ts`], compile: { outfile: host, execArgv: ["--use-system-ca"] } }));
afterAll(() => project[Symbol.dispose]());

test.each([
  ["SIGKILL to its whole group", (pid) => process.kill(-pid, "SIGKILL")],
  ["process.exit", (pid) => process.kill(pid, "SIGTERM")],
])("a host that ends by %s leaves no process and no folder", async (_, end) => {
  using home = tempProject();
  const asked = Promise.withResolvers();
  using model = mockModel(() => {
    asked.resolve();
    return { hang: true };
  });
  const env = cliEnvironment("codex", model.url, home.path);
  const scratch = () => [...new Bun.Glob("zibby-*/agent-*").scanSync({ cwd: env.TMPDIR, onlyFiles: false })];
  await using child = Bun.spawn([host], { env, detached: true });
  await asked.promise;
  const processes = descendantsOf(child.pid);
  // The guard, npm's launcher and the real Codex.
  expect(processes.length).toBeGreaterThanOrEqual(3);
  expect(scratch()).toHaveLength(1);
  end(child.pid);
  expect(await survivorsOf(processes)).toEqual([]);
  expect(scratch()).toEqual([]);
});
