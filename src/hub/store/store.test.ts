import { Database } from "bun:sqlite";
import { afterAll, describe, expect, test } from "bun:test";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { tempProject } from "../../../tests/support/executable";
import { runKeyOf } from "../../model/run-id";
import * as cases from "../routes/cases";
import { whoAmI } from "../routes/logins";
import * as people from "../routes/people";
import * as results from "../routes/results";
import { startHub } from "../server/serve";
import { BARE_MACHINE, clientOf, sessionInfo, sessionTar, testHub } from "../testing";
import { backUp } from "./backup";
import { openHub } from "./hub";
import { sessionsOf } from "./sessions";

const team = await testHub({ limits: { uploadBytes: 100_000, sessionFiles: 5 } });
afterAll(() => team[Symbol.asyncDispose]());
const { admin, hub } = team;
const other = clientOf(team.url, (await admin.call(people.createProject, { body: { name: "other" } })).token);

const upload = (id, bytes, client = admin) => client.call(results.uploadSession, { params: { id }, bytes });
const refusal = (call) =>
  call.then(
    () => "accepted",
    ({ status, message }) => `${status} ${message}`,
  );
const filesIn = (folder) => readdirSync(folder, { recursive: true }).sort();
let clock = Date.parse("2026-01-01");
const report = (id, part, name = crypto.randomUUID(), client = admin) => {
  const body = { status: "passed", endedAt: new Date(clock++).toISOString(), sessions: [], tests: [], ...part };
  return client.call(results.reportPart, { params: { id, part: name }, body });
};
const result = (id, status, caseId) => ({ id, title: id, status, durationMs: 1, sessionId: "s", caseId });
const push = (path, text, more = []) =>
  admin.call(cases.pushCase, { body: { path, title: "T", files: [{ path, base64: btoa(text) }, ...more] } });

describe("sessions", () => {
  test("the first upload is kept, also when several come at once", async () => {
    const tar = await sessionTar("once", { "video/recording.webm": "first" });
    const answers = await Promise.all(Array.from({ length: 8 }, () => upload("once", tar)));
    expect(answers.filter(({ isNew }) => isNew)).toHaveLength(1);
    expect(await upload("once", await sessionTar("once", { "video/recording.webm": "second" }))).toEqual({
      isNew: false,
    });
    expect(readFileSync(join(sessionsOf(hub, "default"), "once/video/recording.webm"), "utf8")).toBe("first");
  });

  test.each([
    [{ "../../../escape.txt": "x" }, /^400 .*not allowed/],
    [{ [join(hub.folder, "escape.txt")]: "x" }, /^400 .*not allowed/],
    [{ "a\\..\\..\\escape.txt": "x" }, /^400 .*not allowed/],
    [{ link: { type: "symlink", linkname: hub.folder }, "link/escape.txt": "x" }, /^400 .*not a plain file/],
    [{ link: { type: "link", linkname: join(hub.folder, "hub.db") } }, /^400 .*not a plain file/],
    [{ a: "x", "a/b": "x" }, /^400 .*one path twice/],
    [{ "session.json": "{" }, /^400 .*damaged/],
    [{ "session.json": JSON.stringify(sessionInfo("another")) }, /^400 .*another id/],
    [{ "session.json": '{"formatVersion":99}' }, /^409 .*format 99/],
    [{ big: new Uint8Array(100_001) }, /^413 .*0.1 MB/],
    [{ a: "", b: "", c: "", d: "", e: "" }, /^413 .*5 files/],
  ])("bad upload %# is refused, and leaves nothing", async (files, reason) => {
    const before = filesIn(hub.folder);
    expect(await refusal(upload("bad", await sessionTar("bad", files)))).toMatch(reason);
    expect(filesIn(hub.folder)).toEqual(before);
  });

  test("so is one that is cut short, is no tar, or streams past the limit", async () => {
    const before = filesIn(hub.folder);
    const whole = await sessionTar("bad", { big: new Uint8Array(50_000) });
    for (const bytes of [whole.slice(0, 20_000), new Blob(["not a tar".repeat(200)]), new Blob([])])
      expect(await refusal(upload("bad", bytes))).toStartWith("400 The upload is not a session");
    const endless = new ReadableStream({ pull: (out) => Bun.sleep(1).then(() => out.enqueue(new Uint8Array(16_384))) });
    const headers = { authorization: `Bearer ${team.token}` };
    const address = `${team.url}/api/v1/projects/default/sessions/`;
    expect((await fetch(`${address}bad`, { method: "PUT", headers, body: endless })).status).toBe(413);
    expect((await fetch(`${address}..%2F..%2Fbad`, { method: "PUT", headers, body: whole })).status).toBe(400);
    expect(filesIn(hub.folder)).toEqual(before);
  });
});

describe("runs", () => {
  const view = (id) => admin.call(results.getRun, { params: { id } });

  test("shards make one run, which is not passed while one is missing", async () => {
    await report("sharded", { shard: { index: 2, total: 3 }, tests: [result("b", "passed")] });
    expect(await view("sharded")).toMatchObject({ status: "incomplete", missingShards: ["1/3", "3/3"] });
    await report("sharded", { shard: { index: 1, total: 3 }, status: "failed", tests: [result("a", "failed")] });
    await report("sharded", { shard: { index: 3, total: 3 } });
    expect(await view("sharded")).toMatchObject({ status: "failed", missingShards: [] });
    await report("sharded", { shard: { index: 1, total: 3 }, tests: [result("a", "passed")] });
    expect(await view("sharded")).toMatchObject({ status: "passed", tests: [{ id: "b" }, { id: "a" }] });
    const { runs } = await admin.call(results.listRuns);
    expect(runs.filter(({ id }) => id === "sharded")).toHaveLength(1);
  });

  test("a part counts once, and deleting a run takes its sessions", async () => {
    await upload("doomed", await sessionTar("doomed"));
    const part = { sessions: ["doomed"], tests: [result("a", "passed")] };
    expect([await report("twice", part, "p"), await report("twice", part, "p")]).toEqual([
      { isNew: true },
      { isNew: false },
    ]);
    expect((await view("twice")).tests).toHaveLength(1);
    await admin.call(results.deleteRun, { params: { id: "twice" } });
    expect(await refusal(view("twice"))).toStartWith("404");
    expect(readdirSync(sessionsOf(hub, "default"))).not.toContain("doomed");
  });
});

describe("cases and executions", () => {
  test("a case keeps its id, and an execution the version that it was made with", async () => {
    const { id, ...first } = await push("specs/a.txt", "one");
    expect(first).toMatchObject({ version: 1, change: "created" });
    expect(await push("specs/a.txt", "one")).toMatchObject({ id, version: 1, change: "unchanged" });
    const execution = await admin.call(cases.createExecution, { body: { name: "E", cases: [id, id] } });
    expect(await push("specs/a.txt", "two")).toMatchObject({ id, version: 2, change: "updated" });
    expect((await admin.call(cases.listCases)).cases).toMatchObject([{ id, version: 2 }]);
    await admin.call(cases.deleteCase, { params: { id } });
    expect((await admin.call(cases.listCases)).cases).toEqual([]);
    expect(await refusal(admin.call(cases.getCase, { params: { id } }))).toStartWith("404");
    expect(await admin.call(cases.getExecution, { params: execution })).toMatchObject({ cases: [{ id, version: 1 }] });
    const { files } = await admin.call(cases.getCase, { params: { id }, query: { version: 1 } });
    expect(files).toEqual([{ path: "specs/a.txt", base64: btoa("one") }]);
  });

  test.each(["../a.txt", "/a.txt", ".git/hooks/a.txt", "C:/a.txt", "a//b.txt", "a.txt", "a.txt/b"])(
    "a case may not bring the file %s",
    async (path) => expect(await refusal(push("a.txt", "x", [{ path, base64: "" }]))).toStartWith("400"),
  );

  test("an execution passes only when every test of every case has", async () => {
    const [a, b] = [(await push("a.txt", "a")).id, (await push("b.txt", "b")).id];
    const { id, status } = await admin.call(cases.createExecution, { body: { name: "E", cases: [a, b] } });
    const after = async (...[tests, more]) => {
      await report(crypto.randomUUID(), { execution: id, caseSizes: { [a]: 1, [b]: 2 }, tests, ...more });
      const execution = await admin.call(cases.getExecution, { params: { id } });
      return [execution.status, ...execution.cases.map(({ status }) => status)];
    };
    expect(status).toBe("not run");
    expect(await after([result("a", "passed", a)])).toEqual(["incomplete", "passed", "not run"]);
    expect(await after([result("b1", "passed", b)])).toEqual(["incomplete", "passed", "incomplete"]);
    expect(await after([result("b2", "failed", b), result("b2", "passed", b)])).toEqual(["failed", "passed", "failed"]);
    const late = { endedAt: "2025-01-01T00:00:00.000Z" };
    expect(await after([result("b2", "passed", b)], late)).toEqual(["failed", "passed", "failed"]);
    expect(await after([result("b2", "passed", b)])).toEqual(["passed", "passed", "passed"]);
    const inFirefox = (status) => ({ ...result("a", status, a), browser: "firefox" });
    await after([inFirefox("failed")]);
    expect(await after([{ ...result("a", "passed", a), browser: "chromium" }])).toEqual(["failed", "failed", "passed"]);
    expect(await after([inFirefox("passed")])).toEqual(["passed", "passed", "passed"]);
    const doubtful = { ...result("b2", "passed", b), failsStrict: true };
    expect(await after([doubtful], { status: "failed" })).toEqual(["failed", "passed", "failed"]);
  });
});

test("one project's ids mean nothing in another", async () => {
  const stored = await push("secret.txt", "x");
  const execution = await admin.call(cases.createExecution, { body: { name: "E", cases: [stored.id] } });
  await report("ours", {});
  for (const call of [
    () => other.call(cases.getCase, { params: stored }),
    () => other.call(cases.deleteCase, { params: stored }),
    () => other.call(cases.getExecution, { params: execution }),
    () => other.call(cases.createExecution, { body: { name: "E", cases: [stored.id] } }),
    () => other.call(results.getRun, { params: { id: "ours" } }),
    () => other.call(results.deleteRun, { params: { id: "ours" } }),
    () => report("theirs", { execution: execution.id }, "p", other),
    async () => other.call(people.revokeToken, { params: await admin.call(whoAmI) }),
  ])
    expect(await refusal(call())).toStartWith("404");
});

test("a token does no more than its user may, ends with the user, and is stored only as a hash", async () => {
  const token = await team.tokenFor("deployer", "ana");
  const ana = clientOf(team.url, token);
  await admin.call(people.setRole, { params: { name: "ana" }, body: { role: "viewer" } });
  expect((await ana.call(whoAmI)).role).toBe("viewer");
  expect(await refusal(admin.call(people.createToken, { body: { user: "ana", role: "member" } }))).toStartWith("409");
  expect(await refusal(admin.call(people.removeUser, { params: { name: "admin" } }))).toStartWith("409");
  const listed = await fetch(`${team.url}/api/v1/projects/default/tokens`, {
    headers: { authorization: `Bearer ${team.token}` },
  });
  expect(await listed.text()).not.toMatch(/[0-9a-f]{64}/);
  for (const name of ["hub.db", "hub.db-wal"])
    expect(readFileSync(join(hub.folder, name), "latin1")).not.toContain(token.slice(-64));
  expect(statSync(hub.folder).mode & 0o077).toBe(0);
  await admin.call(people.removeUser, { params: { name: "ana" } });
  expect(await refusal(ana.call(whoAmI))).toStartWith("401");
});

describe("the data folder", () => {
  const options = { host: "127.0.0.1", port: 0, machine: BARE_MACHINE, log: console.error };

  test("a backup of a running hub is a hub", async () => {
    using spare = tempProject({ "full/file": "x" });
    await upload("kept", await sessionTar("kept"));
    await report("kept", { sessions: ["kept"] });
    await expect(backUp(hub.folder, join(spare.path, "full"))).rejects.toThrow("exists already");
    await expect(backUp(hub.folder, join(hub.folder, "copy"))).rejects.toThrow("inside the hub's own folder");
    await backUp(hub.folder, join(spare.path, "copy"));
    await using copy = await startHub({ ...options, folder: join(spare.path, "copy") });
    expect(copy.token).toBeUndefined();
    expect(await clientOf(copy.url, team.token).call(results.getRun, { params: { id: "kept" } })).toBeTruthy();
    expect(readdirSync(sessionsOf(copy.hub, "default"))).toContain("kept");
    for (const { folder } of [hub, copy.hub])
      for (const name of ["hub.db", "hub.db-wal"]) expect(statSync(join(folder, name)).mode & 0o777).toBe(0o600);
  });

  test("one that is in use, newer, damaged or someone else's is refused and left as it is", async () => {
    await expect(openHub(hub.folder)).rejects.toThrow("Another hub is running");
    using folders = tempProject({ "newer/x": "", "damaged/x": "", "foreign/incoming/letter": "x", file: "" });
    const newer = new Database(join(folders.path, "newer/hub.db"));
    newer.run("PRAGMA user_version = 99");
    newer.close();
    writeFileSync(join(folders.path, "damaged/hub.db"), "not a database".repeat(100));
    for (const [name, reason, kept] of [
      ["newer", "has format 99", "newer/hub.db"],
      ["damaged", "is damaged", "damaged/hub.db"],
      ["foreign", "but no hub.db", "foreign/incoming/letter"],
      ["file", "is not a folder", "file"],
    ]) {
      const before = readFileSync(join(folders.path, kept));
      await expect(openHub(join(folders.path, name))).rejects.toThrow(reason);
      expect(readFileSync(join(folders.path, kept))).toEqual(before);
    }
  });

  test("a first start that cannot listen does not use up the first token", async () => {
    using folder = tempProject();
    const taken = Number(new URL(team.url).port);
    await expect(startHub({ ...options, folder: folder.path, port: taken })).rejects.toThrow("cannot listen");
    await using second = await startHub({ ...options, folder: folder.path });
    expect(second.token).toStartWith("zby_default_");
  });
});

test("the attempts that a hub of format 3 kept apart become one run", async () => {
  using folder = tempProject();
  const ids = ["github-8-1", "github-8-2", "github-80-10", "github-8", "github-8-1-1", "github-8a-1", "night-1"];
  {
    using old = new Database(join(folder.path, "hub.db"));
    for (const name of ["0001-hub", "0002-jobs", "0003-memory"])
      old.run(readFileSync(join(import.meta.dir, `${name}.sql`), "utf8"));
    old.run("PRAGMA user_version = 3; INSERT INTO projects VALUES ('default', '')");
    for (const id of ids) old.run("INSERT INTO runParts VALUES ('default', ?, 'p', NULL, '', 'ana', '{}')", [id]);
  }
  using opened = await openHub(folder.path);
  expect(opened.db.values("SELECT runKey FROM runParts ORDER BY rowid").flat()).toEqual(ids.map(runKeyOf));
});
