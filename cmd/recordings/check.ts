import { defineCommand } from "citty";
import { anyWords } from "../../src/base/cli/flags";
import { json, show } from "../../src/base/cli/output";
import { EXIT } from "../../src/base/errors";
import { loadProject } from "../../src/base/project/project";
import { describeOrphan, surveyOf } from "../../src/suite/recordings-survey";

export default defineCommand({
  meta: {
    description: "List unrecorded lines and unused recordings, with no browser",
    example: "zibby recordings check test-specs",
  },
  args: {
    specs: anyWords("Spec files or folders (default: test-specs)"),
    json,
  },
  async run({ args }) {
    const found = await surveyOf(args._, await loadProject(process.cwd(), process.env));
    const { unrecorded, unusable, orphans } = found;
    const remarks = [
      ...unusable.map(({ path, problem }) => `Unusable    ${path} ${problem}`),
      ...new Set(
        unrecorded.map(
          ({ file, line, text, needsAgent }) =>
            `Unrecorded  ${file}:${line}  ${text}${needsAgent ? "  (needs an agent)" : ""}`,
        ),
      ),
      ...orphans.map((orphan) => `Orphan      ${describeOrphan(orphan)}`),
    ];
    show({ status: remarks.length ? "failed" : "passed", ...found }, args.json, [
      ...remarks,
      remarks.length === 0 && "Every line is recorded, and there are no orphans.",
      unrecorded.length + orphans.length > 0 && "",
      unrecorded.length > 0 && "Record by running: zibby test",
      orphans.length > 0 && "Remove the orphans with: zibby recordings prune",
    ]);
    return remarks.length ? EXIT.failed : EXIT.passed;
  },
});
