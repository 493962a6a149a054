// A step's command. Values never become part of its text: bash reads each from a variable, quoted to suit its place.
import { basename } from "node:path";
import { type Command, forEachChild, type HereDoc, type ParsedScript, parse, type SyntaxNode } from "unbash";
import { TestFileError } from "./errors";
import type { Place, Text } from "./model";
import type { Slot } from "./text";

type Quoting = keyof typeof QUOTED;

const QUOTED = {
  bare: (variable: string) => `"${variable}"`,
  double: (variable: string) => variable,
  single: (variable: string) => `'"${variable}"'`,
  ansi: (variable: string) => `'"${variable}"$'`,
};
const QUOTING: Partial<Record<SyntaxNode["type"], Quoting>> = {
  Script: "bare",
  ParameterExpansion: "bare",
  SingleQuoted: "single",
  AnsiCQuoted: "ansi",
  DoubleQuoted: "double",
  LocaleString: "double",
  HereDocBody: "double",
  ArithmeticExpansion: "double",
  ArithmeticCommand: "double",
};
const HOLE = /\uE002(\d+)\uE003/g;
/** A `$` or a backslash just before a hole stands for itself. */
const HOLE_AND_LEAD = /\\[\\$]|([\\$]?)\uE002(\d+)\uE003/g;

const variableOf = (index: number): string => `ZIBBY_VALUE_${index}`;
const holesIn = (text: string): number[] => [...text.matchAll(HOLE)].map(([, index]) => Number(index));

export function wordsOf({ name, args }: Command): string[] {
  return [basename(name?.value ?? ""), ...args.map((word) => (word.type === "Word" ? word.value : word.text))];
}

export class ShellScript {
  /** The command as written, with a hole for each slot. */
  readonly source: string;
  readonly tree: ParsedScript;
  /** What bash is given. It has the same rows as the source. */
  readonly code: string;
  readonly #slots: Slot[] = [];
  readonly #quoting = new Map<number, Quoting>();
  readonly #literalDocuments: HereDoc[] = [];

  constructor(
    text: Text,
    private readonly place: Place,
  ) {
    const parts = text.map((part) => (typeof part === "string" ? part : `\uE002${this.#slots.push(part) - 1}\uE003`));
    this.source = parts.join("");
    this.tree = parse(this.source);
    if (this.#slots.length > 0) this.#survey(this.tree, false);
    this.code = this.#withOpenDocuments().replace(HOLE_AND_LEAD, (all, lead, index) => {
      if (index === undefined) return all;
      const quoting = this.#quoting.get(Number(index)) ?? "bare";
      const escaped = lead && quoting !== "single" && !(quoting === "ansi" && lead === "$") ? `\\${lead}` : lead;
      return escaped + QUOTED[quoting](`\${${variableOf(Number(index))}}`);
    });
  }

  variables(valueFor: (slot: Slot) => string): Record<string, string> {
    return Object.fromEntries(this.#slots.map((slot, index) => [variableOf(index), valueFor(slot)]));
  }

  /** A part of the source with its values, for people to read. */
  show(valueFor: (slot: Slot) => string, part = this.source): string {
    return part.trim().replace(HOLE, (_, index) => {
      const value = valueFor(this.#slots[Number(index)] as Slot);
      const isPlain = this.#quoting.get(Number(index)) !== "bare" || /^[\w@%+=:,./{}-]+$/.test(value);
      return isPlain ? value : `'${value.replaceAll("'", "'\\''")}'`;
    });
  }

  /** The source of a row, from 1, with the other rows of a command that spans several. */
  commandAt(row: number): string {
    const rowOf = (position: number): number => this.source.slice(0, position).split("\n").length;
    let [first, last] = [row, row];
    const visit = (node: SyntaxNode): void => {
      if (!/^(Command|Pipeline|AndOr|TestCommand)$/.test(node.type)) forEachChild(node, visit);
      else if (rowOf(node.pos) <= row && row <= rowOf(node.end)) [first, last] = [rowOf(node.pos), rowOf(node.end)];
    };
    visit(this.tree);
    return this.source
      .split("\n")
      .slice(first - 1, last)
      .join("\n");
  }

  /** The innermost node that has a say decides how a hole is quoted. */
  #survey(node: SyntaxNode, isSum: boolean): void {
    const own = node.type === "Script" && node.source;
    const text = "text" in node ? node.text : own || this.source.slice(node.pos, node.end);
    const quoting = QUOTING[node.type];
    if (quoting) for (const hole of holesIn(text)) this.#quoting.set(hole, quoting);
    if (node.type === "HereDoc" && node.delimiter?.quoted && holesIn(node.body.text).length > 0)
      this.#literalDocuments.push(node);
    if (node.type === "Command") this.#refuseSecondShell(node);
    if (node.type === "ParameterExpansion" && node.index) this.#refuseSum(node.index.text);
    // Bash runs the commands that it finds in the subscripts of a sum's text.
    const isInSum =
      node.type !== "Script" &&
      (isSum ||
        /^(Arithmetic(?!For)|Slice)/.test(node.type) ||
        (node.type === "TestBinary" && /^-(eq|ne|lt|le|gt|ge)$/.test(node.operator)) ||
        (node.type === "Command" && node.name?.value === "let"));
    const isLeaf = node.type === "Literal" || node.type === "SingleQuoted" || ("parts" in node && !node.parts);
    if (isInSum && isLeaf) this.#refuseSum(text);
    forEachChild(node, (child) => this.#survey(child, isInSum));
  }

  #freeText(text: string): string | undefined {
    const slots = holesIn(text).map((hole) => this.#slots[hole] as Slot);
    return slots.flatMap((slot) => ("name" in slot && slot.type === "string" ? slot.name : []))[0];
  }

  #refuseSum(text: string): void {
    const name = this.#freeText(text);
    if (!name) return;
    const problem = `p.${name} is a string, and bash would evaluate it in this arithmetic.`;
    throw new TestFileError(this.place, problem, 'Declare the parameter as a "number".');
  }

  #refuseSecondShell(command: Command): void {
    const words = wordsOf(command);
    const shell = words.findIndex((word, at) => /^(ba|da|z)?sh$/.test(word) && /^-\w*c$/.test(words[at + 1] ?? ""));
    const code = words[0] === "eval" ? words.slice(1).join(" ") : shell < 0 ? "" : (words[shell + 2] ?? "");
    // A parameter that is the whole command is meant to be one.
    const name = code.replace(HOLE, "") && this.#freeText(code);
    if (!name) return;
    const problem = `p.${name} is inside the text that ${words[Math.max(0, shell)]} runs, where it would be code.`;
    throw new TestFileError(this.place, problem, `Pass it beside the text, as in: sh -c 'echo "$1"' sh \${p.${name}}`);
  }

  /** Nothing expands in a here-document with a quoted delimiter, so the rest of its text is escaped instead. */
  #withOpenDocuments(): string {
    const edits = this.#literalDocuments.flatMap(({ delimiter, body }) => {
      if (!delimiter || !/^\w+$/.test(delimiter.value) || this.source.slice(body.pos, body.end) !== body.text)
        throw new TestFileError(this.place, "This here-document cannot take a parameter.", "Start it with <<EOF.");
      return [
        { pos: delimiter.pos, end: delimiter.end, text: delimiter.value },
        { pos: body.pos, end: body.end, text: body.text.replace(/[\\$`]/g, "\\$&") },
      ];
    });
    return edits
      .sort((a, b) => b.pos - a.pos)
      .reduce((source, { pos, end, text }) => source.slice(0, pos) + text + source.slice(end), this.source);
  }
}
