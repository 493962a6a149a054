// The words that a hub and its clients share.
import { randomBytes } from "node:crypto";
import { z } from "zod";

/** Each may do all that those before it may. A deployer runs code on the hub's machine. */
export const ROLES = ["viewer", "member", "deployer", "admin"] as const;
export const Role = z.enum(ROLES);
export type Role = z.infer<typeof Role>;

export function allows(role: Role, needed: Role): boolean {
  return ROLES.indexOf(role) >= ROLES.indexOf(needed);
}

/** Its admins run the hub: only they create other projects. */
export const FIRST_PROJECT = "default";

export const ProjectName = z
  .string()
  .regex(/^[a-z0-9][a-z0-9-]{0,39}$/, "a project's name has up to 40 small letters, digits and dashes");
export const UserName = z
  .string()
  .regex(/^[a-z0-9][a-z0-9_.@+-]{0,79}$/, "a user's name has up to 80 small letters, digits and _ . @ + -");
export const Id = z.string().regex(/^[\w-]{1,200}$/, "an id has up to 200 letters, digits, - and _");
export const Label = z.string().regex(/^\P{Cc}{1,200}$/u, "needs 1 to 200 characters, on one line");
export const Time = z.iso.datetime();

const PART = /^(?!\.)[^\p{Cc}\\/:]+(?<![. ])$/u;

/** A path that stays inside its folder on every system, and names nothing hidden, such as .git or .env. */
export const InnerPath = z
  .string()
  .max(500)
  .refine(
    (path) => path.split("/").every((part) => PART.test(part) && Buffer.byteLength(part) <= 255),
    "a path is relative, has / between its parts, and no part starts with a dot or holds \\ or :",
  );

export function randomId(kind: string): string {
  return `${kind}_${randomBytes(6).toString("hex")}`;
}

/** A token names its project, so that CI needs no third variable. */
export function newToken(project: string): string {
  return `zby_${project}_${randomBytes(32).toString("hex")}`;
}

export function projectOfToken(token: string): string | undefined {
  return /^zby_([a-z0-9-]{1,40})_[0-9a-f]{64}$/.exec(token)?.[1];
}

export function now(): string {
  return new Date().toISOString();
}

export function inDays(days: number): string {
  return new Date(Date.now() + days * 86_400_000).toISOString();
}
