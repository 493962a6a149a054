// The proof of one test. Its runs follow each other, since they write the same things to the app.
import type { TestReport } from "../../model/report";
import { isCleanUpLine, type Test } from "../../model/test";
import type { FrontEnd } from "../../runner/lifecycle";
import { recipeBody } from "../../runner/recipe";
import type { Session } from "../../sessions/session";
import { attempt, type RunContext, type WorkerSlot } from "../attempts";
import type { LineAt, Proof, Tried } from "./proof";
import { type Sabotage, sabotagesOf } from "./sabotages";
import { type Runs, suggest } from "./suggest";
import { Witness } from "./witness";

const NOT_PASSING = "It does not pass without sabotage, so it is no proof.";
const NOT_REPEATABLE =
  "It passed once and then did not, so a failure would prove nothing. Reset the app in hooks.beforeEach, or use {{unique}} values.";
const SPOILT =
  "It no longer passes without sabotage, so what a sabotaged run left in the app may be why others failed. Reset the app in hooks.beforeEach.";
const NOTHING = "It has no action, write or checked value to sabotage.";

/** `isOwn` is false where the test's verdict has a cause outside the test. */
type Replay = { report: TestReport; witness: Witness; session?: Session; isOwn: boolean };

async function replay(test: Test, slot: WorkerSlot, runContext: RunContext, sabotage?: Sabotage): Promise<Replay> {
  for (let number = 1; ; number++) {
    const witness = new Witness(sabotage);
    let session: Session | undefined;
    const frontEnd: FrontEnd = (_, handles) => {
      session = handles.session;
      // What a sabotaged run heals must not reach another run. No script is printed.
      const own = { ...handles, interceptor: witness, heals: new Map() };
      return recipeBody({ test }, own, ["preflight", "execute_live"]);
    };
    const { report, cause } = await attempt(test, number, slot, { ...runContext, frontEnd });
    runContext.handles.interrupt.throwIfAborted();
    if (!cause || number > 1) return { report, witness, session, isOwn: !cause && report.status !== "error" };
  }
}

function outcomeOf(
  { obstacle }: Sabotage,
  { report, witness, isOwn }: Replay,
): Pick<Tried, "outcome" | "reason" | "noticedBy"> {
  const { status, failure } = report;
  // A cleanup that finds nothing to remove has noticed nothing.
  const [first] = report.lines.filter((line) => line.status !== "passed" && line.status !== "warning");
  if (first && isCleanUpLine(first) && witness.isApplied) return { outcome: "unnoticed" };
  if (!isOwn) return { outcome: "inconclusive", reason: `The run broke: ${failure?.reason}` };
  if (!witness.isApplied)
    return { outcome: "notApplied", reason: failure ? `The test stopped before it: ${failure.reason}` : obstacle };
  if (status === "passed") return { outcome: "unnoticed" };
  const { file, line, text, reason = status } = failure ?? {};
  return { outcome: "noticed", noticedBy: { file, line, text, reason } };
}

function failureOf({ report: { failure } }: Replay): Proof["failure"] {
  if (!failure) return;
  const { file, line, text, reason, hint } = failure;
  return { file, line, text, reason, hint };
}

function statusOf(sabotages: Tried[]): Proof["status"] {
  if (sabotages.some(({ outcome }) => outcome === "unnoticed")) return "weak";
  return sabotages.length > 0 && sabotages.every(({ outcome }) => outcome === "noticed") ? "proved" : "unproved";
}

/** `onProgress` is told the share of the test's runs that are over. */
export async function proveTest(
  test: Test,
  slot: WorkerSlot,
  runContext: RunContext,
  onProgress: (share: number) => void,
): Promise<Proof> {
  const run = (sabotage?: Sabotage): Promise<Replay> => replay(test, slot, runContext, sabotage);
  const first = await run();
  const { id, spec, title } = first.report;
  const proof = (sabotages: Tried[], reason?: string, failed?: Replay): Proof => ({
    ...{ id, spec, title, lines: first.report.lines.map(({ text }) => text), status: statusOf(sabotages) },
    ...{ reason, failure: failed && failureOf(failed), sabotages },
  });
  if (first.report.status !== "passed") return proof([], NOT_PASSING, first);
  // A test that passes only once would seem to notice everything.
  const second = await run();
  if (second.report.status !== "passed") return proof([], NOT_REPEATABLE, second);
  const sabotages = sabotagesOf(second.witness.seen).filter(
    ({ at }) => !isCleanUpLine(second.report.lines[at.index] ?? {}),
  );
  if (sabotages.length === 0) return proof([], NOTHING);

  const redact = (text: string): string => second.session?.redact(text) ?? "";
  const lineAt = (index: number): LineAt => {
    const { file, line, text } = second.report.lines[index] as LineAt;
    return { file, line, text };
  };
  const tried: Tried[] = [];
  for (const sabotage of sabotages) {
    onProgress((tried.length + 2) / (sabotages.length + 3));
    const sabotaged = await run(sabotage);
    const result = outcomeOf(sabotage, sabotaged);
    const runs = { sound: [first.witness.seen, second.witness.seen], sabotaged: sabotaged.witness.seen } satisfies Runs;
    const found = result.outcome === "unnoticed" ? suggest(sabotage, runs, (text) => redact(text) !== text) : undefined;
    tried.push({
      ...lineAt(sabotage.at.index),
      kind: sabotage.kind,
      description: redact(sabotage.description),
      ...result,
      suggestion: found && { check: found.check, after: lineAt(found.index) },
    });
  }

  if (!tried.some(({ outcome }) => outcome === "noticed")) return proof(tried);
  const last = await run();
  if (last.report.status === "passed") return proof(tried);
  const doubted = tried.map(
    (one): Tried =>
      one.outcome === "noticed"
        ? { ...one, outcome: "inconclusive", noticedBy: undefined, reason: "The test now fails without it too." }
        : one,
  );
  return proof(doubted, SPOILT, last);
}
