import { mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { changeFiles } from "../../src/base/own-files";
import { type CaseFile, changeOf } from "../../src/hub/client/case-files";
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
  changeFiles(
    files
      .filter(({ change }) => change !== "same")
      .map(({ path, base64 }) => ({
        path: join(folder, path),
        content: Uint8Array.fromBase64(base64),
        isOwn: () => Boolean(force),
      })),
    {
      message: (paths) => `These files differ from the hub's, so nothing was written: ${paths}.`,
      hint: "Replace them with --force, or choose another folder with --to.",
    },
  );
  const words = { new: "created", same: "unchanged", differs: "replaced" };
  const written = files.map(({ path, change }) => ({ path, change: words[change] }));
  return show({ folder, files: written }, json, () => columns(written.map(({ path, change }) => [path, change])));
}
