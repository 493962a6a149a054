// Code that users wrote: configs, workflows, test files and scripts.
import { realpathSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { type Env, envOf } from "./environment";
import { ZibbyError } from "./errors";
import { raceDeadline } from "./race-deadline";
import { placeInCode, placeOfImport, reasonOf } from "./thrown";

const DEADLINE_MS = 60_000;
const IMPORT_HINT = "Check that name. zibby fetches no package: install yours, as with npm install.";
const ZOD: Record<string, () => Promise<object>> = {
  zod: () => import("zod/v4"),
  "zod/v3": () => import("zod/v3"),
  "zod/v4": () => import("zod/v4"),
};
let isZodServed = false;

export type ImportOptions = {
  /** The remedy for an error that has none of its own. */
  hint?: string;
  /** Runs the file anew, though not the files that it imports. */
  fresh?: boolean;
  /** A script's work is done while it loads, so that has no deadline. */
  isScript?: boolean;
  /** Its `process.env` while it loads. Afterwards no child process inherits `.env` by accident. */
  env?: Env;
};

/** A file's exports. It may import `@zibby/*` and zod, and its errors name the user's file and line. */
export async function importUserFile(path: string, options: ImportOptions = {}): Promise<Record<string, unknown>> {
  let file = resolve(path);
  const original = process.env;
  if (options.env) process.env = envOf(options.env);
  try {
    file = realpathSync(file);
    serveZod();
    if (options.fresh) delete require.cache[file];
    return await (options.isScript ? import(file) : raceDeadline(import(file), DEADLINE_MS));
  } catch (error) {
    throw userError(error, file, options.hint ?? "Correct that file: it must load without an error.");
  } finally {
    if (options.env) process.env = original;
  }
}

/** Makes `name` importable in this process. */
export function serveModule(name: string, load: () => Promise<object>): void {
  Bun.plugin({
    name,
    setup: (build) => void build.module(name, async () => ({ loader: "object", exports: { ...(await load()) } })),
  });
}

/** A file that can reach an installed zod gets that one, since its packages rely on the version. */
function serveZod(): void {
  if (isZodServed) return;
  isZodServed = true;
  Bun.plugin({
    name: "zod",
    setup(build) {
      build.onResolve({ filter: /^zod(\/v[34])?$/ }, ({ path, importer }) =>
        hasZod(dirname(importer)) ? undefined : { path, namespace: "zibby-zod" },
      );
      build.onLoad({ filter: /./, namespace: "zibby-zod" }, async ({ path }) => ({
        loader: "object",
        exports: { ...(await ZOD[path]?.()) },
      }));
    },
  });
}

function hasZod(folder: string): boolean {
  try {
    return Boolean(Bun.resolveSync("zod/package.json", folder));
  } catch {
    return false;
  }
}

/** What a user's code threw, led by its place, or by `file` where the error has none. */
export function userError(error: unknown, file: string, hint: string): ZibbyError {
  // Several syntax errors come as one, which says only how many there are.
  const first = error instanceof AggregateError && error.errors[0] instanceof BuildMessage ? error.errors[0] : error;
  const reason = reasonOf(first).split("\n")[0] ?? "";
  const [, name, module] = /^Export named '(.+)' not found in module '(.+)'/.exec(reason) ?? [];
  const place = (module ? placeOfImport(file, module, name) : placeInCode(first)) ?? file;
  if (first instanceof ResolveMessage)
    return new ZibbyError(`${place}: ${reason.replace(/ imported from .*/, "")}`, IMPORT_HINT, { cause: error });
  return new ZibbyError(`${place}: ${reason}`, first instanceof ZibbyError ? first.hint : hint, { cause: error });
}
