// Recordings held against their specs, with no browser.

import { existsSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Project } from "../project/project";
import { discover } from "../run/discover";
import { INLINE, type Line, type Test } from "../spec/model";
import { writeWhole } from "../write-whole";
import { type Entry, printRecording } from "./format";
import { entryFor, keysOf } from "./keys";
import { doubtsAbout, laidOut, settles } from "./layout";
import { Implausible, type Plan, plansOf } from "./plan";
import { readRecording, recordingPath, recordingsFolder, type Stored, shortPath } from "./store";

export type Matched = { test: Test; stored: Stored; plans: Plan[]; problem?: string; spare: Entry[] };

export type Survey = {
  /** `needsAgent` is false where the rules can run the line all the same. */
  unrecorded: { test: string; file: string; line: number; text: string; needsAgent: boolean }[];
  unusable: { path: string; problem: string }[];
  /** A file whose test is gone or, with `line`, an entry whose line is. */
  orphans: { path: string; line?: string }[];
};

/** A test as it would be replayed. */
export async function match(given: Test, project: Project): Promise<Matched> {
  const { baseUrl } = project.config;
  const stored = readRecording(recordingPath(project, given));
  const { layout, lines = [] } = stored.recording ?? {};
  const doubts = doubtsAbout(given, baseUrl);
  const test = settles(layout, given, doubts) ? laidOut(given, layout, doubts) : given;
  const bases = { active: baseUrl ?? layout?.startAddress, configured: baseUrl };
  const used = keysOf(test.lines, bases).map((key) => entryFor(key, lines));
  const spare = lines.filter((entry) => !used.includes(entry));
  try {
    return { test, stored, spare, problem: stored.problem, plans: await plansOf(test, bases, [lines]) };
  } catch (error) {
    if (!(error instanceof Implausible)) throw error;
    return { test, stored, spare: [], problem: error.message, plans: await plansOf(test, bases, []) };
  }
}

export async function survey(tests: Test[], project: Project): Promise<Survey> {
  const folder = recordingsFolder(project);
  const found: Survey = { unrecorded: [], unusable: [], orphans: [] };
  const seen = new Set<string>();
  const note = ({ stored, problem, spare }: Matched): void => {
    const path = shortPath(project, stored.path);
    seen.add(stored.path);
    if (problem) found.unusable.push({ path, problem });
    found.orphans.push(...spare.map(({ line }) => ({ path, line })));
  };
  for (const matched of await Promise.all(tests.map((test) => match(test, project)))) {
    note(matched);
    for (const [index, { entry, steps }] of matched.plans.entries()) {
      const { file, line, text } = matched.test.lines[index] as Line;
      if (!entry) found.unrecorded.push({ test: matched.test.id, file, line, text, needsAgent: !steps });
    }
  }
  // A spec may lie outside the folders that were named, so each other file is held against its own.
  const files = existsSync(folder) ? [...new Bun.Glob("**/*.json").scanSync({ cwd: folder, dot: true })].sort() : [];
  for (const file of files.map((name) => join(folder, name)).filter((path) => !seen.has(path))) {
    const { recording, problem } = readRecording(file);
    const spec = recording && resolve(project.root, recording.spec);
    if (problem) found.unusable.push({ path: shortPath(project, file), problem });
    if (!spec || recording.spec === INLINE) continue;
    // Only a run shows which lines a test file's scripts give to `zibby step`.
    if (/\.[cm]?[jt]s$/.test(spec) && existsSync(spec)) continue;
    const test = (existsSync(spec) ? await discover([spec], project, project.root) : []).find(
      (test) => recordingPath(project, test) === file,
    );
    if (test) note(await match(test, project));
    else found.orphans.push({ path: shortPath(project, file) });
  }
  return found;
}

export async function prune({ orphans }: Survey, project: Project): Promise<void> {
  for (const [name, own] of Map.groupBy(orphans, ({ path }) => path)) {
    const path = join(project.root, name);
    const { recording } = readRecording(path);
    const tests =
      recording && own[0]?.line !== undefined
        ? await discover([resolve(project.root, recording.spec)], project, project.root)
        : [];
    const test = tests.find((test) => recordingPath(project, test) === path);
    if (!test || !recording) rmSync(path);
    else {
      const { spare } = await match(test, project);
      writeWhole(
        path,
        printRecording({
          ...recording,
          lines: recording.lines.filter((entry) => !spare.some(({ sum }) => sum === entry.sum)),
        }),
      );
    }
  }
}
