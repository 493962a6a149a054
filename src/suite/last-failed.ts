// The tests that did not pass when each last ran.

import { join } from "node:path";
import { z } from "zod";
import { assertMayChange, type Change, changeFiles, jsonIn, mayChange } from "../base/own-files";
import { outputFolder, prepareOutput } from "../base/project/output";
import type { Project } from "../base/project/project";
import { readJson } from "../base/read-json";
import type { TestReport } from "../model/report";
import { INLINE, TEST_FILE_EXTENSION } from "../model/test";
import { isOpen } from "./reports/account";

const FORMAT = 1;
const Failed = z.object({ id: z.string(), spec: z.string() });
type Failed = z.infer<typeof Failed>;
const Stored = z.object({ formatVersion: z.number(), tests: z.array(Failed).catch([]) });

const REFUSAL = { hint: "Move that file away, or set paths.output to another folder." };

const fileOf = (project: Project): Change => ({
  path: join(outputFolder(project), "last-failed.json"),
  isOwn: (old) => jsonIn(old, Stored) !== undefined,
});

async function read(project: Project): Promise<z.infer<typeof Stored>> {
  const stored = readJson(fileOf(project).path);
  return Stored.safeParse(stored).data ?? { formatVersion: FORMAT, tests: [] };
}

/** A test file holds one test, whose id is not known while the file does not load. */
export function keyOf({ id, spec }: Failed): string {
  return TEST_FILE_EXTENSION.test(spec) ? spec : id;
}

export async function lastFailed(project: Project): Promise<Failed[]> {
  assertMayChange([fileOf(project)], REFUSAL);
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
  const change = { ...fileOf(project), content: `${JSON.stringify({ formatVersion: FORMAT, tests }, null, 2)}\n` };
  // A file in the way must not cost a run its verdict. --last-failed names it.
  if (!mayChange(change)) return;
  prepareOutput(project);
  changeFiles([change], REFUSAL);
}
