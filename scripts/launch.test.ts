import { expect, test } from "bun:test";
import { readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { optionalDependencies } from "../package.json";
import { outcomeOf, tempProject } from "../tests/support/executable";

const BUN = `@oven/bun-${process.platform}-${process.arch.replace("arm64", "aarch64")}`;

/** A fresh clone with the real launcher. Its npm copies packages from a folder, and its zibby is a shell script. */
function clone(zibby, overrides = {}) {
  return tempProject({
    "scripts/launch.mjs": readFileSync(join(import.meta.dir, "launch.mjs"), "utf8"),
    "package.json": JSON.stringify({ dependencies: { zod: "1.0.0" }, optionalDependencies }),
    "package-lock.json": "{}",
    "src/zibby.sh": `#!/bin/sh\n${zibby}\n`,
    "bin/npm": "#!/bin/sh\necho 'npm ran'; rm -rf node_modules; cp -R registry node_modules\n",
    "registry/zod/package.json": '{ "version": "1.0.0" }',
    [`registry/${BUN}/package.json`]: JSON.stringify({ version: optionalDependencies[BUN] }),
    [`registry/${BUN}/bin/bun`]: '#!/bin/sh\necho "bun $*"; mkdir -p dist; cp src/zibby.sh dist/zibby\n',
    ...overrides,
  });
}

function launch({ path }, args = [], env = {}) {
  return Bun.spawn([Bun.which("node"), "scripts/launch.mjs", ...args], {
    cwd: path,
    env: { PATH: `${path}/bin:/usr/bin:/bin`, ...env },
    stderr: "pipe",
  });
}
const run = (...args) => outcomeOf(launch(...args));

test("the first run installs and compiles, saying so on stderr; the second only runs", async () => {
  using project = clone('printf "[%s]" "$@"; exit 2');
  expect(await run(project, ["test", "a $b"])).toEqual({
    exit: 2,
    stdout: "[test][a $b]",
    stderr: expect.stringMatching(/^Installing.+npm ran.+Compiling.+bun scripts\/compile\.ts/s),
  });
  expect((await run(project)).stderr).toBe("");
});

test("an outdated package is installed again, and a newer source compiled again", async () => {
  using project = clone("true");
  await run(project);
  writeFileSync(join(project.path, "node_modules/zod/package.json"), '{ "version": "0.9.0" }');
  expect((await run(project)).stderr).toMatch(/^Installing.+\nnpm ran\n$/);
  utimesSync(join(project.path, "src/zibby.sh"), new Date(), new Date(Date.now() + 60_000));
  expect((await run(project)).stderr).toStartWith("Compiling");
});

test("npm start runs in the user's folder, but another project's script stays where it is", async () => {
  using project = clone("pwd -P");
  const INIT_CWD = join(project.path, "src");
  const folder = async (npm_package_json) => (await run(project, [], { INIT_CWD, npm_package_json })).stdout.trim();
  expect(await folder(join(project.path, "package.json"))).toBe(INIT_CWD);
  expect(await folder("/other/package.json")).toBe(project.path);
});

test("--bun runs the pinned Bun and compiles nothing", async () => {
  using project = clone("true");
  expect(await run(project, ["--bun", "x.ts"])).toMatchObject({
    stdout: "bun x.ts\n",
    stderr: expect.not.stringContaining("Compiling"),
  });
});

test.each([
  ["SIGINT", 130],
  ["SIGTERM", 143],
])("%s is passed on", async (signal, exit) => {
  using project = clone("echo up; exec sleep 100");
  const launcher = launch(project);
  await launcher.stdout.getReader().read();
  launcher.kill(signal);
  expect([await launcher.exited, launcher.signalCode]).toEqual([exit, null]);
});

test("a failed installation is exit 3, with the command to run", async () => {
  using project = clone("true", { "bin/npm": "#!/bin/sh\nexit 1\n" });
  expect(await run(project)).toMatchObject({ exit: 3, stderr: expect.stringContaining('Run "npm install"') });
});
