import { afterAll, expect, test } from "bun:test";
import { symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { tempProject } from "../../../../tests/support/executable";
import { localFile } from "./local-file";

const SHOT = ".zibby/output/sessions/1/shot.png";
const inside = [
  "a.txt",
  ".env",
  ".git/config",
  ".zibby/logins/admin.json",
  ".zibby/output/sessions/1/.key",
  SHOT,
  "huge",
];
const place = tempProject({
  ...Object.fromEntries(inside.map((name) => [`app/${name}`, "text"])),
  "app/empty": "",
  "app-2/b.txt": "other",
});
const folder = join(place.path, "app");
symlinkSync(join(place.path, "app-2"), join(folder, "out"));
symlinkSync(join(folder, ".env"), join(folder, "env.txt"));
truncateSync(join(folder, "huge"), 101e6);
afterAll(() => place[Symbol.dispose]());

test("reads a file in the folder, or a session's evidence, with its name and type", async () => {
  expect(await localFile(folder, "a.txt").text()).toBe("text");
  const { name, type } = localFile(folder, join(folder, SHOT));
  expect([name, type]).toEqual(["shot.png", "image/png"]);
});

test.each(["../app-2/b.txt", "out/b.txt", "env.txt", "absent.txt", "a\0b", ...inside.slice(1, 5)])(
  "refuses %j",
  (path) => {
    expect(() => localFile(folder, path)).toThrow("is missing, hidden or outside");
  },
);

test("refuses an absolute path outside, a folder, and a file that is empty or too large", () => {
  expect(() => localFile(folder, join(place.path, "app-2/b.txt"))).toThrow("outside");
  expect(() => localFile(folder, ".")).toThrow("is not a file");
  expect(() => localFile(folder, "empty")).toThrow("has 0 bytes");
  expect(() => localFile(folder, "huge")).toThrow("has 101000000 bytes");
});
