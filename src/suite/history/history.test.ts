import { expect, test } from "bun:test";
import { mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { tempProject } from "../../../tests/support/executable";
import { writeWhole } from "../../base/write-whole";
import { NO_TOKENS } from "../../model/usage";
import { SessionReader } from "../../sessions/reader";
import { Catalog } from "./catalog";
import { findRuns } from "./find";
import { readDetail } from "./read-detail";

const idOf = (number) => `${1_700_000_000_000 + number}_test`;
const LINES = ["Open /", "Click Pay", "Verify Paid"].map((text, at) => ({ file: "a.txt", line: at + 1, text }));
const outcome = (status, more) => ({ kind: "test", attempt: 1, status, durationMs: 5, tokens: NO_TOKENS, ...more });

function history() {
  const project = tempProject();
  const folder = join(project.path, "sessions");
  const write = (number, files) => {
    for (const [name, content] of Object.entries(files))
      writeWhole(join(folder, idOf(number), name), typeof content === "string" ? content : JSON.stringify(content));
  };
  const add = (number, files, { title = "Pay", ...more } = {}) => {
    const lines = LINES.map((line) => ({ ...line, section: "step" }));
    const test = { id: title, spec: `${title}.txt`, title, tags: ["shop"], data: {}, lines, asides: [] };
    const info = { formatVersion: 1, id: idOf(number), runId: `run${number}`, createdAt: new Date().toISOString() };
    write(number, { "session.json": { ...info, test, ...more }, ...files });
  };
  const detail = (number) => readDetail(SessionReader.at(folder, idOf(number)));
  return { ...project, folder, write, add, detail, catalog: new Catalog(folder) };
}

test("sessions are filtered, and a test's history tells flaky from broken", async () => {
  using sessions = history();
  const { add, catalog } = sessions;
  const failed = { "outcome.json": outcome("failed", { failure: { reason: "No receipt." } }) };
  add(1, failed, { git: { branch: "main" } });
  add(2, failed, { runId: "retried", git: { branch: "fix" } });
  add(3, { "outcome.json": outcome("passed", { attempt: 2 }) }, { runId: "retried", git: { branch: "fix" } });
  add(4, { "outcome.json": outcome("inactive", { reason: "No /admin." }) }, { title: "Admin", kind: "file" });
  add(5, { "outcome.json": outcome("passed") }, { parent: { sessionId: idOf(1), node: "preflight", isEdited: true } });
  const found = async (query) => (await catalog.list(query)).rows.map(({ id }) => Number.parseInt(id, 10) % 10);

  expect(await found({})).toEqual([5, 4, 3, 2, 1]);
  expect(await found({ status: "failed", branch: "fix" })).toEqual([2]);
  expect(await found({ status: "flaky" })).toEqual([3]);
  const listed = await findRuns(catalog, { branch: "fix" }, 1, sessions.path);
  expect(listed).toMatchObject([{ id: idOf(3), isFlaky: true }]);
  expect(await found({ test: "Admin.txt" })).toEqual([4]);
  expect(await found({ run: "retried" })).toEqual([3, 2]);
  expect(await found({ text: "RECEIPT @shop", offset: 1 })).toEqual([1]);
  expect(await catalog.list({ status: "failed" })).toMatchObject({
    total: 2,
    counts: { passed: 2, failed: 2, flaky: 1, inactive: 1 },
    branches: ["fix", "main"],
    histories: { Pay: { sessions: 3, passed: 1, failed: 2, runs: 2, flakyRuns: 1 } },
  });
});

test("a damaged, foreign or stale session shows what it has, and never as a pass", async () => {
  using sessions = history();
  const { add, write, detail, catalog, folder, path } = sessions;
  const result = { status: "failed", durationMs: 1, lines: [], failure: { reason: "It ran again." } };
  write(1, { "session.json": '{ "formatVer', "title.txt": "Cut short\n" });
  write(2, { "session.json": { formatVersion: 2 }, "generate_script/generated.spec.js": "newer" });
  add(3, { "outcome.json": outcome("failed"), "execute_live/result.json": "[" });
  add(4, { "outcome.json": "null" });
  add(5, { "outcome.json": outcome("passed"), "execute_live/result.json": result });
  add(6, {});
  mkdirSync(join(folder, idOf(7), "session.json"), { recursive: true });
  writeFileSync(join(folder, "notes"), "");
  writeFileSync(join(path, "private"), "private");
  symlinkSync(join(folder, idOf(5)), join(folder, idOf(8)));
  mkdirSync(join(folder, idOf(6), "generate_script"));
  symlinkSync(join(path, "private"), join(folder, idOf(6), "generate_script/generated.spec.js"));

  expect((await catalog.list({})).rows.toReversed()).toMatchObject([
    { status: "damaged", title: "Cut short", reason: "session.json is damaged." },
    { status: "damaged", reason: expect.stringContaining("format 2") },
    { status: "failed" },
    { status: "damaged", reason: "outcome.json is damaged." },
    { status: "failed", reason: "It ran again." },
    { status: "unfinished" },
    { status: "damaged", reason: "session.json is missing." },
  ]);
  expect(detail(3)).toMatchObject({ lines: LINES, damage: ["execute_live/result.json is damaged."] });
  expect([1, 2, 6, 7].map((number) => detail(number).script)).toEqual([undefined, undefined, undefined, undefined]);
});

test("a session is running while its process lives, and its lines follow", async () => {
  using sessions = history();
  const { add, write, detail, catalog, path } = sessions;
  const mark = join(path, "running", `${idOf(2).split("_")[0]}_${process.pid}`);
  const ended = `${JSON.stringify({ ...LINES[0], status: "passed", by: "rules", healed: false })}\n{"file":"a.t`;
  const statuses = async () => (await catalog.list({})).rows.map(({ status }) => status);
  writeWhole(mark, "");
  add(1, {});
  add(2, { "execute_live/lines.jsonl": ended });

  expect(await statuses()).toEqual(["running", "unfinished"]);
  expect(detail(2)).toMatchObject({ focus: 1, damage: [] });
  expect(detail(2).lines.map(({ status }) => status)).toEqual(["passed", "running", "pending"]);
  rmSync(mark);
  expect(await statuses()).toEqual(["unfinished", "unfinished"]);
  expect(detail(2).lines.map(({ status }) => status)).toEqual(["passed", "unfinished", "skipped"]);
  write(2, { "outcome.json": outcome("error") });
  expect(await statuses()).toEqual(["error", "unfinished"]);
});

test("a long history answers before it is read, yet a filter reaches its oldest session", async () => {
  using sessions = history();
  const { add, folder, catalog } = sessions;
  for (let number = 0; number < 300; number++) add(number, { "outcome.json": outcome(number ? "passed" : "failed") });

  const first = await catalog.list({});
  expect([first.isComplete, first.rows.length, first.rows[0].id]).toEqual([false, 50, idOf(299)]);
  expect((await new Catalog(folder).list({ status: "failed" })).rows).toMatchObject([{ id: idOf(0) }]);
  while (!(await catalog.list({})).isComplete) await Bun.sleep(10);
  rmSync(join(folder, idOf(7)), { recursive: true });
  expect((await catalog.list({})).counts).toEqual({ passed: 298, failed: 1 });
});
