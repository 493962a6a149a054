#!/usr/bin/env node
// Needs only Node and npm. Installs and compiles what is missing, then runs zibby; `--bun <args>` runs the pinned Bun.
import { spawn, spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { constants } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const windows = process.platform === "win32";
const suffix = windows ? ".exe" : "";
const platform = `${windows ? "windows" : process.platform}-${process.arch.replace("arm64", "aarch64")}`;
const bunPackage = `@oven/bun-${platform}`;
const zibby = join(root, "dist", `zibby${suffix}`);
const manifest = readJson(join(root, "package.json"));
const SOURCES = ["cmd", "src", "scripts", "migrations", "specs", "package.json", "package-lock.json"];

function readJson(path) {
  return JSON.parse(readFileSync(path, "utf8"));
}

function fail(message) {
  console.error(message);
  process.exit(3);
}

/** A package's folder. Where zibby is itself a dependency, npm puts its packages in a folder above. */
function locate(name) {
  return [join(root, "node_modules", name), join(root, "..", name)].find((path) =>
    existsSync(join(path, "package.json")),
  );
}

function prepare(saying, remedy, program, args, options) {
  console.error(saying);
  const { status } = spawnSync(program, args, { cwd: root, stdio: ["ignore", 2, 2], timeout: 900_000, ...options });
  if (status !== 0) fail(`That did not work. ${remedy}`);
}

function install() {
  const bunVersion = manifest.optionalDependencies[bunPackage];
  if (!bunVersion)
    fail(`zibby cannot be built on ${platform}. It needs Linux, macOS or Windows on a 64-bit processor.`);
  // npm leaves the lockfile out of a package, and only a clone needs the development tools.
  const clone = existsSync(join(root, "package-lock.json")) && !root.includes("node_modules");
  const wanted = { ...manifest.dependencies, ...(clone && manifest.devDependencies), [bunPackage]: bunVersion };
  const current = ([name, version]) => locate(name) && readJson(join(locate(name), "package.json")).version === version;
  if (Object.entries(wanted).every(current)) return;
  const args = ["install", "--no-save", "--include=optional", clone ? "--include=dev" : "--omit=dev"];
  prepare("Installing zibby's packages with npm…", `Run "npm install" in ${root}`, "npm", args, { shell: windows });
}

function changedSince(time, path) {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats || /\.test\.ts$|\.zibby$|specs.acceptance$/.test(path)) return false;
  if (stats.mtimeMs > time) return true;
  return stats.isDirectory() && readdirSync(path).some((name) => changedSince(time, join(path, name)));
}

function compile(bun) {
  const built = statSync(zibby, { throwIfNoEntry: false })?.mtimeMs;
  if (built && !SOURCES.some((path) => changedSince(built, join(root, path)))) return;
  prepare("Compiling zibby…", `Check that you may write to ${root}, and the errors above.`, bun, [
    "scripts/compile.ts",
  ]);
}

function run(program, args, cwd) {
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => child.kill(signal));
  const child = spawn(program, args, {
    cwd,
    stdio: "inherit",
    env: { ...process.env, ZIBBY_LAUNCHER_PID: process.pid },
  });
  child.on("error", (error) => fail(`Could not run ${program}: ${error.message}`));
  child.on("exit", (code, signal) => process.exit(code ?? 128 + constants.signals[signal]));
}

install();
const bun = join(locate(bunPackage) ?? fail(`npm did not install ${bunPackage}.`), "bin", `bun${suffix}`);
const args = process.argv.slice(2);
if (args[0] === "--bun") {
  run(bun, args.slice(1));
} else {
  compile(bun);
  // `npm start` moves to this package's folder. Another project's script has already chosen its own.
  const viaNpmStart = process.env.npm_package_json === join(root, "package.json");
  run(zibby, args, viaNpmStart ? process.env.INIT_CWD : undefined);
}
