// The README and docs/, read for the tests that keep them true.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { marked, type Token } from "marked";
import { ROOT } from "../../tests/support/executable";

export type Page = { path: string; text: string; tokens: Token[] };

function read(path: string): Page {
  const text = readFileSync(join(ROOT, path), "utf8");
  const tokens: Token[] = [];
  marked.walkTokens(marked.lexer(text), (token) => void tokens.push(token));
  return { path, text, tokens };
}

export const PAGES: Page[] = ["README.md", ...[...new Bun.Glob("docs/**/*.md").scanSync(ROOT)].sort()].map(read);

export function blocksOf({ tokens }: Page, ...languages: string[]): string[] {
  return tokens.flatMap((token) => (token.type === "code" && languages.includes(token.lang) ? token.text : []));
}
