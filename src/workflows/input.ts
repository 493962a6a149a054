// The `--input` of a run.

import { resolve } from "node:path";
import { messageOf, ZibbyError } from "../base/errors";
import type { StateValues } from "../graph/state";

const HINT = `Write --input '{"key": 1}', --input key=text, --input @file.json, or --input - for standard input.`;

/** Later parts win. Text that is neither JSON nor a pair becomes `input`. */
export async function parseInput(parts: string[], cwd: string): Promise<StateValues> {
  const values = await Promise.all(parts.map((part) => parsePart(part, cwd)));
  return Object.fromEntries(values.flatMap(Object.entries));
}

async function parsePart(part: string, cwd: string): Promise<StateValues> {
  if (part === "-") return objectIn(await Bun.stdin.text(), "Standard input");
  if (/^\s*[{[]/.test(part)) return objectIn(part, "--input");
  const [, key, value] = /^([\w-]+)=(.*)$/s.exec(part) ?? [];
  if (key) return { [key]: value };
  if (!/^@|^\S+\.json$/.test(part)) return { input: part };
  const file = Bun.file(resolve(cwd, part.replace(/^@/, "")));
  if (!(await file.exists())) throw new ZibbyError(`There is no input file ${file.name}.`, HINT);
  return objectIn(await file.text(), String(file.name));
}

function objectIn(text: string, source: string): StateValues {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new ZibbyError(`${source} is not JSON: ${messageOf(error)}`, HINT);
  }
  if (typeof value === "object" && value !== null && !Array.isArray(value)) return value as StateValues;
  throw new ZibbyError(`${source} is not a JSON object.`, HINT);
}
