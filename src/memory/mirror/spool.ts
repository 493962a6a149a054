// Until a row is committed the mirror would be its only home, so a copy lies in a file of its own.

import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { readJson } from "../../base/read-json";
import { writeWhole } from "../../base/write-whole";
import type { Rows } from "../schema";

export function spool(folder: string, rows: Rows): void {
  writeWhole(join(folder, `${crypto.randomUUID()}.json`), JSON.stringify(rows));
}

export function spooledFiles(folder: string): string[] {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.filter((name) => name.endsWith(".json")).map((name) => join(folder, name));
}

export function readSpooled(file: string): Rows {
  // Another process may have just committed it, or it may be as damaged as the mirror.
  return readJson(file) ?? {};
}

export function dropSpooled(files: string[]): void {
  for (const file of files) rmSync(file, { force: true });
}
