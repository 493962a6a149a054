import { relative } from "node:path";
import { type ColorName, colorize } from "consola/utils";
import { printable } from "../errors";
import type { LineListener } from "../recipe/handles";
import type { Failure, LineResult } from "../recipe/schemas";
import type { Line, Test } from "../spec/model";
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

/** Shows a run as it goes: a live list in a terminal, plain lines in a pipe. */
export class Reporter implements LineListener {
  readonly #isLive: boolean;
  readonly #hasColour: boolean;
  #spinner?: Timer;

  constructor(
    private readonly stream: NodeJS.WriteStream,
    env: Record<string, string | undefined>,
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
    if (!this.#isLive) return;
    let frame = 0;
    // A line that wrapped could not be erased.
    const shown = Bun.wrapAnsi(oneLine(text), Math.max(10, (this.stream.columns || 80) - 5), {
      hard: true,
      wordWrap: false,
    }).split("\n")[0];
    const draw = (): void =>
      void this.stream.write(
        `${CLEAR_LINE}  ${this.#paint("cyan", SPINNER.charAt(frame++ % SPINNER.length))} ${shown}`,
      );
    this.#spinner = setInterval(draw, 80);
    draw();
  }

  lineEnded({ status, text, warnings = [] }: LineResult): void {
    const [mark, word, colour] = LOOKS[status];
    const label = this.#isLive ? this.#paint(colour, mark) : word.padEnd(9);
    const line = status === "skipped" ? this.#paint("gray", oneLine(text)) : oneLine(text);
    this.#print(
      `  ${label} ${line}`,
      ...warnings.map((warning) => `${" ".repeat(this.#isLive ? 4 : 12)}${this.#paint("yellow", oneLine(warning))}`),
    );
  }

  testEnded({ status, lines, failure, warnings, durationMs, sessionId, sessionPath, files }: TestReport): void {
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
        ["Folder", shortPath(sessionPath)],
        ...Object.entries(kept).map(([name, path]): [string, string] => [
          name.replace(/^./, (letter) => letter.toUpperCase()),
          shortPath(path),
        ]),
      ]),
    );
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
