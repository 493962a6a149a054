// Finds the session folders in whatever a user names: one session, an output folder, or a CI artifact.

import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join, resolve, sep } from "node:path";
import { unzipSync } from "fflate";
import { messageOf, ZibbyError } from "../base/errors";
import { scratchFolder } from "../base/temporary-folder";
import { writeWhole } from "../base/write-whole";
import { MADE_UP_ID } from "../model/run-id";
import { FILES } from "../sessions/format";

/** `shown` is the folder as the user would name it, which for one in a zip is not where it was unpacked. */
export type Found = { folder: string; shown: string };

export const PLACES_HINT = "Give a session's folder, a folder that holds some, such as .zibby/output, or a zip of one.";
const NEVER_SEARCHED = ["node_modules", ".git"];

/** What is unpacked is deleted with `stack`. */
export function findSessions(place: string, cwd: string, stack: DisposableStack): Found[] {
  const path = resolve(cwd, place);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new ZibbyError(`${place} does not exist.`, PLACES_HINT);
  if (!stats.isDirectory() && !(stats.isFile() && /\.zip$/i.test(path)))
    throw new ZibbyError(`${place} is neither a folder nor a zip.`, PLACES_HINT);
  const top = stats.isDirectory() ? path : unzip(path, place, stack);
  return sessionsIn(top).map((folder) => ({ folder, shown: join(place, folder.slice(top.length)) }));
}

function sessionsIn(folder: string): string[] {
  if (MADE_UP_ID.test(basename(folder))) return [folder];
  const inner = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && !NEVER_SEARCHED.includes(entry.name))
    .map(({ name }) => join(folder, name))
    .sort()
    .flatMap(sessionsIn);
  // Other programs have files of that name too, so it never hides the sessions below it.
  return inner.length === 0 && existsSync(join(folder, FILES.info)) ? [folder] : inner;
}

/** Videos and traces are most of an artifact, and stay packed. */
function unzip(path: string, place: string, stack: DisposableStack): string {
  const folder = stack.use(scratchFolder("import")).path;
  const isWanted = (name: string): boolean => /\.jsonl?$/.test(name) && join(folder, name).startsWith(folder + sep);
  let files: Record<string, Uint8Array>;
  try {
    files = unzipSync(readFileSync(path), { filter: ({ name }) => isWanted(name) });
  } catch (cause) {
    const hint = "Download it again, or unpack it and give the folder.";
    throw new ZibbyError(`${place} cannot be read as a zip: ${messageOf(cause)}.`, hint, { cause });
  }
  for (const [name, bytes] of Object.entries(files)) writeWhole(join(folder, name), bytes);
  return folder;
}
