import { statSync } from "node:fs";
import { join, resolve } from "node:path";
import { z } from "zod";
import { ZibbyError } from "../../base/errors";
import { Report } from "../../model/report";
import type { ReportFile } from "./merge";

const HINT = "Give the files that zibby test wrote with --report PATH or printed with --json.";
/** What --json prints when a run cannot start. */
const Broken = z.object({ status: z.literal("error"), error: z.object({ message: z.string() }) });
const LooksLikeReport = z.object({ runId: z.string(), tests: z.array(z.unknown()) });

/**
 * The reports in these files and folders. Other JSON in a folder, such as a session's, is passed over,
 * and so is `output`, which an earlier merge may have left there.
 */
export async function readReports(places: string[], output?: string): Promise<ReportFile[]> {
  const files = new Map<string, ReportFile>();
  for (const place of places) {
    const stats = statSync(place, { throwIfNoEntry: false });
    if (!stats) throw new ZibbyError(`${place} does not exist.`, HINT);
    const paths = stats.isDirectory() ? jsonFilesIn(place, output) : [place];
    for (const path of paths) {
      const report = await readReport(path);
      if (report) files.set(resolve(path), { path, report });
      else if (!stats.isDirectory()) throw new ZibbyError(`${path} is not a report of zibby.`, HINT);
    }
  }
  return [...files.values()];
}

function jsonFilesIn(folder: string, output?: string): string[] {
  return [...new Bun.Glob("**/*.json").scanSync({ cwd: folder, dot: true })]
    .sort()
    .map((name) => join(folder, name))
    .filter((path) => !output || resolve(path) !== resolve(output));
}

/** Undefined for JSON of another kind. */
export async function readReport(path: string): Promise<Report | undefined> {
  const json: unknown = await Bun.file(path)
    .json()
    .catch(() => {
      throw new ZibbyError(`${path} cannot be read as JSON; it may be empty or cut short.`, HINT);
    });
  const broken = Broken.safeParse(json).data;
  if (broken)
    throw new ZibbyError(`The shard that wrote ${path} did not run: ${broken.error.message}`, "Run it again.");
  if (!LooksLikeReport.safeParse(json).success) return undefined;
  const [issue] = Report.safeParse(json).error?.issues ?? [];
  if (issue)
    throw new ZibbyError(
      `The report ${path} is damaged at ${issue.path.join(".")}: ${issue.message}.`,
      "Run that shard again, with the same version of zibby as this one.",
    );
  // Not the parsed copy, which lacks the fields that merging does not read.
  return json as Report;
}
