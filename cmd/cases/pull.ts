import { mkdirSync } from "node:fs";
import { resolve } from "node:path";
import { ZibbyError } from "../../src/errors";
import { changeOf, writeFiles } from "../../src/hub/client/case-files";
import { fetchCases } from "../../src/hub/client/stored-tests";
import { command } from "../command";
import { COMMON, columns, connectHub } from "../hub/shared";
import { show } from "../memory/output";
import { CASES, chosenCases } from "./choice";

export default command({
  meta: {
    name: "pull",
    description: "Write stored cases into the project",
    example: ["zibby cases pull", "zibby cases pull case_52e8b0d1c6f7 --to /tmp/cases"],
  },
  args: {
    cases: CASES,
    to: { type: "string", valueHint: "dir", description: "Another folder than the project's root" },
    force: { type: "boolean", alias: "f", description: "Replace files that differ" },
    ...COMMON,
  },
  async run({ args, positionals }) {
    const { hub, project } = await connectHub(args);
    const folder = resolve(args.to ?? project.root);
    const cases = await fetchCases(hub, await chosenCases(hub, positionals));
    // Where cases share a file, the copy that was pushed last wins.
    const oldestFirst = cases.toSorted((a, b) => a.pushedAt.localeCompare(b.pushedAt)).flatMap(({ files }) => files);
    mkdirSync(folder, { recursive: true });
    const files = [...new Map(oldestFirst.map((file) => [file.path, file])).values()].map((file) => ({
      ...file,
      change: changeOf(file, folder),
    }));
    const differing = files.filter(({ change }) => change === "differs").map(({ path }) => path);
    if (differing.length > 0 && !args.force)
      throw new ZibbyError(
        `These files differ from the hub's, so nothing was written: ${differing.join(", ")}.`,
        "Replace them with --force, or pull into another folder with --to.",
      );
    writeFiles(
      files.filter(({ change }) => change !== "same"),
      folder,
    );
    const words = { new: "created", same: "unchanged", differs: "replaced" };
    const written = files.map(({ path, change }) => ({ path, change: words[change] }));
    return show({ folder, files: written }, args.json, () =>
      columns(written.map(({ path, change }) => [path, change])),
    );
  },
});
