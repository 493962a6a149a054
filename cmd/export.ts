import { relative, resolve } from "node:path";
import { defineCommand } from "citty";
import { anyWords } from "../src/base/cli/flags";
import { json, show } from "../src/base/cli/output";
import { EXIT } from "../src/base/errors";
import { loadProject } from "../src/base/project/project";
import { discover } from "../src/suite/discover";
import { exportProject } from "../src/suite/export";

export default defineCommand({
  meta: {
    description: "Write the recorded tests as a Playwright project",
    example: "zibby export --out e2e",
  },
  args: {
    specs: anyWords("Spec files or folders (default: test-specs)"),
    out: { type: "string", valueHint: "folder", default: "playwright-export", description: "Where the project goes" },
    json,
  },
  async run({ args }) {
    const project = await loadProject(process.cwd(), process.env);
    const folder = resolve(args.out);
    const exported = await exportProject(await discover(args._, project, process.cwd()), project, folder);
    const { written, skipped, needs } = exported;
    show({ folder, ...exported }, args.json, [
      ...written.map((path) => `Wrote    ${relative(process.cwd(), path)}`),
      ...skipped.map(({ test, reason }) => `Skipped  ${test}: ${reason}`),
      skipped.length > 0 && "\nA test is recorded when it passes: zibby test",
      written.length > 0 && `\nIn ${args.out}, run: npm install && npx playwright install chromium && npm test`,
      needs.length > 0 && `Set first: ${needs.join(", ")}`,
    ]);
    return skipped.length ? EXIT.undecided : EXIT.passed;
  },
});
