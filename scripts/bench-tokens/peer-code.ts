// The selectors and the code that a model can write for the peer from the spec alone.
import { dirname, join } from "node:path";
import type { Element, Move, Setup } from "./flows";

const quote = JSON.stringify;

export const recordSelector = (text: string): string => `:is(li,tr):has-text(${quote(text)})`;

export function selectorFor(move: Move & Element): string {
  if (move.does === "set" && move.role === "combobox") return `select:has(option:text-is(${quote(move.value)}))`;
  const own = `role=${move.role}[name=${quote(move.name)}]`;
  return move.record ? `${recordSelector(move.record)} >> ${own}` : own;
}

function statementFor(move: Move, { base, project, spec }: Setup): string {
  const on = (element: Move & Element, method: string, ...values: string[]): string =>
    `await page.${method}(${[selectorFor(element), ...values].map((text) => quote(text))});`;
  switch (move.does) {
    case "open":
      return `await page.goto(${quote(base + move.path)});`;
    case "click":
      return on(move, "click");
    case "set":
      if (move.role === "textbox") return on(move, "fill", move.value);
      return move.role === "combobox" ? on(move, "selectOption", move.value) : on(move, "check");
    case "upload":
      return on(move, "setInputFiles", join(project, dirname(spec), move.value));
    case "accept":
      return "";
    case "check": {
      if (!move.row) return `await page.getByText(${quote(move.text)}).waitFor();`;
      const filter = `{ ${move.not ? "hasNotText" : "hasText"}: ${quote(move.text)} }`;
      return `await page.getByRole("row", { name: ${quote(move.row)} }).filter(${filter}).waitFor();`;
    }
  }
}

export function codeFor(moves: Move[], setup: Setup): string {
  // The peer cuts the call short when a dialog opens, so none may.
  const accept = moves.some(({ does }) => does === "accept") ? 'await page.addInitScript("confirm = () => true");' : "";
  return `async (page) => {${accept}${moves.map((move) => statementFor(move, setup)).join("")}return "passed";}`;
}
