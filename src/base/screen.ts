import { type ColorName, colorize } from "consola/utils";
import type { Env } from "./environment";
import { printable } from "./errors";

const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const CLEAR_LINE = "\r\x1b[2K";

export const oneLine = (text: string): string => printable(text.replace(/\s*[\r\n]\s*/g, " "));

/** A CI service reads commands from its log, and a page's text must not be one. */
const inert = (row: string): string => row.replace(/^(\s*):(?=:)/gm, "$1: ").replace(/##(?=(vso)?\[)/g, "## ");

/** Rows that stay and, in a terminal, one below them that says what is going on. */
export class Screen {
  readonly isLive: boolean;
  readonly #hasColour: boolean;
  #status?: (width: number) => string;
  #spinner?: Timer;
  #frame = 0;
  #questions = 0;
  #heldBack: string[] = [];

  constructor(
    private readonly stream: NodeJS.WriteStream,
    env: Env,
  ) {
    this.isLive = stream.isTTY === true && env.TERM !== "dumb";
    this.#hasColour = this.isLive && !env.NO_COLOR;
  }

  paint(colour: ColorName, text: string): string {
    return this.#hasColour ? colorize(colour, text) : text;
  }

  print(rows: string[]): void {
    if (this.#questions > 0) return void this.#heldBack.push(...rows);
    const text = (this.#spinner ? CLEAR_LINE : "") + rows.map((row) => `${this.isLive ? row : inert(row)}\n`).join("");
    if (text) this.stream.write(text);
    this.#draw();
  }

  /** Sets the moving row, or removes it. */
  show(status?: (width: number) => string): void {
    if (!this.isLive) return;
    this.#status = status;
    if (status) this.#spinner ??= setInterval(() => this.#draw(), 80).unref();
    else if (this.#spinner) {
      if (this.#questions === 0) this.stream.write(CLEAR_LINE);
      clearInterval(this.#spinner);
      this.#spinner = undefined;
    }
    this.#draw();
  }

  /** Writes nothing while a question waits for its answer. */
  async leaveTo<T>(ask: () => Promise<T>): Promise<T> {
    if (this.#questions++ === 0 && this.#spinner) this.stream.write(CLEAR_LINE);
    try {
      return await ask();
    } finally {
      this.#questions--;
      this.print(this.#heldBack.splice(0));
    }
  }

  #draw(): void {
    if (!this.#status || this.#questions > 0) return;
    const width = Math.max(10, (this.stream.columns || 80) - 5);
    // A row that wrapped could not be erased.
    const [shown] = Bun.wrapAnsi(oneLine(this.#status(width)), width, { hard: true, wordWrap: false }).split("\n");
    this.stream.write(`${CLEAR_LINE}  ${this.paint("cyan", SPINNER.charAt(this.#frame++ % SPINNER.length))} ${shown}`);
  }
}
