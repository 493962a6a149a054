// What a user's code has thrown or caused, and where in the user's files that is.
import { existsSync, readFileSync } from "node:fs";
import { resolve, sep } from "node:path";

const OWN_SOURCE = ["..", "../../cmd"].map((folder) => resolve(import.meta.dir, folder) + sep);
const FRAME = /^\s+at (?:.*? \()?(?:async )?(?:file:\/\/)?((?:\/|[A-Z]:\\).*?:\d+(?::\d+)?)\)?$/gm;

export type Issue = { path: PropertyKey[]; message: string };

/** The calls under way when something was declared. They are only read if it turns out to be wrong. */
export type Declaration = Pick<Error, "stack">;

const declarations = new WeakMap<object, Declaration>();

export function here(): Declaration {
  return new Error();
}

/** Notes the declaration that caused an error, unless a closer one is noted already. */
export function blame<Thrown>(error: Thrown, declaration: Declaration | undefined): Thrown {
  if (declaration && error instanceof Error && !declarations.has(error)) declarations.set(error, declaration);
  return error;
}

/** "file:line:column" of the first cause: where it was declared, or its innermost call in a file of the user's. */
export function placeInCode(error: unknown): string | undefined {
  if ((error instanceof BuildMessage || error instanceof ResolveMessage) && error.position)
    return `${error.position.file}:${error.position.line}:${error.position.column}`;
  if (error instanceof ResolveMessage) return placeOfImport(error.referrer, error.specifier);
  if (!(error instanceof Error)) return undefined;
  return placeInCode(error.cause) ?? usersFrame(declarations.get(error)) ?? usersFrame(error);
}

function usersFrame(declaration: Declaration | undefined): string | undefined {
  return [...(declaration?.stack ?? "").matchAll(FRAME)]
    .map(([, place = ""]) => place)
    .find((place) => !OWN_SOURCE.some((folder) => place.startsWith(folder)) && !/[\\/]node_modules[\\/]/.test(place));
}

/** Bun gives no line for an import that fails, so this finds the one on which the file imports `module`. */
export function placeOfImport(file: string, module: string, name = ""): string | undefined {
  if (!existsSync(file)) return undefined;
  const text = readFileSync(file, "utf8");
  const names = name && String.raw`\b${RegExp.escape(name)}\b[^"'\x60]*`;
  const at = text.search(String.raw`${names}\b(?:from|import|require)[\s(]*["']${RegExp.escape(module)}["']`);
  return at < 0 ? file : `${file}:${text.slice(0, at).split("\n").length}`;
}

export function describeIssues(issues: Issue[]): string {
  return issues
    .map(({ path, message }) => (path.length ? `${path.map(String).join(".")}: ${message}` : message))
    .join("; ");
}

/** Users throw plain objects too, and the message of a Zod error is a page of JSON. */
export function reasonOf(thrown: unknown): string {
  const { name, message, issues } = Object(thrown) as Partial<Error> & { issues?: Issue[] };
  if (name?.endsWith?.("ZodError") && issues) return `A value does not fit its schema: ${describeIssues(issues)}`;
  if (typeof message === "string" && message) return message;
  return typeof thrown === "string" || thrown instanceof Error
    ? String(thrown)
    : Bun.inspect(thrown, { compact: true });
}

/** Its reason, after the place in a user's file that it came from. */
export function withPlace(error: unknown): string {
  const place = placeInCode(error);
  return `${place ? `${place}: ` : ""}${reasonOf(error)}`;
}
