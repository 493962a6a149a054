// The recording that a test left behind when its spec was renamed or it got a new title.
import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import type { Project } from "../../base/project/project";
import type { Recording } from "../../model/recording";
import { INLINE, TEST_FILE_EXTENSION, type Test } from "../../model/test";
import { loadSpecs } from "../load-specs";
import { keysOf } from "./keys";
import { readRecording, recordingFiles, type Stored } from "./store";

/** Of the lines that the test and the recording have. */
const LEAST_SHARE = 0.5;

type Summary = Pick<Recording, "test" | "spec" | "layout"> & { path: string; lines: Set<string> };

/** Each unrecorded test looks through all recordings, so each is read once. */
const summaries = new Map<string, { changed?: number; summary?: Summary }>();

function summaryOf(path: string): Summary | undefined {
  const changed = statSync(path, { throwIfNoEntry: false })?.ctimeMs;
  if (summaries.get(path)?.changed !== changed) summaries.set(path, { changed, summary: summarise(path) });
  return summaries.get(path)?.summary;
}

function summarise(path: string): Summary | undefined {
  try {
    const { test, spec, layout, lines } = readRecording(path).recording as Recording;
    return { path, test, spec, layout, lines: new Set([...lines, ...(layout?.roles ?? [])].map(({ line }) => line)) };
  } catch {
    // One that is damaged or newer is its own test's concern.
    return undefined;
  }
}

const rowOf = (id: string): string | undefined => /\[\d+\]$/.exec(id)?.[0];

/** Zero for a recording that is not this test's. */
function likeness(old: Summary, test: Test, { config }: Project): number {
  const isFile = TEST_FILE_EXTENSION.test(test.spec);
  if (old.spec === INLINE || isFile !== TEST_FILE_EXTENSION.test(old.spec) || rowOf(old.test) !== rowOf(test.id))
    return 0;
  const keptNames =
    Number(old.test.slice(old.spec.length) === test.id.slice(test.spec.length)) + Number(old.spec === test.spec);
  // Only a run shows a test file's lines.
  if (isFile) return keptNames;
  const bases = { active: config.baseUrl ?? old.layout?.startAddress, configured: config.baseUrl };
  const lines = new Set(keysOf(test.lines, bases).map(({ line }) => line));
  const share = (2 * lines.intersection(old.lines).size) / (lines.size + old.lines.size);
  // The names only settle a tie.
  return share > LEAST_SHARE ? share + keptNames / 1000 : 0;
}

async function isLeftBehind(old: Summary, test: Test, project: Project): Promise<boolean> {
  const spec = resolve(project.root, old.spec);
  if (!existsSync(spec)) return true;
  if (TEST_FILE_EXTENSION.test(spec)) return old.spec === test.spec;
  return loadSpecs([spec], project).then(
    (tests) => tests.every(({ id }) => id !== old.test),
    () => false,
  );
}

/** Of the recordings whose tests are gone, the one that is most like this test. */
export async function predecessorOf(test: Test, project: Project): Promise<Stored | undefined> {
  if (test.spec === INLINE || test.home) return;
  const ranked = recordingFiles(project)
    .flatMap((path) => summaryOf(path) ?? [])
    .map((old) => ({ old, score: likeness(old, test, project) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score);
  for (const { old } of ranked) if (await isLeftBehind(old, test, project)) return readRecording(old.path);
}
