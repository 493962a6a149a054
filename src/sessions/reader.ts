// Reads a session that may be half-written, damaged or a stranger's. Nothing here throws, or leaves the session's folder.
import { lstatSync, readFileSync, realpathSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import type { z } from "zod";

export const isSessionName = (name: string): boolean => /^\w[\w-]{0,99}$/.test(name);

export class SessionReader {
  /** A sentence for each file that could not be read. */
  readonly damage = new Set<string>();

  private constructor(
    readonly id: string,
    readonly path: string,
    /** Changes whenever a file at the top of the folder is written. */
    readonly stamp: number,
  ) {}

  /** Undefined where `folder` has no such session. A link is none. */
  static at(folder: string, id: string): SessionReader | undefined {
    if (!isSessionName(id)) return;
    try {
      const stats = lstatSync(join(folder, id));
      return stats.isDirectory() ? new SessionReader(id, join(realpathSync(folder), id), stats.mtimeMs) : undefined;
    } catch {
      return undefined;
    }
  }

  /** The real path of a plain file inside the session. */
  locate(name: string): string | undefined {
    try {
      const path = join(this.path, name);
      if (name.split(/[\\/]/).includes("..")) return;
      if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return;
      const real = realpathSync(path);
      return real.startsWith(this.path + sep) ? real : undefined;
    } catch {
      return undefined;
    }
  }

  /** The name, if that file is there. */
  present(name?: string): string | undefined {
    return name && this.locate(name) ? name : undefined;
  }

  text(name: string): string | undefined {
    const path = this.locate(name);
    try {
      return path && readFileSync(path, "utf8");
    } catch {
      return void this.damage.add(`${name} cannot be read.`);
    }
  }

  json<T>(name: string, schema: z.ZodType<T>): T | undefined {
    const text = this.text(name);
    const value = text === undefined ? undefined : parse(text, schema);
    if (text !== undefined && value === undefined) this.damage.add(`${name} is damaged.`);
    return value;
  }

  /** The last row may be in the middle of being written, so it counts once its line has ended. */
  jsonLines<T>(name: string, schema: z.ZodType<T>): T[] {
    const values = (this.text(name) ?? "")
      .split("\n")
      .slice(0, -1)
      .map((row) => parse(row, schema));
    if (values.includes(undefined)) this.damage.add(`A part of ${name} is damaged.`);
    return values.filter((value) => value !== undefined);
  }
}

function parse<T>(text: string, schema: z.ZodType<T>): T | undefined {
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}
