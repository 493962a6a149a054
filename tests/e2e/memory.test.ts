import { expect, test } from "bun:test";
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Clone, projectThatSpent, tokens } from "../../src/memory/reports/testing";
import { rowOf } from "../../src/memory/testing";
import { ROOT, runZibby, tempProject } from "../support/executable";
import { HANG_MS } from "../support/patience";

const COMMANDS = ["init", "stats", "cost", "list", "forget", "import", "compact", "reset"];
const WRONG = "aaaaaaaaaa000001";

const insight = (item, content) =>
  rowOf("insights", { id: item, item, domain: "shop.test", page: "/cart", category: "timing", content });

/** Gives all that was printed once the command has ended. `answer` is typed at its question. */
async function inTerminal(args, cwd, answer) {
  let screen = "";
  const closed = Promise.withResolvers();
  const data = (terminal, bytes) => {
    screen += Buffer.from(bytes).toString();
    if (screen.endsWith("[y/N] ")) terminal.write(`${answer}\n`);
  };
  const terminal = { cols: 60, data, exit: closed.resolve };
  const child = Bun.spawn([join(ROOT, "dist/zibby"), "memory", ...args], {
    cwd,
    env: { TERM: "xterm" },
    terminal,
    timeout: HANG_MS,
  });
  const [exit] = await Promise.all([child.exited, closed.promise]);
  return { exit, screen };
}

test("mcp memory answers a call whose client has already closed its input", async () => {
  using project = await projectThatSpent([]);
  const params = { name: "memory_get_test_history", arguments: {} };
  const input = `${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params })}\n`;
  const { exit, stdout } = await runZibby(["mcp", "memory"], { cwd: project.path, input });
  expect([exit, stdout]).toEqual([0, expect.stringContaining("From memory")]);
});

test.each(COMMANDS)("memory %s has help with an example, and --json", async (name) => {
  const { stdout } = await runZibby(["memory", name, "--help"], { cwd: ROOT });
  expect(stdout).toContain("--json");
  expect(stdout.split("EXAMPLE")[1]).toContain(`zibby memory ${name}`);
});

test.each([
  ["stats", "There is no test memory"],
  ["cost", "There is no test memory"],
  ["list", "There is no test memory"],
  ["compact", "There is no test memory"],
  [`forget ${WRONG}`, "There is no test memory"],
  ["cost --since 03/04/2026", "day and month could be either way round"],
  ["cost --by week", "--by takes spec, test, domain, agent, day"],
  ["cost --csv", "cannot be given together"],
  ["compact --max-runs 0", "--max-runs takes a whole number from 1 up"],
  ["compact --max-age 90", "has no unit"],
  ["forget the coupon tip", 'Unexpected argument "coupon"'],
])("memory %s exits 3, and leaves nothing behind", async (line, message) => {
  using project = tempProject();
  const { exit, stdout } = await runZibby(["memory", ...line.split(" "), "--json"], { cwd: project.path });
  expect([exit, JSON.parse(stdout).error.message]).toEqual([3, expect.stringContaining(message)]);
  expect(readdirSync(project.path)).toEqual([]);
});

test("cost goes by UTC wherever it runs, and draws bars only in a terminal", async () => {
  using project = await projectThatSpent([{ created_at: "2026-03-01T23:30:00Z", ...tokens(900, 100, 0, null) }]);
  const cost = async (...args) =>
    (await runZibby(["memory", "cost", ...args], { cwd: project.path, env: { TZ: "Pacific/Auckland" } })).stdout;
  const csv = await cost("--by", "day", "--since", "2026-03-01T23:00", "--until", "2026-03-01", "--csv");
  expect(csv).toEndWith("\r\n2026-03-01,1,0,1,900,100,0,,1000,,1,0,0,2026-03-01,2026-03-01\r\n");
  expect(await cost()).not.toContain("█");
  expect((await inTerminal(["cost"], project.path)).screen).toContain("≥1K  \x1b[36m████████");
});

test("an entry is found by its words, and forgotten for the team", async () => {
  using shared = tempProject();
  using mine = new Clone();
  using theirs = new Clone();
  {
    using memory = await mine.open();
    memory.add({
      insights: [insight(WRONG, "The CAFÉ coupon \x1b[2Jneeds 100%"), insight("aaaaaaaaaa000002", "The cart is slow")],
    });
  }
  for (const project of [mine, theirs]) await project.run("remote", "add", `file://${shared.path}`);
  await mine.run("push");
  await theirs.run("pull");
  expect((await theirs.json("list", "/cart")).total).toBe(2);

  const { stdout } = await mine.run("list", "café", "100%");
  expect(stdout).toMatch(/^a{10} {2}insight on shop.test\/cart .*\n +timing: The CAFÉ coupon needs 100%\n\n/);
  for (const [id, message] of [
    ["aaa", "too short"],
    ["aaaaaaaaaa", "Several entries"],
    ["bbbbbbbbbb", "no entry"],
  ])
    expect(await mine.run("forget", id)).toMatchObject({ exit: 3, stderr: expect.stringContaining(message) });

  expect(await mine.json("forget", WRONG)).toMatchObject({ entry: { id: WRONG, kind: "insight" }, pushed: true });
  await theirs.run("pull");
  expect((await theirs.json("list")).entries).toMatchObject([{ text: "timing: The cart is slow" }]);

  const reset = await theirs.run("reset", "-f");
  expect(reset.stdout).toContain(`The remote file://${shared.path} is untouched`);
  writeFileSync(
    join(theirs.root, ".zibby.config.mjs"),
    `export default { memorySync: { remote: "file://${shared.path}" } };`,
  );
  await theirs.run("init");
  await theirs.run("pull");
  expect((await theirs.json("list")).total).toBe(1);
});

test("while a person's edit is uncommitted, stats gives the remedy and compact exits 3", async () => {
  using project = new Clone();
  await project.run("init");
  await project.sql("CREATE TABLE notes (id INT PRIMARY KEY);");
  expect((await project.run("stats")).stdout).toMatch(/uncommitted edits[\s\S]*dolt commit/);
  expect(await project.run("compact")).toMatchObject({ exit: 3, stderr: expect.stringContaining("uncommitted edits") });
});

test("reset asks on a terminal, and refuses without one", async () => {
  using project = await projectThatSpent([{}]);
  const folder = join(project.path, ".zibby/memory");
  writeFileSync(join(folder, "mirror.db"), "damaged");
  const piped = await runZibby(["memory", "reset"], { cwd: project.path });
  expect(piped).toMatchObject({ exit: 3, stderr: expect.stringContaining("pass -f") });
  const declined = await inTerminal(["reset"], project.path, "");
  expect(declined).toEqual({ exit: 3, screen: expect.stringMatching(/There is no remote[\s\S]*Nothing was deleted/) });
  expect(existsSync(folder)).toBe(true);
  expect((await inTerminal(["reset"], project.path, "y")).exit).toBe(0);
  expect(existsSync(folder)).toBe(false);
});
