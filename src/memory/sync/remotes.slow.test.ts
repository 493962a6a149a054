import { afterAll, expect, test } from "bun:test";
import { readdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { tempProject } from "../../../tests/support/executable";
import { s3Error, smallS3 } from "../../../tests/support/small-s3";
import { parseAddress } from "./address";
import { addRemote, removeRemote } from "./remotes";
import { readRemote } from "./settings";
import { Teammate } from "./testing";

const s3 = smallS3();
const share = tempProject({ "photos/cat.png": "", "notes.txt": "" });
const one = await Teammate.of(null, s3);
afterAll(() => {
  for (const part of [s3, share, one]) part[Symbol.dispose]();
});

const add = (text) => addRemote(one.memory, parseAddress(text, share.path), { ...one.project, timeoutMs: 50_000 });
const remote = () => readRemote(one.project.paths.folder)?.shown;
s3.objects.set("photos/cat.png", { bytes: new Uint8Array(), at: new Date() });

test.each([
  ["./photos", "already holds other data"],
  ["./notes.txt", "already holds other data"],
  ["./not/mounted", "there is no such folder"],
  ["aws://bucket/photos", "already holds other data"],
  ["aws://[table:bucket]/photos", "already holds other data"],
  ["aws://missing/team", "NoSuchBucket"],
])("%s is refused", async (address, message) => {
  await expect(add(address)).rejects.toThrow(message);
  expect(remote()).toBeUndefined();
  expect(readdirSync(share.path).sort()).toEqual(["notes.txt", "photos"]);
});

test("a server that ignores conditional writes is refused, and left as it was", async () => {
  s3.ignoresConditions = true;
  await expect(add("s3://bucket/team")).rejects.toThrow("ignores conditional writes");
  s3.ignoresConditions = false;
  expect([remote(), ...s3.objects.keys()]).toEqual([undefined, "photos/cat.png"]);
});

test("another Dolt database is refused", async () => {
  using other = await Teammate.of(null);
  await other.project.sql(`DROP TABLE memory_format; CALL DOLT_COMMIT('-am', 'Other');
    CALL DOLT_REMOTE('add', 'origin', 'file://${share.path}/other'); CALL DOLT_PUSH('origin', 'main');`);
  await expect(add("./other")).rejects.toThrow("already holds other data");
  expect(remote()).toBeUndefined();
});

test("someone who may only read can add a bucket, and there is one remote at a time", async () => {
  s3.intercept = (method) => (method === "GET" ? undefined : s3Error(403, "AccessDenied"));
  await add("s3://bucket/team");
  s3.intercept = undefined;
  await expect(add("./second")).rejects.toThrow("already shared through aws://bucket/team");
  await removeRemote(one.memory);
  expect(remote()).toBeUndefined();
});

test("an origin added by hand is the remote", async () => {
  await one.project.sql(`CALL DOLT_REMOTE('add', 'origin', 'file://${share.path}/by hand');`);
  await one.push();
  expect(readdirSync(join(share.path, "by hand"))).toContain("manifest");
  await removeRemote(one.memory);
  expect(remote()).toBeUndefined();
});

test("a project that has moved still syncs through its bucket", async () => {
  await add("s3://bucket/team");
  using moved = await Teammate.of(null, s3);
  for (const name of [".dolt", "sync"]) {
    if (name === ".dolt") renameSync(join(moved.project.paths.folder, name), join(moved.project.root, name));
    renameSync(join(one.project.paths.folder, name), join(moved.project.paths.folder, name));
  }
  await moved.push();
  expect(s3.objects.has("team/zibby-memory.json")).toBe(true);
});
