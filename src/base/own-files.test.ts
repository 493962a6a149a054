import { expect, test } from "bun:test";
import { chmodSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { tempProject } from "../../tests/support/executable";
import { changeFiles } from "./own-files";

test("a file that only its owner may read stays so when it is rewritten", () => {
  using project = tempProject({ "login.txt": "before" });
  const path = join(project.path, "login.txt");
  chmodSync(path, 0o600);
  changeFiles([{ path, content: "after", isOwn: () => true }], { hint: "" });
  expect([readFileSync(path, "utf8"), statSync(path).mode & 0o777]).toEqual(["after", 0o600]);
});
