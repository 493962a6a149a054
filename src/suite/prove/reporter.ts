import { oneLine } from "../../base/screen";
import { counted } from "../../base/table";
import type { Test } from "../../model/test";
import { Reporter, type TestListener } from "../reporter";
import type { Proof, Proofs, Tried } from "./proof";

const BAR = 20;
const OUTCOMES = {
  noticed: { word: "noticed", colour: "green" },
  unnoticed: { word: "unnoticed", colour: "red" },
  notApplied: { word: "not applied", colour: "yellow" },
  inconclusive: { word: "inconclusive", colour: "yellow" },
} as const;
const STATUSES = { proved: "green", weak: "red", unproved: "yellow" } as const;
const INDENT = " ".repeat(16);

function adviceOn({ kind, suggestion }: Tried): string {
  if (suggestion) return `Add after ${suggestion.after.file}:${suggestion.after.line}: ${suggestion.check}`;
  return kind === "checkedValue"
    ? "The check holds for another value too, or for the same words elsewhere. Name the value and its place."
    : "No lasting difference was found in the page. Check what the line is for, or remove it.";
}

/** Shows a progress bar, and each test when its proof is over. The single runs, most of which fail, are not shown. */
export class ProofReporter extends Reporter {
  /** For each test that has begun, the share of its runs that are over. */
  readonly #shares = new Map<Test, number>();
  #isProving = false;

  override testStarted(): TestListener {
    return { lineStarted() {}, lineEnded() {}, testEnded() {} };
  }

  /** A login is checked after every run that fails, which here is no news. */
  override note(text: string): void {
    if (!this.#isProving) super.note(text);
  }

  /** Shows the bar until it is disposed of. */
  proving(planned: number): Disposable {
    this.#isProving = true;
    this.screen.show(() => {
      const shares = [...this.#shares];
      const full = Math.floor((BAR * shares.reduce((sum, [, share]) => sum + share, 0)) / planned);
      const done = shares.filter(([, share]) => share === 1).length;
      const titles = shares.flatMap(([{ title }, share]) => (share < 1 ? title : []));
      return `${"█".repeat(full)}${"░".repeat(BAR - full)} ${done} of ${planned} done › ${titles.join(", ")}`;
    });
    return { [Symbol.dispose]: () => this.screen.show() };
  }

  progressOf(test: Test): (share: number) => void {
    this.#shares.set(test, 0);
    return (share) => void this.#shares.set(test, share);
  }

  proofEnded(test: Test, { title, spec, status, reason, failure, sabotages }: Proof): void {
    const { screen } = this;
    this.#shares.set(test, 1);
    const noticed = sabotages.filter(({ outcome }) => outcome === "noticed").length;
    const tally = sabotages.length > 0 ? `It noticed ${noticed} of ${counted(sabotages.length, "sabotage")}.` : "";
    const place = failure?.line ? `${failure.file}:${failure.line}: ` : "";
    screen.print([
      "",
      `${screen.paint("bold", oneLine(title))}  ${screen.paint("gray", oneLine(spec))}`,
      ...sabotages.flatMap((tried) => (tried.outcome === "noticed" ? [] : this.#rowsOf(tried))),
      `  ${screen.paint(STATUSES[status], status.padEnd(13))} ${[tally, reason].filter(Boolean).join(" ")}`,
      ...(failure ? [INDENT + oneLine(place + failure.reason)] : []),
      ...(failure?.hint ? [INDENT + oneLine(failure.hint)] : []),
    ]);
  }

  proofsEnded({ tests, counts, interrupted }: Proofs): void {
    const proved = tests.filter(({ status }) => status === "proved").length;
    const tallies = Object.entries(OUTCOMES).flatMap(([outcome, { word }]) => {
      const count = counts[outcome as Tried["outcome"]];
      return count > 0 ? `${count} ${word}` : [];
    });
    const summary = `${proved} of ${counted(tests.length, "test")} proved. Sabotages: ${tallies.join(", ") || "none"}.`;
    this.screen.print(["", interrupted ? `Interrupted. ${summary}` : summary]);
  }

  #rowsOf(tried: Tried): string[] {
    const { file, line, text, description, outcome, reason } = tried;
    const { word, colour } = OUTCOMES[outcome];
    return [
      `  ${this.screen.paint(colour, word.padEnd(13))} ${oneLine(`${file}:${line}: ${text}`)}`,
      `${INDENT}Sabotage: ${oneLine(description)}`,
      INDENT + oneLine(reason ?? adviceOn(tried)),
    ];
  }
}
