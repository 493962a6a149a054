import { relative, resolve } from "node:path";
import { type ColorName, colorize } from "consola/utils";
import type { AgentListener } from "../agents/agents";
import { describeUsage, sumUsage } from "../agents/usage";
import { printable } from "../errors";
import type { LineListener } from "../recipe/handles";
import type { Failure, LineResult, Recorded } from "../recipe/schemas";
import type { Event } from "../session/events";
import type { Line, Test } from "../spec/model";
import { isCheck } from "../steps/step";
import type { RunReport, TestReport } from "./report";

const LOOKS: Record<LineResult["status"], [mark: string, word: string, colour: ColorName]> = {
  passed: ["✓", "ok", "green"],
  warning: ["!", "warning", "yellow"],
  failed: ["✗", "FAILED", "red"],
  undecided: ["?", "UNDECIDED", "yellow"],
  error: ["✗", "ERROR", "red"],
  skipped: ["-", "skipped", "gray"],
};
const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const CLEAR_LINE = "\r\x1b[2K";
const LONGEST_FACT = 400;

const oneLine = (text: string): string => printable(text).replace(/\s*\n\s*/g, " ");
const seconds = (ms: number): string => `${(ms / 1000).toFixed(1)} s`;

function shortPath(path: string): string {
  const short = relative(process.cwd(), path);
  return short.startsWith("..") ? path : short;
}

/** A line that the rules read says itself what was checked. */
function remarksOn({
  by,
  checks = [],
  judgement,
  review,
  warnings = [],
  heals = [],
  heldBefore = [],
}: LineResult): [text: string, colour: ColorName][] {
  const isAgentsWork = by === "agent" || review || checks.some(({ observed }) => observed);
  const checked = (isAgentsWork ? checks : []).map(({ description, passed, observed }) => {
    const source = observed ? ` (observed: ${observed.map((value) => `"${value}"`).join(", ")})` : "";
    return `${passed ? "Checked" : "Did not hold"}: ${description}${source}`;
  });
  const held = heldBefore.map((check) => `Already held before the action: ${check}`);
  const doubts = [
    ...heals.map(({ before, after }) => `Healed: ${before} → ${after}`),
    judgement &&
      `Judgement by eye, not a check (${judgement.verdict}): ${judgement.reason} See ${judgement.screenshotPath}`,
    review && `Review: ${review}`,
    ...warnings,
  ];
  return [
    ...[...checked, ...held].map((text): [string, ColorName] => [text, "gray"]),
    ...doubts.flatMap((text): [string, ColorName][] => (text ? [[text, "yellow"]] : [])),
  ];
}

function fateOf({ status, path }: Recorded, root: string): string | undefined {
  const short = shortPath(resolve(root, path));
  return {
    written: `Recording written: ${short}`,
    unchanged: undefined,
    draft: "Draft kept: the next run starts from the lines that held.",
    patch: `Heals are in ${short}; apply with: git apply ${Bun.$.escape(short)}`,
  }[status];
}

/** Shows a run as it goes: a live list in a terminal, plain lines in a pipe. */
export class Reporter implements LineListener, AgentListener {
  readonly #isLive: boolean;
  readonly #hasColour: boolean;
  #spinner?: Timer;
  /** The line in hand, and what an agent last did or said for it. */
  #doing = { line: "", latest: "" };

  constructor(
    private readonly stream: NodeJS.WriteStream,
    env: Record<string, string | undefined>,
    private readonly root: string,
  ) {
    this.#isLive = stream.isTTY === true && env.TERM !== "dumb";
    this.#hasColour = this.#isLive && !env.NO_COLOR;
  }

  note(text: string): void {
    this.#print(this.#paint("gray", text));
  }

  testStarted({ title, spec }: Test): void {
    this.#print("", `${this.#paint("bold", oneLine(title))}  ${this.#paint("gray", oneLine(spec))}`);
  }

  lineStarted({ text }: Line): void {
    this.#doing = { line: text, latest: "" };
    this.#spin();
  }

  agentNotice(text: string): void {
    this.#print(
      ...printable(text)
        .split("\n")
        .map((line) => `  ${this.#paint("cyan", line)}`),
    );
    this.#spin();
  }

  agentSaid(text: string): void {
    this.#doing.latest = text;
  }

  stepEnded({ description, status, step }: Event): void {
    this.#doing.latest = description;
    // A check that held is listed under its line.
    if (!this.#isLive && !(isCheck(step) && status === "passed"))
      this.#print(`  ${"agent".padEnd(9)} ${oneLine(description)}${status === "passed" ? "" : ` (${status})`}`);
  }

  lineEnded(result: LineResult): void {
    const { status, text, by } = result;
    const [mark, word, colour] = LOOKS[status];
    const label = this.#isLive ? this.#paint(colour, mark) : word.padEnd(9);
    const line = status === "skipped" ? this.#paint("gray", oneLine(text)) : oneLine(text);
    this.#doing = { line: "", latest: "" };
    this.#print(
      `  ${label} ${line}${by === "agent" ? this.#paint("gray", "  (agent)") : ""}`,
      ...remarksOn(result).map(
        ([text, colour]) => `${" ".repeat(this.#isLive ? 4 : 12)}${this.#paint(colour, oneLine(text))}`,
      ),
    );
  }

  testEnded(report: TestReport): void {
    const { status, lines, failure, warnings, durationMs, sessionId, sessionPath, files, agent, tokens } = report;
    if (lines.some((line) => line.status !== "skipped"))
      for (const line of lines) if (line.status === "skipped") this.lineEnded(line);
    if (failure) this.#print("", ...this.#failure(failure, LOOKS[status][2], files.screenshot));
    this.#print("", ...warnings.map((warning) => `  ${this.#paint("yellow", `Warning: ${oneLine(warning)}`)}`));
    this.#print(
      `  ${this.#paint(
        LOOKS[status][2],
        status.replace(/^./, (letter) => letter.toUpperCase()),
      )} in ${seconds(durationMs)}. Session ${sessionId}`,
    );
    const { screenshot: _, ...kept } = files;
    this.#print(
      ...this.#facts([
        ["Agent", agent && `${agent}, ${describeUsage(tokens)}`],
        ["Folder", shortPath(sessionPath)],
        ...Object.entries(kept).map(([name, path]): [string, string] => [
          name.replace(/^./, (letter) => letter.toUpperCase()),
          shortPath(path),
        ]),
      ]),
    );
    const fate = report.recording && fateOf(report.recording, this.root);
    if (fate) this.#print(`  ${oneLine(fate)}`);
  }

  /** Stops drawing, so that something else can use the terminal. */
  pause(): void {
    this.#print();
  }

  runEnded({ tests, status, interrupted }: RunReport, planned: number): void {
    if (status === "failed" && tests.every((test) => test.status !== "failed"))
      this.#print("", this.#paint("red", "The run fails because of its warnings (--strict)."));
    if (planned === 1) return;
    const open = tests.filter((test) => test.status !== "passed");
    const place = ({ failure, spec }: TestReport): string => (failure?.file ? `${failure.file}:${failure.line}` : spec);
    if (open.length)
      this.#print(
        "",
        ...open.map(
          (test) =>
            `${this.#paint(LOOKS[test.status][2], test.status.padEnd(9))} ${oneLine(`${place(test)}  ${test.title}`)}`,
        ),
      );
    const counts = [...Map.groupBy(tests, (test) => test.status)].map(
      ([status, { length }]) => `${length} ${status === "error" ? "with an error" : status}`,
    );
    const rest = interrupted && planned > tests.length ? [`${planned - tests.length} not run`] : [];
    this.#print("", this.#paint("bold", `${planned} tests: ${[...counts, ...rest].join(", ")}`));
    const helped = tests.filter(({ agent }) => agent);
    if (helped.length)
      this.note(`An agent worked on ${helped.length}: ${describeUsage(sumUsage(helped.map(({ tokens }) => tokens)))}`);
  }

  #spin(): void {
    if (!this.#isLive || !this.#doing.line) return;
    let frame = 0;
    const draw = (): void => {
      const { line, latest } = this.#doing;
      const width = Math.max(10, (this.stream.columns || 80) - 5);
      const text = latest ? `${oneLine(line).slice(0, width / 2)} › ${oneLine(latest)}` : oneLine(line);
      // A line that wrapped could not be erased.
      const [shown] = Bun.wrapAnsi(text, width, { hard: true, wordWrap: false }).split("\n");
      this.stream.write(`${CLEAR_LINE}  ${this.#paint("cyan", SPINNER.charAt(frame++ % SPINNER.length))} ${shown}`);
    };
    this.#spinner = setInterval(draw, 80);
    draw();
  }

  #failure(failure: Failure, colour: ColorName, screenshot?: string): string[] {
    const {
      file,
      line,
      reason,
      expected,
      actual,
      candidates = [],
      hint,
      url,
      consoleErrors = [],
      failedRequests = [],
    } = failure;
    const several = (label: string, texts: string[]): [string, string][] =>
      texts.slice(-5).map((text, index) => [index ? "" : label, text]);
    const facts = this.#facts([
      ["Expected", expected],
      ["Found", actual],
      ...several("Nearest", candidates.slice(0, 5)),
      ["Page", screenshot && url],
      ["Screenshot", screenshot && shortPath(screenshot)],
      ...several("Console", consoleErrors),
      ...several("Requests", failedRequests),
    ]);
    return [
      `  ${this.#paint(colour, oneLine(`${file ? `${file}:${line}: ` : ""}${reason}`))}`,
      ...(hint ? [`  ${oneLine(hint)}`] : []),
      ...facts,
    ];
  }

  #facts(facts: [label: string, text: string | undefined][]): string[] {
    const cut = (text: string): string => (text.length > LONGEST_FACT ? `${text.slice(0, LONGEST_FACT)}…` : text);
    return facts.flatMap(([label, text]) =>
      text ? [`    ${this.#paint("gray", label.padEnd(11))}${cut(oneLine(text))}`] : [],
    );
  }

  #paint(colour: ColorName, text: string): string {
    return this.#hasColour ? colorize(colour, text) : text;
  }

  #print(...lines: string[]): void {
    const clear = this.#spinner ? CLEAR_LINE : "";
    clearInterval(this.#spinner);
    this.#spinner = undefined;
    this.stream.write(clear + lines.map((line) => `${line}\n`).join(""));
  }
}
