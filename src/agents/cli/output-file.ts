import { closeSync, openSync, readFileSync } from "node:fs";

export type OutputFile = Disposable & {
  /** For the child to write to. */
  descriptor: number;
  /** The lines that are new since the last call. An unfinished one is held back, unless the writer has `ended`. */
  lines(ended: boolean): string[];
};

/** Stands in for a pipe: Gemini exits without waiting for a full one to drain, and its last event is then lost. */
export function outputFile(path: string): OutputFile {
  const descriptor = openSync(path, "a", 0o600);
  const reading = openSync(path, "r");
  const decoder = new TextDecoder();
  let rest = "";
  return {
    descriptor,
    lines(ended) {
      const lines = (rest + decoder.decode(readFileSync(reading), { stream: !ended })).split(/\r?\n/);
      rest = ended ? "" : (lines.pop() ?? "");
      return lines.filter((line) => line.trim());
    },
    [Symbol.dispose]() {
      closeSync(descriptor);
      closeSync(reading);
    },
  };
}
