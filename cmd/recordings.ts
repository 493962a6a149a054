import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { EXIT, printable } from "../src/base/errors";
import { loadProject, type Project } from "../src/base/project/project";
import { discover } from "../src/suite/discover";
import { prune, type Survey, survey } from "../src/suite/recordings-survey";
import { command, group } from "./command";

const json = { type: "boolean", description: "Print one JSON document" } as const;

const describeOrphan = ({ path, line }: Survey["orphans"][number]): string =>
  line === undefined ? `${path}: its test is gone` : `${path}: the line "${line}" is gone`;

async function surveyOf(specs: string[], project: Project): Promise<Survey> {
  const hasSpecs = specs.length > 0 || existsSync(resolve(project.root, project.config.paths.specs));
  return survey(hasSpecs ? await discover(specs, project, process.cwd()) : [], project);
}

const check = command({
  meta: {
    name: "check",
    description: "Name unrecorded lines and orphans, with no browser",
    example: "zibby recordings check test-specs",
  },
  args: {
    specs: { type: "positional", required: false, description: "Spec files or folders (default: test-specs)" },
    json,
  },
  async run({ args, positionals }) {
    const found = await surveyOf(positionals, await loadProject(process.cwd(), process.env));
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
    const advice = [
      unrecorded.length > 0 && "Record by running: zibby test",
      orphans.length > 0 && "Remove the orphans with: zibby recordings prune",
    ];
    const text = remarks.length
      ? [...remarks, "", ...advice.filter(Boolean)].join("\n")
      : "Every line is recorded, and there are no orphans.";
    console.log(
      args.json
        ? JSON.stringify({ status: remarks.length ? "failed" : "passed", ...found }, null, 2)
        : printable(text.trim()),
    );
    return remarks.length ? EXIT.failed : EXIT.passed;
  },
});

const pruneCommand = command({
  meta: {
    name: "prune",
    description: "Move recordings to their renamed specs, and remove those whose test or line is gone",
    example: "zibby recordings prune",
  },
  args: { "dry-run": { type: "boolean", description: "Only say what would be done" }, json },
  async run({ args }) {
    const project = await loadProject(process.cwd(), process.env);
    const isDryRun = args["dry-run"];
    const pruned = await prune(project, { isDryRun });
    const rows = [
      ...pruned.moved.map(({ path, to }) => `${isDryRun ? "Would move" : "Moved"} ${path} to ${to}`),
      ...pruned.removed.map((orphan) => `${isDryRun ? "Would remove" : "Removed"} ${describeOrphan(orphan)}`),
    ];
    console.log(args.json ? JSON.stringify(pruned, null, 2) : printable(rows.join("\n") || "There are no orphans."));
    return EXIT.passed;
  },
});

export default group(
  {
    name: "recordings",
    description: "Check and prune the recordings in .zibby/recordings",
    example: "zibby recordings check",
  },
  { check: async () => ({ default: check }), prune: async () => ({ default: pruneCommand }) },
);
