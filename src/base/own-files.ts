// Where a file may be the user's, zibby replaces or deletes it only through `changeFiles`.
import { existsSync, readFileSync, realpathSync, rmSync, statSync } from "node:fs";
import { relative, resolve } from "node:path";
import type { z } from "zod";
import { ZibbyError } from "./errors";
import { writeWhole } from "./write-whole";

export type Change = {
  path: string;
  /** Left out to delete the file. */
  content?: string | Uint8Array;
  /** Whether zibby wrote what the file holds now. */
  isOwn(old: Buffer): boolean;
};

export type Wording = { hint: string; message?(paths: string): string };

const notOwn = (paths: string): string =>
  `Nothing was changed, because this was not written by zibby, or has been edited since: ${paths}`;

/** Nothing is lost with a file that is empty, or that holds the new content already. */
export function mayChange({ path, content, isOwn }: Change): boolean {
  if (!existsSync(path)) return true;
  if (!statSync(path).isFile()) return false;
  const old = readFileSync(path);
  return old.length === 0 || (content !== undefined && old.equals(Buffer.from(content))) || isOwn(old);
}

/** For a command that would find out only after long work. */
export function assertMayChange(changes: Change[], { hint, message = notOwn }: Wording): void {
  const others = changes.filter((change) => !mayChange(change));
  if (others.length > 0) throw new ZibbyError(message(others.map(({ path }) => relative("", path)).join(", ")), hint);
}

/** Makes the changes in order, or none if any would lose somebody else's work. A link is written through, and a mode kept. */
export function changeFiles(changes: Change[], wording: Wording): void {
  assertMayChange(changes, wording);
  for (const { path, content } of changes) {
    if (content === undefined) rmSync(path, { force: true });
    else if (existsSync(path)) writeWhole(realpathSync(path), content, { mode: statSync(path).mode });
    else writeWhole(resolve(path), content);
  }
}

/** Undefined unless the bytes are JSON of that shape. */
export function jsonIn<Shape>(bytes: Buffer, shape: z.ZodType<Shape>): Shape | undefined {
  try {
    return shape.parse(JSON.parse(new TextDecoder().decode(bytes)));
  } catch {
    return undefined;
  }
}
