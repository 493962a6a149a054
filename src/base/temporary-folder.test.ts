import { expect, test } from "bun:test";
import { chownSync, existsSync, mkdirSync, readdirSync, renameSync, statSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { tempProject } from "../../tests/support/executable";

const PROGRAM = `
  import { temporaryFolder } from ${JSON.stringify(join(import.meta.dir, "temporary-folder.ts"))};
  const folder = temporaryFolder("trace");
  await Bun.write(folder + "/raw", "a password");
  console.log(folder);
  await Bun.stdin.text();`;

async function start(shared) {
  const child = Bun.spawn([process.execPath, "--eval", PROGRAM], {
    cwd: shared,
    env: { TMPDIR: shared },
    stdin: "pipe",
  });
  const folder = Buffer.from((await child.stdout.getReader().read()).value).toString();
  const end = (signal) => {
    if (signal) child.kill(signal);
    else child.stdin.end();
    return child.exited;
  };
  return { root: dirname(folder.trim()), end };
}

test("a process's folder is private, outlives other processes, and goes with its own", async () => {
  using shared = tempProject();
  const first = await start(shared.path);
  expect(statSync(first.root).mode & 0o777).toBe(0o700);
  await (await start(shared.path)).end();
  expect(readdirSync(first.root, { recursive: true }).join()).toContain("raw");
  await first.end();
  expect(readdirSync(shared.path)).toEqual([]);
});

test("the next process deletes a killed one's folder, but no folder of a like name and nothing behind a link", async () => {
  using shared = tempProject({ "zibby-output/lock": "mine", "zibby-backup/notes": "mine", "zibby-script": "mine" });
  const [killed, moved] = [await start(shared.path), await start(shared.path)];
  await Promise.all([killed.end("SIGKILL"), moved.end("SIGKILL")]);
  mkdirSync(join(shared.path, "kept"));
  renameSync(moved.root, join(shared.path, "kept/copy"));
  symlinkSync(join(shared.path, "kept/copy"), join(shared.path, "zibby-linked"));
  await (await start(shared.path)).end();
  expect(readdirSync(shared.path).sort()).toEqual([
    "kept",
    ...["backup", "linked", "output", "script"].map((name) => `zibby-${name}`),
  ]);
  expect(readdirSync(join(shared.path, "kept"), { recursive: true }).join()).toContain("raw");
});

// Only root can give a folder away.
test.if(process.getuid() === 0)("another user's folder is left alone", async () => {
  using shared = tempProject();
  const killed = await start(shared.path);
  await killed.end("SIGKILL");
  chownSync(killed.root, 65534, 65534);
  await (await start(shared.path)).end();
  expect(existsSync(killed.root)).toBe(true);
});
