// What the terminal shows of a line and of a test.

import { relative, resolve } from "node:path";
import type { ColorName } from "consola/utils";
import { oneLine, type Screen } from "../base/screen";
import { describeAsides } from "../model/asides";
import { describeCaller } from "../model/describe-caller";
import type { TestReport } from "../model/report";
import type { Failure, LineResult, Recorded } from "../model/results";
import { describeUsage } from "../model/usage";
import { callsBegunBy, describeCheck } from "./reports/account";

export const LOOKS: Record<LineResult["status"] | "inactive", [mark: string, word: string, colour: ColorName]> = {
  passed: ["✓", "ok", "green"],
  warning: ["!", "warning", "yellow"],
  failed: ["✗", "FAILED", "red"],
  undecided: ["?", "UNDECIDED", "yellow"],
  error: ["✗", "ERROR", "red"],
  inactive: ["-", "inactive", "yellow"],
  skipped: ["-", "skipped", "gray"],
};
const LONGEST_FACT = 400;

export const seconds = (ms: number): string => `${(ms / 1000).toFixed(1)} s`;
const capital = (word: string): string => word.replace(/^./, (letter) => letter.toUpperCase());

export function pathFromCwd(path: string): string {
  const short = relative(process.cwd(), path);
  return short.startsWith("..") ? path : short;
}

/** A line that the rules read says itself what was checked. */
function remarksOn(result: LineResult): [text: string, colour: ColorName][] {
  const { by, claims = [], checks = [], judgement, warnings = [], heals = [], heldBefore = [] } = result;
  const isAgentsWork = by === "agent" || claims.length > 0 || checks.some(({ observed }) => observed);
  const checked = isAgentsWork ? checks.map(describeCheck) : [];
  const held = heldBefore.map((check) => `Already held before the action: ${check}`);
  const doubts = [
    ...heals.map(({ before, after }) => `Healed: ${before} → ${after}`),
    judgement && `Judgement by eye, not a check (${judgement.verdict}): ${judgement.reason}`,
    judgement && `It judged ${judgement.screenshotPath}`,
    ...describeAsides(claims),
    ...warnings.filter((warning) => !judgement || !warning.endsWith(`: ${judgement.reason}`)),
  ];
  return [
    ...[...checked, ...held].map((text): [string, ColorName] => [text, "gray"]),
    ...doubts.flatMap((text): [string, ColorName][] => (text ? [[text, "yellow"]] : [])),
  ];
}

function fateOf({ status, path }: Recorded, root: string): string | undefined {
  const short = pathFromCwd(resolve(root, path));
  return {
    written: `Recording written: ${short}`,
    unchanged: undefined,
    draft: "Draft kept: the next run starts from the lines that held.",
    patch: `Heals are in ${short}; apply with: git apply ${Bun.$.escape(short)}`,
  }[status];
}

function factRow(screen: Screen, label: string, text: string): string {
  return `    ${screen.paint("gray", label.padEnd(11))}${text}`;
}

export function factRows(screen: Screen, facts: [label: string, text: string | undefined][]): string[] {
  const cut = (text: string): string => (text.length > LONGEST_FACT ? `${text.slice(0, LONGEST_FACT)}…` : text);
  return facts.flatMap(([label, text]) => (text ? factRow(screen, label, cut(oneLine(text))) : []));
}

export function failureRows(failure: Failure, colour: ColorName, screen: Screen, screenshot?: string): string[] {
  const { file, line, reason, why, instead = [], hint, calledFrom = [] } = failure;
  const { candidates = [], consoleErrors = [], failedRequests = [], output = [] } = failure;
  const several = (label: string, texts: string[]): [string, string][] =>
    texts.slice(-5).map((text, index) => [index ? "" : label, text]);
  const facts = factRows(screen, [
    ...(calledFrom.length > 0 ? [["Line", failure.text] as [string, string]] : []),
    ...calledFrom
      .toReversed()
      .map((caller, index): [string, string] => [index ? "" : "Called by", describeCaller(caller)]),
    ...output.map((text, index): [string, string] => [index ? "" : "Output", text]),
    ["Expected", failure.expected],
    ["Found", failure.actual],
    ...several("Nearest", candidates.slice(0, 5)),
    ["Page", screenshot && failure.url],
    ["Screenshot", screenshot && pathFromCwd(screenshot)],
    ...several("Console", consoleErrors),
    ...several("Requests", failedRequests),
  ]);
  return [
    `  ${screen.paint(colour, oneLine(`${file ? `${file}:${line}: ` : ""}${reason}`))}`,
    ...[why, hint].flatMap((text) => (text ? `  ${oneLine(text)}` : [])),
    // These are there to be copied, so none is cut short.
    ...instead.map((text, index) => factRow(screen, index ? "" : "Try", oneLine(text))),
    ...facts,
  ];
}

export function lineRows(result: LineResult, screen: Screen, previous?: LineResult): string[] {
  const { status, text, by, phase } = result;
  const marks = [phase !== "steps" && phase, (by === "agent" || by === "memory") && by].filter(Boolean);
  const [mark, word, colour] = LOOKS[status];
  const label = screen.isLive ? screen.paint(colour, mark) : word.padEnd(9);
  const line = status === "skipped" ? screen.paint("gray", oneLine(text)) : oneLine(text);
  const indent = " ".repeat(screen.isLive ? 4 : 12);
  return [
    ...callsBegunBy(result, previous).map((call) => indent + screen.paint("gray", call)),
    `  ${label} ${line}${marks.length ? screen.paint("gray", `  (${marks.join(", ")})`) : ""}`,
    ...remarksOn(result).map(([text, colour]) => indent + screen.paint(colour, oneLine(text))),
  ];
}

/** What follows the last line that ran. */
export function endRows(report: TestReport, screen: Screen, root: string): string[] {
  const { status, lines, failure, warnings, durationMs, sessionId, sessionPath, agent, tokens, verification } = report;
  const { screenshot, ...kept } = report.files;
  // A test with a teardown has shown them before that.
  const skipped = lines.filter((line) => line.status === "skipped" && !line.phase);
  const colour = LOOKS[status][2];
  const fate = report.recording && fateOf(report.recording, root);
  return [
    ...(skipped.length < lines.length
      ? skipped.flatMap((line) => lineRows(line, screen, lines[lines.indexOf(line) - 1]))
      : []),
    ...(failure ? ["", ...failureRows(failure, colour, screen, screenshot)] : []),
    ...(report.reason ? [`  ${screen.paint(colour, oneLine(report.reason))}`] : []),
    "",
    ...warnings.map((warning) => `  ${screen.paint("yellow", `Warning: ${oneLine(warning)}`)}`),
    `  ${screen.paint(colour, capital(status))} in ${seconds(durationMs)}. Session ${sessionId}`,
    ...factRows(screen, [
      ["Agent", agent && `${agent}, ${describeUsage(tokens)}`],
      ["Folder", pathFromCwd(sessionPath)],
      ...Object.entries(kept).map(([name, path]): [string, string] => [capital(name), pathFromCwd(path)]),
      ["Verified", verification?.passed ? `the script passed in ${seconds(verification.durationMs)}` : undefined],
    ]),
    ...(fate ? [`  ${oneLine(fate)}`] : []),
  ];
}
