import type { NodeKind } from "./config";
import { END } from "./edges";
import type { GraphJson } from "./serialize";

const SHAPES: Record<NodeKind, [open: string, close: string]> = {
  agent: ["(", ")"],
  custom: ["[", "]"],
  "sub-graph": ["[[", "]]"],
  router: ["{", "}"],
};

/** A Mermaid flowchart. Its ids are made up, so that a name is only ever a label. */
export function toMermaid({ nodes, edges, entryPoint }: GraphJson): string {
  const lines = ["flowchart TD"];
  const ids = new Map<string, string>();
  const declare = (name: string, [open, close]: [string, string]): string => {
    const id = `n${ids.size}`;
    ids.set(name, id);
    lines.push(`${id}${open}${quote(name)}${close}`);
    return id;
  };
  const idOf = (name: string): string => ids.get(name) ?? declare(name, name === END ? ["([", "])"] : [">", "]"]);

  for (const { id, type } of nodes) declare(id, SHAPES[type]);
  if (entryPoint !== null) lines.push(`start(["START"]) --> ${idOf(entryPoint)}`);
  for (const { source, target, conditional, label } of edges) {
    const from = idOf(source);
    const to = target === undefined ? `${from}_route(("?"))` : idOf(target);
    lines.push(`${from} ${conditional ? "-.->" : "-->"}${label?.trim() ? `|${quote(label)}|` : ""} ${to}`);
  }
  return `${lines.join("\n  ")}\n`;
}

/** Mermaid reads HTML, Markdown, icons and directives even inside quotes, so all but plain words become entities. */
function quote(text: string): string {
  const unsafe = /[^\p{L}\p{M}\p{N} _-]|(?<![\p{L}\p{N}])[_-]|_(?![\p{L}\p{N}])|(?<=direction) /giu;
  return `"${text.replace(/\p{Cc}/gu, " ").replace(unsafe, (character) => `#${character.codePointAt(0)};`)}"`;
}
