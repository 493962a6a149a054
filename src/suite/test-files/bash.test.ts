import { afterAll, expect, test } from "bun:test";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { tempProject } from "../../../tests/support/executable";
import { survivorsOf } from "../../../tests/support/processes";
import { Secrets } from "../../sessions/secrets";
import { Bash } from "./bash";
import { Output } from "./output";

const folder = tempProject();
afterAll(() => folder[Symbol.dispose]());
const env = { PATH: process.env.PATH };
const never = new AbortController().signal;
const pidsIn = (name) => readFileSync(join(folder.path, name), "utf8").trim().split(/\s+/).map(Number);

async function run(code, signal = never) {
  await using bash = new Bash(folder.path, folder.path);
  const { output, ...rest } = await bash.run(code, env, signal);
  return { ...rest, ...output.read(new Secrets()) };
}

test("a command stops at its first error, also in a pipe, and tells the row", async () => {
  expect(await run("echo a\necho b >/dev/stderr\n(exit 7) | cat\necho c")).toMatchObject({
    exitCode: 7,
    failedRow: 3,
    output: "a\nb\n",
  });
  expect(await run("cat; printf 'no end of line'")).toMatchObject({ exitCode: 0, output: "no end of line" });
  expect((await run("kill -KILL $$; true")).exitCode).toBe(137);
  expect((await run("kill -KILL 0")).exitCode).toBeNull();
});

test("what a command leaves in the background holds up no step, and lasts as long as the test", async () => {
  {
    await using bash = new Bash(folder.path, folder.path);
    expect((await bash.run("sleep 600 & echo $! > server", env, never)).exitCode).toBe(0);
    expect((await bash.run("kill -0 $(cat server)", env, never)).exitCode).toBe(0);
  }
  expect(await survivorsOf(pidsIn("server"))).toEqual([]);
});

test("a command that is stopped goes with all its children: the deaf, the orphaned and those in other groups", async () => {
  const stop = new AbortController();
  const running = run(
    `trap '' TERM; echo started
    (sleep 600 & echo $! >> children)
    set -m; sleep 600 & echo $! $$ >> children
    perl -MPOSIX -e 'fork and wait or (setsid, print("$$\\n"), close(STDOUT), mkdir("ready"), sleep 600)' >> children`,
    stop.signal,
  );
  while (!existsSync(join(folder.path, "ready"))) await Bun.sleep(10);
  stop.abort();
  expect(await running).toMatchObject({ exitCode: null, output: expect.stringContaining("started") });
  expect(pidsIn("children")).toHaveLength(4);
  expect(await survivorsOf(pidsIn("children"))).toEqual([]);
});

test("long output keeps its start and its end", async () => {
  const { output, isCut } = await run("seq 1000000");
  expect(isCut).toBe(true);
  expect(output).toStartWith("1\n2\n");
  expect(output).toEndWith("999999\n1000000\n");
  expect(output).toContain(`[… ${6_888_896 - 65_536} bytes cut …]`);
  expect(output.length).toBeLessThan(65_600);
});

test("a secret leaves no part of itself where the output is cut", () => {
  const secret = "ZYXWVUTSRQPONMLKJ";
  const secrets = new Secrets();
  secrets.add("key", secret);
  for (let shift = 0; shift < secret.length; shift++) {
    const output = new Output();
    output.add(Buffer.from(" ".repeat(shift) + `${secret} `.repeat(6_000) + " ".repeat(shift)));
    expect(output.read(secrets).output).not.toMatch(/[A-Z]/);
  }
});
