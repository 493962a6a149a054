import { afterEach, beforeEach, expect, test } from "bun:test";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type TempProject, tempProject } from "../../../../tests/support/executable";
import { type SmallS3, s3Error, smallS3 } from "../../../../tests/support/small-s3";
import { SyncDeadline } from "../deadline";
import { Bucket } from "./bucket";
import { download, publish, readSnapshot, stampOf } from "./relay";

const INDEX = "team/zibby-memory.json";
let s3: SmallS3;
let store: Bucket;
let temp: TempProject;

beforeEach(() => {
  s3 = smallS3();
  temp = tempProject();
  const place = { bucket: "bucket", prefix: "team", shown: "aws://bucket/team" };
  store = new Bucket(place, s3.env, new SyncDeadline(30_000));
});
afterEach(() => {
  for (const part of [store, s3, temp]) part[Symbol.dispose]();
});

const folder = (who) => join(temp.path, who);
const fetchInto = async (who) => download(store, folder(who), await readSnapshot(store));
const put = (key, text, at = new Date()) => s3.objects.set(key, { bytes: Buffer.from(text), at });
const blobs = () => [...s3.objects.keys()].filter((key) => key !== INDEX);
const filesOf = (who) =>
  Object.fromEntries(readdirSync(folder(who)).map((name) => [name, readFileSync(join(folder(who), name), "utf8")]));

async function send(who, files, base) {
  base ??= await fetchInto(who);
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder(who), name), text);
  return publish(store, folder(who), base);
}

function ageEverything() {
  const then = new Date(Date.now() - 2 * 3_600_000);
  for (const object of s3.objects.values()) object.at = then;
  put(INDEX, JSON.stringify({ ...JSON.parse(Buffer.from(s3.objects.get(INDEX).bytes)), sweptAt: Number(then) }));
}

test("files travel, and only those that changed", async () => {
  const first = await send("a", { manifest: "1", table: "rows" });
  await fetchInto("b");
  s3.requests.length = 0;
  const second = await send("a", { manifest: "2" });
  const { index } = await fetchInto("b");
  expect(filesOf("b")).toEqual({ manifest: "2", table: "rows" });
  expect(s3.requests.filter((request) => request.includes("blobs/"))).toHaveLength(2);
  expect(stampOf(index)).toBe(stampOf(second));
  expect(stampOf(index)).not.toBe(stampOf(first));
});

test.each(["an empty", "a used"])("of two pushes to %s store, the later loses and is undone", async (state) => {
  if (state === "a used") await send("a", { manifest: "0" });
  const base = await fetchInto("b");
  expect(await send("a", { manifest: "a" })).toBeDefined();
  expect(await send("b", { manifest: "b", extra: "b" }, base)).toBeUndefined();
  await fetchInto("b");
  expect(filesOf("b")).toEqual({ manifest: "a" });
});

test("a push that breaks off shows nothing", async () => {
  await send("a", { manifest: "1" });
  s3.intercept = (method, key) => (method === "PUT" && key === INDEX ? s3Error(403, "AccessDenied") : undefined);
  await expect(send("a", { manifest: "2", table: "rows" })).rejects.toThrow("AccessDenied");
  await fetchInto("b");
  expect(filesOf("b")).toEqual({ manifest: "1" });
});

test("a damaged folder is repaired, and a damaged store is named", async () => {
  await send("a", { manifest: "1" });
  writeFileSync(join(folder("a"), "manifest"), "x");
  await fetchInto("a");
  expect(filesOf("a")).toEqual({ manifest: "1" });
  put(blobs()[0], "y");
  await expect(fetchInto("b")).rejects.toThrow("its copy of manifest has been altered");
  s3.objects.delete(blobs()[0]);
  await expect(fetchInto("b")).rejects.toThrow("its copy of manifest is missing");
});

test("old blobs that the index does not name are swept, and a download that meets the gap starts again", async () => {
  await send("a", { manifest: "1", table: "rows" });
  const outdated = await readSnapshot(store);
  await send("a", { manifest: "2" });
  expect(blobs()).toHaveLength(3);
  ageEverything();
  const underWay = `team/blobs/${"a".repeat(64)}.12345678`;
  put(underWay, "someone's upload");
  await send("a", { manifest: "3" });
  expect(blobs()).toHaveLength(3);
  expect(blobs()).toContain(underWay);
  await download(store, folder("b"), outdated);
  expect(filesOf("b")).toEqual({ manifest: "3", table: "rows" });
});

test("a push lands for someone who may not delete", async () => {
  await send("a", { manifest: "1" });
  ageEverything();
  s3.intercept = (method) => (method === "DELETE" ? s3Error(403, "AccessDenied") : undefined);
  expect(await send("a", { manifest: "2" })).toBeDefined();
});

test.each([
  ["not JSON", /index cannot be read/],
  [JSON.stringify({ format: 1, sweptAt: 0, files: { "../outside": `${"a".repeat(64)}.12345678` } }), /cannot be read/],
  [JSON.stringify({ format: 2, packs: [] }), /written by a newer zibby/],
])("the index %p is refused", async (text, message) => {
  put(INDEX, text);
  await expect(fetchInto("a")).rejects.toThrow(message);
  expect(readdirSync(temp.path)).toEqual([]);
});

test.each(["team/manifest", "team/photos/cat.png"])("a path that holds %s is refused", async (key) => {
  put(key, "other");
  await expect(fetchInto("a")).rejects.toThrow("aws://bucket/team already holds other data");
});

test("a server that ignores conditions gets no index", async () => {
  s3.ignoresConditions = true;
  await expect(send("a", { manifest: "1" })).rejects.toThrow("ignores conditional writes");
  expect(s3.objects.has(INDEX)).toBe(false);
});
