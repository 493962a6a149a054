import { existsSync } from "node:fs";
import { basename } from "node:path";
import { version } from "../../../package.json";
import { ZibbyError } from "../../errors";
import { matcher } from "../../history/listing";
import { readDetail } from "../../history/read-detail";
import { readRow } from "../../history/read-row";
import type { Project } from "../../project/project";
import { sessionsFolder } from "../../session/session";
import { memoryView } from "../memory-view";
import { sessionView } from "../session-view";
import type { About, Detail, Row } from "../views";
import { detailOf, warningsOf } from "./from-json";
import { gather } from "./gather";
import { ReportFolder } from "./write";

/** Without `places`, the project's sessions. `run` may be "last". */
export type ReportOptions = { places: string[]; out: string; run?: string; branch?: string };
export type Written = { path: string; sessions: number; warnings: string[] };

const asRow = ({ lines, failure, notes, reasoning, dialogs, files, graph, damage, ...row }: Detail): Row => row;

export async function writeReport(project: Project, { places, out, run, branch }: ReportOptions): Promise<Written> {
  const own = sessionsFolder(project);
  const { sessions, merged } = await gather(places.length > 0 ? places : [own].filter(existsSync), own);
  const unkept = (merged?.tests ?? [])
    .map((test, position) => detailOf(test, String(merged?.runId), position))
    .filter(({ id }) => !sessions.has(id));
  const all = [...[...sessions.values()].map(readRow), ...unkept.map(asRow)].sort((a, b) => (a.id < b.id ? 1 : -1));
  const ofBranch = all.filter(matcher({ branch }));
  const rows = ofBranch.filter(matcher({ run: run === "last" ? ofBranch.find(({ runId }) => runId)?.runId : run }));
  if (rows.length === 0)
    throw new ZibbyError(
      all.length > 0 ? "No session fits --run and --branch." : `There is no session in ${places.join(", ") || own}.`,
      all.length > 0
        ? "See what there is with: zibby runs"
        : "Run a test first, or name the folders that hold sessions.",
    );

  const warnings = merged ? warningsOf(merged) : [];
  const folder = new ReportFolder(out);
  const about: About = { title: basename(project.root), version, mode: "report", agents: [], warnings };
  folder.answer("about", about);
  folder.answer("sessions", rows);
  folder.answer("memory", await memoryView(project));
  for (const { id } of rows) {
    const stored = sessions.get(id);
    const detail = stored ? readDetail(stored) : (unkept.find((test) => test.id === id) as Detail);
    folder.session(sessionView(detail, rows), stored);
  }
  return { path: folder.finish(), sessions: rows.length, warnings };
}
