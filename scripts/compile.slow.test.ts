import { expect, test } from "bun:test";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { outcomeOf, ROOT, runZibby, tempProject } from "../tests/support/executable";

/** Builds from a copy that is then deleted, so that no path baked into the executable leads anywhere. */
async function compileFromVanishedCopy(executable) {
  using copy = tempProject();
  const filter = (path) => !/^[\\/](\.git|\.ci|\.zibby|dist|node_modules[\\/]@oven)$/.test(path.slice(ROOT.length));
  cpSync(ROOT, copy.path, { recursive: true, verbatimSymlinks: true, filter });
  const build = Bun.spawn([process.execPath, "scripts/compile.ts", executable], { cwd: copy.path, stderr: "pipe" });
  expect(await outcomeOf(build)).toMatchObject({ exit: 0, stderr: "" });
}

test("the executable needs neither node nor node_modules, and ignores a project's bunfig.toml", async () => {
  using elsewhere = tempProject({ "bunfig.toml": 'preload = ["./trap.js"]', "trap.js": "process.exit(42)" });
  const options = { cwd: elsewhere.path, executable: join(elsewhere.path, "zibby") };
  await compileFromVanishedCopy(options.executable);

  const doctor = await runZibby(["doctor", "--json"], options);
  expect(doctor).toMatchObject({ exit: 0, stderr: "" });
  expect(JSON.parse(doctor.stdout).browser).toMatchObject({ works: true, version: expect.stringMatching(/^\d+\./) });

  const demo = await runZibby(["demo", "--json"], options);
  const [{ status, files }] = JSON.parse(demo.stdout).tests;
  expect([demo.exit, status, Object.keys(files)]).toEqual([0, "passed", ["script", "video", "trace"]]);
});
