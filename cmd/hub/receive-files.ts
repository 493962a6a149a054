import { mkdirSync } from "node:fs";
import { resolve } from "node:path";
import { ZibbyError } from "../../src/errors";
import { type CaseFile, changeOf, writeFiles } from "../../src/hub/client/case-files";
import { show } from "../memory/output";
import { columns } from "./shared";

export const DESTINATION = {
  to: { type: "string", valueHint: "dir", description: "Another folder than the project's root" },
  force: { type: "boolean", alias: "f", description: "Replace files that differ" },
} as const;

type Flags = { to?: string; force?: boolean; json?: boolean };

/** Writes a hub's files, all or none, and prints what changed. */
export function receiveFiles(sent: CaseFile[], root: string, { to = root, force, json }: Flags): number {
  const folder = resolve(to);
  mkdirSync(folder, { recursive: true });
  const files = sent.map((file) => ({ ...file, change: changeOf(file, folder) }));
  const differing = files.filter(({ change }) => change === "differs").map(({ path }) => path);
  if (differing.length > 0 && !force)
    throw new ZibbyError(
      `These files differ from the hub's, so nothing was written: ${differing.join(", ")}.`,
      "Replace them with --force, or choose another folder with --to.",
    );
  writeFiles(
    files.filter(({ change }) => change !== "same"),
    folder,
  );
  const words = { new: "created", same: "unchanged", differs: "replaced" };
  const written = files.map(({ path, change }) => ({ path, change: words[change] }));
  return show({ folder, files: written }, json, () => columns(written.map(({ path, change }) => [path, change])));
}
