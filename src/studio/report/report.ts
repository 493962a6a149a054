import { existsSync } from "node:fs";
import { basename } from "node:path";
import { version } from "../../../package.json";
import { ZibbyError } from "../../base/errors";
import type { Project } from "../../base/project/project";
import { sessionsOf } from "../../model/report";
import { sessionsFolder } from "../../sessions/session";
import { matcher, runOf } from "../../suite/history/listing";
import { readDetail } from "../../suite/history/read-detail";
import { readRow } from "../../suite/history/read-row";
import { withRuns } from "../../suite/history/runs";
import { keptProofs, proofFor } from "../../suite/prove/kept";
import { memoryView } from "../memory-view";
import { sessionView } from "../session-view";
import type { About, Detail, Row, RunSummary } from "../views";
import { detailOf } from "./from-json";
import { gather, otherParts } from "./gather";
import { ReportFolder } from "./write";

/** Without `places`, the project's sessions. `run` may be "last". */
export type ReportOptions = { places: string[]; out: string; run?: string; branch?: string };
export type Written = { path: string; sessions: number; runs: RunSummary[]; warnings: string[] };

const asRow = ({
  lines,
  failure,
  notes,
  setAside,
  reasoning,
  dialogs,
  files,
  people,
  graph,
  damage,
  ...row
}: Detail): Row => row;

export async function writeReport(project: Project, { places, out, run, branch }: ReportOptions): Promise<Written> {
  const own = sessionsFolder(project);
  const { sessions, reports } = await gather(places.length > 0 ? places : [own].filter(existsSync), own);
  const unkept = reports
    .flatMap(({ tests, runId }) => tests.map((test) => ({ test, runId })))
    .map(({ test, runId }, position) => detailOf(test, runId, position))
    .filter(({ id }) => !sessions.has(id));
  const given = reports.map((report) => ({ ...report, sessions: sessionsOf(report) }));
  const runIds = new Map(given.flatMap(({ sessions, runId }) => sessions.map((id) => [id, runId])));
  const found = [...[...sessions.values()].map(readRow), ...unkept.map(asRow)]
    .map((row) => ({ ...row, runId: runIds.get(row.id) ?? row.runId }))
    .sort((a, b) => (a.id < b.id ? 1 : -1));
  const { rows: all, runs: allRuns } = withRuns(found, [...given, ...otherParts(sessions, given)]);
  const ofBranch = all.filter(matcher({ branch }));
  const rows = ofBranch.filter(matcher({ run: run === "last" ? ofBranch.find(({ runId }) => runId)?.runId : run }));
  if (rows.length === 0)
    throw new ZibbyError(
      all.length > 0 ? "No session fits --run and --branch." : `There is no session in ${places.join(", ") || own}.`,
      all.length > 0
        ? "See what there is with: zibby runs"
        : "Run a test first, or name the folders that hold sessions.",
    );

  const keys = new Set(rows.map(runOf));
  const runs = allRuns.filter(({ id }) => keys.has(runOf({ runId: id })));
  const warnings = runs.flatMap(({ id, notes }) => notes.map((note) => `Run ${id}: ${note}`));
  if (run && runs.length === 0 && rows.some(({ kind }) => kind !== "workflow"))
    warnings.push("The run has left no verdict. It has not ended, was killed, or was made by zibby 0.1.0.");
  const folder = new ReportFolder(out);
  const about: About = { title: basename(project.root), version, mode: "report", agents: [] };
  folder.answer("about", about);
  folder.answer("sessions", rows);
  folder.answer("runs", runs);
  folder.answer("memory", await memoryView(project));
  const proofs = keptProofs(project);
  for (const { id, runId } of rows) {
    const stored = sessions.get(id);
    const detail = stored ? readDetail(stored) : (unkept.find((test) => test.id === id) as Detail);
    const proof = proofFor(detail, proofs) ?? detail.proof;
    folder.session(sessionView({ ...detail, runId, proof }, rows), stored);
  }
  return { path: folder.finish(), sessions: rows.length, runs, warnings };
}
