// The tests that did not pass when each last ran.
import { join } from "node:path";
import { z } from "zod";
import { outputFolder, prepareOutput } from "../project/output";
import type { Project } from "../project/project";
import { isOpen } from "../reports/account";
import { INLINE } from "../spec/model";
import { TEST_FILE_EXTENSION } from "../testfile/model";
import { writeWhole } from "../write-whole";
import type { TestReport } from "./report";

const FORMAT = 1;
const Failed = z.object({ id: z.string(), spec: z.string() });
type Failed = z.infer<typeof Failed>;
const Stored = z.object({ formatVersion: z.number(), tests: z.array(Failed).catch([]) });

const fileOf = (project: Project): string => join(outputFolder(project), "last-failed.json");

async function read(project: Project): Promise<z.infer<typeof Stored>> {
  const stored = await Bun.file(fileOf(project))
    .json()
    .catch(() => undefined);
  return Stored.safeParse(stored).data ?? { formatVersion: FORMAT, tests: [] };
}

/** A test file holds one test, whose id is not known while the file does not load. */
export function keyOf({ id, spec }: Failed): string {
  return TEST_FILE_EXTENSION.test(spec) ? spec : id;
}

export async function lastFailed(project: Project): Promise<Failed[]> {
  return (await read(project)).tests;
}

/** A test stays on the list until it passes, so a run of other tests forgets nothing. */
export async function rememberFailures(project: Project, reports: TestReport[]): Promise<void> {
  const before = await read(project);
  const ran = new Set(reports.map(keyOf));
  const failed = reports.filter((report) => isOpen(report) && report.spec !== INLINE);
  const tests = [
    ...before.tests.filter((test) => !ran.has(keyOf(test))),
    ...new Map(failed.map(({ id, spec }) => [id, { id, spec }])).values(),
  ];
  if (before.formatVersion > FORMAT || Bun.deepEquals(tests, before.tests)) return;
  prepareOutput(project);
  writeWhole(fileOf(project), `${JSON.stringify({ formatVersion: FORMAT, tests }, null, 2)}\n`);
}
