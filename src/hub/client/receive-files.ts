import { mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { changeFiles } from "../../base/own-files";
import { type CaseFile, changeOf } from "./case-files";

type Received = { folder: string; files: { path: string; change: string }[] };

/** Writes a hub's files, all or none, and says what changed. */
export function receiveFiles(
  sent: CaseFile[],
  root: string,
  { to = root, force }: { to?: string; force?: boolean },
): Received {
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
  return { folder, files: files.map(({ path, change }) => ({ path, change: words[change] })) };
}
