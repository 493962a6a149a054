import { afterAll, expect, test } from "bun:test";
import { tempProject } from "../../tests/support/executable";
import { loadProject } from "../base/project/project";
import { discover } from "./discover";
import { select } from "./select";

const folder = tempProject({
  "test-specs/cart/add.txt": "Title: Add @smoke\nOpen /",
  "test-specs/cart/pay.md": "# Pay @smoke @slow\n1. Open /",
  "test-specs/my notes/[id].txt": "Title: Odd\nOpen /",
  "test-specs/README.md": "Not a spec",
});
afterAll(() => folder[Symbol.dispose]());
const project = await loadProject(folder.path, {});

test.each([
  [["test-specs/**/*.md"], {}, "Pay"],
  [["**/{add,pay}.*"], {}, "Add Pay"],
  [["test-specs/c*"], {}, "Add Pay"],
  [["test-specs/my notes/*.txt"], {}, "Odd"],
  [["test-specs/my notes/[id].txt"], {}, "Odd"],
  [["Open /find?q=*.txt"], {}, "Open /find?q=*.txt"],
  [[], { tags: ["@Smoke"], skipTags: ["slow"] }, "Add"],
  [[], { grep: "^odd$|@slow" }, "Pay Odd"],
  [[], { grep: "cart/" }, "Add Pay"],
])("%j with %j", async (args, selection, titles) => {
  const tests = select(await discover(args, project, folder.path), { tags: [], skipTags: [], ...selection });
  expect(tests.map(({ title }) => title).join(" ")).toBe(titles);
});
