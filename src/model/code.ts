// Data as JavaScript source. Every piece of a spec's or a page's text passes through here, and so stays text.
import type { Value } from "./value";

/** Source that is inserted as it is. */
export class Code {
  constructor(readonly source: string) {}
}

const IDENTIFIER = /^[a-z_$][\w$]*$/i;
const UNSEEN = /[\p{Cc}\p{Cf}\p{Co}\u2028\u2029]/gu;

function escapeUnseen(source: string): string {
  return source.replace(UNSEEN, (char) => `\\u{${char.codePointAt(0)?.toString(16)}}`);
}

export function string(text: string): string {
  const double = JSON.stringify(text);
  // Lines are full of double quotes, which read better unescaped.
  return escapeUnseen(
    text.includes('"') && !text.includes("'") ? `'${double.slice(1, -1).replaceAll('\\"', '"')}'` : double,
  );
}

export function key(name: string): string {
  return IDENTIFIER.test(name) && name !== "__proto__"
    ? name
    : name === "__proto__"
      ? `[${string(name)}]`
      : string(name);
}

export function member(object: string, name: string): string {
  return IDENTIFIER.test(name) ? `${object}.${name}` : `${object}[${string(name)}]`;
}

/** A string, a variable or a template. */
export function template(value: Value, variable: (name: string) => string): string {
  const [first] = value;
  if (value.every((part) => typeof part === "string")) return string(value.join(""));
  if (value.length === 1 && typeof first === "object") return variable(first.variable);
  const literal = (text: string): string => escapeUnseen(text.replace(/[\\`]|\$(?=\{|$)/g, "\\$&"));
  return `\`${value.map((part) => (typeof part === "string" ? literal(part) : `\${${variable(part.variable)}}`)).join("")}\``;
}

export function literal(data: unknown, text: (text: string) => string = string): string {
  if (data instanceof Code) return data.source;
  if (typeof data === "string") return text(data);
  if (Array.isArray(data)) return `[${data.map((item) => literal(item, text)).join(", ")}]`;
  if (typeof data !== "object" || data === null) return JSON.stringify(data);
  return `{ ${Object.entries(data)
    .map(([name, item]) => `${key(name)}: ${literal(item, text)}`)
    .join(", ")} }`;
}

export function indent(lines: string[]): string[] {
  return lines.map((line) => line && `  ${line}`);
}

/** Source without its strings, for finding the names that it uses. */
export function withoutStrings(source: string): string {
  return source.replace(/"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g, '""');
}
