import { relative, resolve } from "node:path";
import { EXIT, printable } from "../src/base/errors";
import { loadProject } from "../src/base/project/project";
import { discover } from "../src/suite/discover";
import { exportProject } from "../src/suite/export";
import { command } from "./command";

export default command({
  meta: {
    name: "export",
    description: "Write the recorded tests as a Playwright project",
    example: "zibby export --out e2e",
  },
  args: {
    specs: { type: "positional", required: false, description: "Spec files or folders (default: test-specs)" },
    out: { type: "string", valueHint: "folder", default: "playwright-export", description: "Where the project goes" },
    json: { type: "boolean", description: "Print one JSON document" },
  },
  async run({ args, positionals }) {
    const project = await loadProject(process.cwd(), process.env);
    const folder = resolve(args.out);
    const exported = await exportProject(await discover(positionals, project, process.cwd()), project, folder);
    const { written, skipped, needs } = exported;
    const lines = [
      ...written.map((path) => `Wrote    ${relative(process.cwd(), path)}`),
      ...skipped.map(({ test, reason }) => `Skipped  ${test}: ${reason}`),
      ...(skipped.length ? ["", "A test is recorded when it passes: zibby test"] : []),
      ...(written.length
        ? ["", `In ${args.out}, run: npm install && npx playwright install chromium && npm test`]
        : []),
      ...(needs.length ? [`Set first: ${needs.join(", ")}`] : []),
    ];
    console.log(args.json ? JSON.stringify({ folder, ...exported }, null, 2) : printable(lines.join("\n")));
    return skipped.length ? EXIT.undecided : EXIT.passed;
  },
});
