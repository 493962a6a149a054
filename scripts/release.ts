// Usage: release.ts [target…]. Writes the executables, their notices and their checksums to dist/release.
import { mkdirSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { $ } from "bun";
import { notices } from "./release-notices";

const TARGETS = [
  "linux-x64",
  "linux-arm64",
  "linux-x64-musl",
  "linux-arm64-musl",
  "darwin-x64",
  "darwin-arm64",
  "windows-x64",
];
const root = resolve(import.meta.dir, "..");
const release = join(root, "dist/release");

/** The target's Bun comes from npm, so that a build needs no host but the registry. */
async function build(target: string): Promise<void> {
  const suffix = target.startsWith("windows") ? ".exe" : "";
  const folder = mkdtempSync(join(tmpdir(), "zibby-release-"));
  try {
    const bunPackage = `@oven/bun-${target.replace("arm64", "aarch64")}@${Bun.version}`;
    const tarball = (await $`npm pack --silent ${bunPackage}`.cwd(folder).text()).trim();
    await $`tar -xzf ${tarball}`.cwd(folder);
    const [outfile, bun] = [join(release, `zibby-${target}${suffix}`), join(folder, `package/bin/bun${suffix}`)];
    await $`${process.execPath} scripts/compile.ts ${outfile} bun-${target} ${bun}`.cwd(root);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const wanted = process.argv.length > 2 ? process.argv.slice(2) : TARGETS;
const unknown = wanted.find((target) => !TARGETS.includes(target));
if (unknown) {
  console.error(`There is no target "${unknown}". The targets are: ${TARGETS.join(", ")}`);
  process.exit(3);
}

rmSync(release, { recursive: true, force: true });
mkdirSync(release, { recursive: true });
for (const target of wanted) {
  console.log(`Building ${target}…`);
  await build(target);
}
await Bun.write(join(release, "NOTICES.txt"), notices(root));
const sums = [];
for (const name of readdirSync(release).sort())
  sums.push(`${Bun.SHA256.hash(await Bun.file(join(release, name)).bytes(), "hex")}  ${name}\n`);
await Bun.write(join(release, "SHA256SUMS"), sums.join(""));
console.log(`Wrote ${release}`);
