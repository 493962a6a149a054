// Code that users wrote: configs, workflows, test files and scripts.
import { realpathSync } from "node:fs";
import { dirname, resolve, sep } from "node:path";
import { raceDeadline } from "./browser/race-deadline";
import { messageOf, ZibbyError } from "./errors";

const DEADLINE_MS = 60_000;
const OWN_SOURCE = [import.meta.dir + sep, resolve(import.meta.dir, "../cmd") + sep];
const FRAME = /^\s+at (?:.*? \()?(?:async )?(?:file:\/\/)?((?:\/|[A-Z]:\\).*?:\d+(?::\d+)?)\)?$/gm;

export type ImportOptions = {
  /** The remedy for an error that has none of its own. */
  hint?: string;
  /** Runs the file anew, though not the files that it imports. */
  fresh?: boolean;
  /** A script's work is done while it loads, so that has no deadline. */
  isScript?: boolean;
};

/** A file's exports. It may import `@zibby/*` and zod, and its errors name the user's file and line. */
export async function importUserFile(path: string, options: ImportOptions = {}): Promise<Record<string, unknown>> {
  let file = resolve(path);
  try {
    file = realpathSync(file);
    // A zod that the project has installed stays, since its packages rely on that version.
    if (!isInstalled("zod", dirname(file))) serveModule("zod", () => import("zod/v4"));
    if (options.fresh) delete require.cache[file];
    return await (options.isScript ? import(file) : raceDeadline(import(file), DEADLINE_MS));
  } catch (error) {
    throw userError(error, file, options.hint ?? "Correct that file: it must load without an error.");
  }
}

/** Makes `name` importable in this process. */
export function serveModule(name: string, load: () => Promise<object>): void {
  Bun.plugin({
    name,
    setup: (build) => void build.module(name, async () => ({ loader: "object", exports: { ...(await load()) } })),
  });
}

function isInstalled(name: string, folder: string): boolean {
  try {
    return Boolean(Bun.resolveSync(name, folder));
  } catch {
    return false;
  }
}

/** What a user's code threw, led by its place, or by `file` where the error has none. */
export function userError(error: unknown, file: string, hint: string): ZibbyError {
  // Several syntax errors come as one, which says only how many there are.
  const first = error instanceof AggregateError && error.errors[0] instanceof BuildMessage ? error.errors[0] : error;
  const message = `${placeOf(first) ?? file}: ${messageOf(first).split("\n")[0]}`;
  return new ZibbyError(message, first instanceof ZibbyError ? first.hint : hint, { cause: error });
}

/** "file:line:column" of the innermost call that is in neither zibby nor an installed package. */
export function placeOf(error: unknown): string | undefined {
  if ((error instanceof BuildMessage || error instanceof ResolveMessage) && error.position)
    return `${error.position.file}:${error.position.line}:${error.position.column}`;
  if (error instanceof ResolveMessage) return error.referrer || undefined;
  if (!(error instanceof Error)) return undefined;
  const places = [...(error.stack ?? "").matchAll(FRAME)].map(([, place = ""]) => place);
  const own = places.find(
    (place) => !OWN_SOURCE.some((folder) => place.startsWith(folder)) && !/[\\/]node_modules[\\/]/.test(place),
  );
  return placeOf(error.cause) ?? own;
}
