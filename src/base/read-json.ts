import { readFileSync } from "node:fs";

/** Nothing for a file that is missing or damaged. The parser's own message is dropped, since it quotes the file. */
export function readJson(path: string): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(readFileSync(path)));
  } catch {
    return undefined;
  }
}
