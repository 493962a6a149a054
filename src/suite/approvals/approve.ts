// The approvals that wait in a project, and taking them.
import { existsSync, rmSync } from "node:fs";
import { resolve } from "node:path";
import type { Project } from "../../base/project/project";
import { oneLine } from "../../base/screen";
import { type Approval, describeApproval } from "../../model/approval";
import type { Line, Test } from "../../model/test";
import { keysOf } from "../../runner/recordings/keys";
import { waitingFiles } from "../../runner/recordings/store";
import { keySumOf, readWaiting, specSumOf, type Waiting, writeWaiting } from "../../runner/recordings/waiting";
import { canBeShown, KINDS, type Use } from "./kinds";
import { Revision } from "./revision";

/** One change, with every line that waits for it. */
export type Proposal = Pick<Approval, "kind" | "before" | "after"> & {
  description: string;
  /** Paths from the project's root, by what each shows. */
  pictures?: Record<string, string | undefined>;
  lines: Pick<Line, "file" | "line" | "text">[];
};

export type Approved = {
  approved: Proposal[];
  waiting: Proposal[];
  /** Specs that have changed since the run. Nothing of theirs is taken. */
  outdated: string[];
  written: string[];
};

function keySumsOf(test: Test, { baseUrl }: Waiting, { config }: Project): string[] {
  return keysOf(test.lines, { active: baseUrl, configured: config.baseUrl }).map(keySumOf);
}

/** Undefined where the spec is not what the run read, or what the run saw is gone. */
async function usesIn(waiting: Waiting, revision: Revision): Promise<Use[] | undefined> {
  if (!waiting.items.every(({ approval }) => canBeShown(approval, revision.project.root))) return;
  if (waiting.specSum === undefined) return waiting.items.map((item) => ({ item, test: waiting }));
  const test = await revision.test(waiting);
  if (!test || specSumOf(test) !== waiting.specSum) return;
  const sums = keySumsOf(test, waiting, revision.project);
  return waiting.items.map((item) => ({ item, test: waiting, index: sums.indexOf(item.keySum) }));
}

function proposalOf(uses: Use[]): Proposal {
  const { approval } = (uses[0] as Use).item;
  const lines = new Map(
    uses.map(({ item: { file, line, text } }) => [`${file}:${line} ${text}`, { file, line, text }]),
  );
  const { kind, before, after } = approval;
  const pictures = KINDS[kind].pictures?.(approval);
  return { kind, before, after, description: describeApproval(approval), pictures, lines: [...lines.values()] };
}

export function describeProposal({ description, lines, pictures = {} }: Proposal): string[] {
  const shown = Object.entries(pictures).flatMap(([name, path]) => (path ? `  ${name}: ${oneLine(path)}` : []));
  return [
    oneLine(description),
    ...lines.map(({ file, line, text }) => `  ${oneLine(`${file}:${line}  ${text}`)}`),
    ...shown,
  ];
}

/** What was declined goes on waiting, though its spec may just have been rewritten. */
async function keepWaiting(path: string, waiting: Waiting, left: Use[], revision: Revision): Promise<void> {
  const test = waiting.specSum === undefined ? undefined : await revision.test(waiting);
  const sums = test ? keySumsOf(test, waiting, revision.project) : [];
  const items = left.map(({ item, index = -1 }) => ({ ...item, keySum: sums[index] ?? item.keySum }));
  writeWaiting(path, { ...waiting, specSum: test && specSumOf(test), items });
}

/** Asks about each change once, however many lines and tests wait for it. */
export async function approve(
  project: Project,
  ask: (question: string, proposal: Proposal) => Promise<boolean>,
): Promise<Approved> {
  const revision = new Revision(project);
  const current = new Map<string, Waiting>();
  const [uses, outdated, gone] = [[] as Use[], new Set<string>(), [] as string[]];
  for (const path of waitingFiles(project)) {
    const waiting = readWaiting(path);
    if (!waiting) continue;
    const own = await usesIn(waiting, revision);
    const isGone =
      !own &&
      (!existsSync(resolve(project.root, waiting.spec)) ||
        (await revision.testsOf(waiting.spec))?.every(({ id }) => id !== waiting.id));
    if (own) current.set(path, waiting);
    else if (isGone) gone.push(path);
    else outdated.add(waiting.spec);
    uses.push(...(own ?? []));
  }

  const [taken, left] = [[] as Use[][], [] as Use[][]];
  for (const same of Map.groupBy(uses, ({ item }) => describeApproval(item.approval)).values()) {
    const proposal = proposalOf(same);
    const isYes = await ask([...describeProposal(proposal), KINDS[proposal.kind].question].join("\n"), proposal);
    (isYes ? taken : left).push(same);
  }
  const result = { approved: taken.map(proposalOf), waiting: left.map(proposalOf), outdated: [...outdated] };
  if (taken.length === 0) return { ...result, written: [] };

  for (const use of taken.flat()) KINDS[use.item.approval.kind].record(use, revision);
  for (const same of taken) {
    const { approval } = (same[0] as Use).item;
    await KINDS[approval.kind].rewrite?.(approval, same, revision);
  }
  const written = revision.save();
  const declined = Map.groupBy(left.flat(), ({ test }) => test);
  for (const [path, waiting] of current) await keepWaiting(path, waiting, declined.get(waiting) ?? [], revision);
  for (const path of gone) rmSync(path, { force: true });
  return { ...result, written };
}
