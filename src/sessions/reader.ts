// The one reader of a session's folder, which may be half-written, damaged or a stranger's. It never leaves the folder.
import { existsSync, lstatSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, join, sep } from "node:path";
import { z } from "zod";
import { NewerFormat, ZibbyError } from "../base/errors";
import { FILES, SESSION_FORMAT } from "./format";

const Versioned = z.object({ formatVersion: z.number() });

export const isSessionName = (name: string): boolean => /^\w[\w-]{0,99}$/.test(name);

/** In order, which for sessions is the oldest first. A folder that does not exist has none. */
export const namesIn = (folder: string): string[] => (existsSync(folder) ? readdirSync(folder).sort() : []);

/** By its id, a unique start of it, or "last". `ids` are in order, and `folder` holds them. */
export function sessionNamed(name: string, ids: string[], folder: string): string {
  const [id, other] = name === "last" ? ids.slice(-1) : ids.filter((id) => id.startsWith(name));
  if (!id)
    throw new ZibbyError(
      `There is no session "${name}" in ${folder}.`,
      ids.length ? `The newest is ${ids.at(-1)}.` : "Run a test first.",
    );
  if (other)
    throw new ZibbyError(`Several sessions start with "${name}".`, `Give more of the id, such as ${id} or ${other}.`);
  return id;
}

/** Only `read` and `refuseNewer` throw. The rest give nothing for a file that is missing or damaged. */
export class SessionReader {
  /** A sentence for each file that could not be read. */
  readonly damage = new Set<string>();
  readonly id: string;
  #realPath?: string;

  constructor(
    readonly path: string,
    /** From `at`. It changes whenever a file at the top of the folder is written. */
    readonly stamp = 0,
  ) {
    this.id = basename(path);
  }

  /** Undefined where `folder` has no such session. A link is none. */
  static at(folder: string, id: string): SessionReader | undefined {
    if (!isSessionName(id)) return;
    try {
      const stats = lstatSync(join(folder, id));
      return stats.isDirectory() ? new SessionReader(join(realpathSync(folder), id), stats.mtimeMs) : undefined;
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
      this.#realPath ??= realpathSync(this.path);
      return real.startsWith(this.#realPath + sep) ? real : undefined;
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

  /** For a file that the caller cannot do without. */
  read<T>(name: string, schema: z.ZodType<T>): T {
    const value = this.json(name, schema);
    if (value !== undefined) return value;
    const fault = this.present(name)
      ? `${name} of session ${this.id} is damaged.`
      : `Session ${this.id} has no ${name}.`;
    throw new ZibbyError(fault, "Run the whole test again.");
  }

  /** The version of a file's format. That of session.json is the session's. */
  format(name = FILES.info): number | undefined {
    return this.json(name, Versioned)?.formatVersion;
  }

  /** `subject` is what the error calls the file. */
  refuseNewer(subject: string, name = FILES.info, known = SESSION_FORMAT): void {
    const format = this.format(name) ?? known;
    if (format > known) throw new NewerFormat(subject, format, known);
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
