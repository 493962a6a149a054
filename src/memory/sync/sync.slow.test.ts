import { expect, test } from "bun:test";
import { readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { tempProject } from "../../../tests/support/executable";
import { s3Error, smallS3 } from "../../../tests/support/small-s3";
import { inMirror, sessionOf } from "../testing";
import { Unreachable } from "./faults";
import { Teammate } from "./testing";

const BUCKET = "aws://bucket/team";
const isSwap = (method, key) => method === "PUT" && key.endsWith("zibby-memory.json");

test("three clones that began separately push at once, and end with the same rows and exact totals", async () => {
  using remote = tempProject();
  using a = await Teammate.of(remote.path);
  using b = await Teammate.of(remote.path);
  using c = await Teammate.of(remote.path, { apart: true });
  const team = [a, b, c];
  for (const round of [1, 2]) {
    for (const [index, one] of team.entries()) one.memory.add(sessionOf(`${round}-${index}`));
    await Promise.all(team.map((one) => one.push({ commit: "Run" })));
  }
  await Promise.all(team.map((one) => one.pull()));
  const rows = await a.project.inDolt();
  expect(rows.selector_history).toHaveLength(6);
  for (const { memory } of team) {
    expect(inMirror(memory)).toEqual(rows);
    const totals = memory.db.$client.query("SELECT SUM(sessions), SUM(input_tokens) FROM spend_totals").values();
    expect(totals).toEqual([[6, 600]]);
  }
});

test("no dolt is needed with no remote, or to pull nothing; local rows never travel", async () => {
  using remote = tempProject();
  using a = await Teammate.of(remote.path);
  using b = await Teammate.of(remote.path);
  a.memory.add(sessionOf("failed"), { local: true });
  await a.record("a1");
  await a.push();
  expect(await b.pull()).toEqual({ remote: `file://${remote.path}`, commits: 1 });
  expect(b.sessions).toEqual(["a1"]);
  expect(await b.project.sql("SELECT message FROM dolt_log LIMIT 1;")).toEqual([
    { message: "Merge what the team learned" },
  ]);
  for (const one of [a, b]) expect(await one.withoutDolt(() => one.pull())).toMatchObject({ commits: 0 });

  rmSync(join(a.project.paths.folder, "sync"), { recursive: true });
  await a.project.sql("CALL DOLT_REMOTE('remove', 'origin');");
  expect(await a.withoutDolt(() => a.push())).toEqual({ commits: 0 });
});

test("a folder that is gone is not made again, and the rows go once it is back", async () => {
  using share = tempProject({ "team/LOCK": "" });
  const [there, away] = [join(share.path, "team"), join(share.path, "away")];
  using a = await Teammate.of(there);
  await a.record("a1");
  renameSync(there, away);
  await expect(a.push()).rejects.toThrow("cannot be reached: there is no such folder");
  expect(readdirSync(share.path)).toEqual(["away"]);
  renameSync(away, there);
  await a.push();

  rmSync(a.project.paths.repository, { recursive: true });
  a.memory.db.$client.run("DELETE FROM spend");
  await a.pull();
  expect(a.sessions).toEqual(["a1"]);
});

test("a newer format on the remote is refused, and nothing changes", async () => {
  using remote = tempProject();
  using newer = await Teammate.of(null);
  await newer.project.sql(`INSERT INTO memory_format VALUES (2); CALL DOLT_COMMIT('-am', 'Format 2');
    CALL DOLT_REMOTE('add', 'origin', 'file://${remote.path}'); CALL DOLT_PUSH('origin', 'main');`);
  using a = await Teammate.of(remote.path);
  await a.record("a1");
  const files = readdirSync(remote.path);
  await expect(a.pull()).rejects.toThrow("written by a newer zibby");
  await expect(a.push()).rejects.toThrow("written by a newer zibby");
  expect(readdirSync(remote.path)).toEqual(files);
  expect(await a.project.sql("SELECT message FROM dolt_log LIMIT 1;")).toEqual([{ message: "Run a1" }]);
});

test("through a bucket, a push counts only when its swap succeeds", async () => {
  using s3 = smallS3();
  using a = await Teammate.of(BUCKET, s3);
  using b = await Teammate.of(BUCKET, s3);
  await Promise.all([a.record("a1"), b.record("b1")]);

  s3.intercept = (method, key) => (isSwap(method, key) ? s3Error(403, "AccessDenied") : undefined);
  await expect(a.push()).rejects.toThrow("aws://bucket/team cannot be reached: AccessDenied");
  s3.intercept = async (method, key) => {
    if (!isSwap(method, key)) return;
    s3.intercept = undefined;
    await b.push();
  };
  expect(await a.push()).toEqual({ remote: BUCKET, commits: 1 });

  writeFileSync(join(b.project.paths.folder, "sync/relay/manifest"), "damaged");
  await b.pull();
  for (const one of [a, b]) {
    expect(one.sessions).toEqual(["a1", "b1"]);
    s3.requests.length = 0;
    await one.withoutDolt(() => one.pull());
    expect(s3.requests).toEqual(["GET team/zibby-memory.json"]);
  }

  s3.objects.clear();
  await a.push();
  using newcomer = await Teammate.of(BUCKET, s3);
  await newcomer.pull();
  expect(newcomer.sessions).toEqual(["a1", "b1"]);
});

test.each(["the relay", "Dolt"])("a server that never answers %s costs a bounded wait", async (client) => {
  using silent = Bun.listen({ hostname: "127.0.0.1", port: 0, socket: { data() {} } });
  using s3 = smallS3();
  const url = `http://127.0.0.1:${silent.port}`;
  const env = { ...s3.env, AWS_ENDPOINT_URL_S3: url };
  using a = await Teammate.of(client === "Dolt" ? `${url}/team/memory` : BUCKET, { env });
  const error = await a.pull({ timeoutMs: 1000 }).catch((error) => error);
  expect(error).toBeInstanceOf(Unreachable);
  expect(error.message).toContain("did not end within 1 s");
  await a.record("a1");
  expect(a.project.warnings).toEqual([]);
});
