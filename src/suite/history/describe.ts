// Past runs as the terminal shows them.
import { join } from "node:path";
import type { ColorName } from "consola/utils";
import { oneLine, type Screen } from "../../base/screen";
import { describeUsage } from "../../model/usage";
import { factRows, failureRows, LOOKS, lineRows, pathFromCwd, seconds } from "../test-rows";
import type { Detail } from "./detail";
import type { Row, Status } from "./row";

const UNSETTLED = { running: "cyan", unfinished: "yellow", damaged: "gray" } as const;

function colourOf(status: Status): ColorName {
  return status === "running" || status === "unfinished" || status === "damaged" ? UNSETTLED[status] : LOOKS[status][2];
}

const when = ({ createdAt }: Row): string => new Date(createdAt).toLocaleString("sv").slice(0, 16);
const took = ({ durationMs }: Row): string => (durationMs === undefined ? "" : seconds(durationMs));
const revision = ({ branch, commit }: Row): string => [branch, commit?.slice(0, 7)].filter(Boolean).join(" ");

function remarks({ attempt, parent, isFlaky, isQuarantined, isHealed }: Row): string {
  const marks = { flaky: isFlaky, quarantined: isQuarantined, healed: isHealed, "re-executed": parent };
  const all = [
    ...(attempt > 1 ? [`attempt ${attempt}`] : []),
    ...Object.entries(marks).flatMap(([word, is]) => (is ? word : [])),
  ];
  return all.length > 0 ? ` (${all.join(", ")})` : "";
}

export function listRows(rows: Row[], screen: Screen): string[] {
  const cells = [
    ["Session", "When", "Status", "Time", "Branch", "Test"],
    ...rows.map((row) => {
      const test = `${row.title}${remarks(row)}  ${row.spec}`;
      return [row.id, when(row), row.status, took(row), revision(row), test].map(oneLine);
    }),
  ];
  const widths = cells.reduce((most, row) => row.map((cell, at) => Math.max(most[at] ?? 0, cell.length)), [0]);
  return cells.map((row, index) => {
    const status = rows[index - 1]?.status;
    const padded = row.map((cell, at) => (at === row.length - 1 ? cell : cell.padEnd(widths[at] ?? 0)));
    if (!status) return screen.paint("gray", padded.join("  "));
    return padded
      .with(2, screen.paint(colourOf(status), padded[2] ?? ""))
      .join("  ")
      .trimEnd();
  });
}

/** `folder` is the session's. */
export function detailRows(detail: Detail, folder: string, screen: Screen): string[] {
  const { id, title, spec, status, lines, failure, reason, files, graph, agent, tokens, parent } = detail;
  const colour = colourOf(status);
  const pathOf = (name?: string): string | undefined => name && pathFromCwd(join(folder, name));
  const why = failure
    ? failureRows(failure, colour, screen, pathOf(files.screenshot))
    : [reason ?? []].flat().map((text) => `  ${screen.paint(colour, oneLine(text))}`);
  return [
    `${screen.paint("bold", oneLine(title))}  ${screen.paint("gray", oneLine(spec))}`,
    ...lines.flatMap(({ status, ...line }) =>
      status === "running" || status === "pending" || status === "unfinished"
        ? `  ${status.padEnd(screen.isLive ? 0 : 9)} ${oneLine(line.text)}`
        : lineRows({ ...line, status }, screen),
    ),
    ...(detail.workflow ? graph.nodes.map(({ name, status }) => `  ${status.padEnd(9)} node ${oneLine(name)}`) : []),
    ...(why.length > 0 ? ["", ...why] : []),
    "",
    ...[...detail.notes, ...detail.damage]
      .filter((note) => note !== reason)
      .map((note) => `  ${screen.paint("yellow", `Warning: ${oneLine(note)}`)}`),
    ...factRows(screen, [
      ["Status", `${status}${remarks(detail)}`],
      ["Started", when(detail)],
      ["Took", took(detail)],
      ["Branch", revision(detail)],
      ["Base URL", detail.baseUrl],
      ["Agent", agent && tokens && `${agent}, ${describeUsage(tokens)}`],
      ["Run", detail.runId],
      [
        "Parent",
        parent && `${parent.sessionId}, from ${parent.node}${parent.isEdited ? " with an edited prompt" : ""}`,
      ],
      ["Folder", pathFromCwd(folder)],
      ["Video", pathOf(files.video)],
      ["Trace", pathOf(files.trace)],
      ...(detail.people ?? []).flatMap(({ person, videoPath, tracePath }): [string, string | undefined][] => [
        [`Video of ${oneLine(person)}`, pathOf(videoPath)],
        [`Trace of ${oneLine(person)}`, pathOf(tracePath)],
      ]),
      ["Studio", `zibby studio ${id}`],
    ]),
  ];
}
