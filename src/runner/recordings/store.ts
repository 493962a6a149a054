// Where recordings and drafts lie, and how they are read and written.
import { existsSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { ZibbyError } from "../../base/errors";
import type { Change } from "../../base/own-files";
import { outputFolder } from "../../base/project/output";
import type { Project } from "../../base/project/project";
import { inBrowser } from "../../model/browser-name";
import { RECORDING_FORMAT, Recording, sealed, sumOf } from "../../model/recording";
import { INLINE, type Test } from "../../model/test";

const INLINE_FOLDER = "_inline";
const LONGEST_NAME = 60;

/** `problem` says why a file that exists cannot be used. */
export type Stored = { path: string; text?: string; recording?: Recording; problem?: string };

export function recordingsFolder({ root }: Project): string {
  return join(root, ".zibby", "recordings");
}

function filesIn(cwd: string): string[] {
  return existsSync(cwd) ? [...new Bun.Glob("**/*.json").scanSync({ cwd, dot: true, absolute: true })].sort() : [];
}

export function recordingFiles(project: Project): string[] {
  return filesIn(recordingsFolder(project));
}

/** Deletes a recording, or gives it new content, unless it has changed since it was read. */
export function changeOf({ path, text }: Stored, content?: string): Change {
  return { path, content, isOwn: (old) => old.toString() === text };
}

/** Beside one another as the specs are. A name that every file system takes, and that no other test has. */
function fileOf({ id, spec }: Pick<Test, "id" | "spec">): string {
  const safe = (text: string): string =>
    text
      .normalize()
      .replace(/[^\p{L}\p{N}._ -]+/gu, "-")
      .replace(/^\.\.$/, "_up");
  const own = id.slice(spec.length);
  const name = own && `.${[...safe(own).replace(/^-|-$/g, "")].slice(0, LONGEST_NAME).join("")}`;
  const isAltered =
    /[^\p{Ll}\p{N}#[\]-]/u.test(own) ||
    own.length > LONGEST_NAME ||
    spec.split("/").some((part) => safe(part) !== part);
  const folder = spec === INLINE ? [INLINE_FOLDER, "test"] : spec.split("/").map(safe);
  return `${join(...folder)}${name.replace(/-(\d+)$/, own.endsWith("]") ? ".$1" : "$&")}${isAltered ? `.${Bun.hash.crc32(id).toString(36)}` : ""}.json`;
}

export function recordingPath(project: Project, test: Pick<Test, "id" | "spec">): string {
  return join(recordingsFolder(project), fileOf(test));
}

export function draftPath(project: Project, test: Pick<Test, "id" | "spec">): string {
  return join(outputFolder(project), "drafts", fileOf(test));
}

/** Each browser has its own, as it has its own screenshots. */
export function waitingPath(project: Project, { id, spec }: Pick<Test, "id" | "spec">, browser?: string): string {
  return join(outputFolder(project), "approvals", fileOf({ id: inBrowser(id, browser), spec }));
}

export function waitingFiles(project: Project): string[] {
  return filesIn(join(outputFolder(project), "approvals"));
}

export function shortPath({ root }: Project, path: string): string {
  return relative(root, path).replaceAll("\\", "/");
}

/** A file of a newer format is refused. Any other that is not whole is named, and none of it is used. */
export function readRecording(path: string): Stored {
  if (!existsSync(path)) return { path };
  const text = readFileSync(path, "utf8");
  const unusable = (problem: string): Stored => ({ path, text, problem });
  if (/^(<{7}|>{7}) /m.test(text)) return unusable("has a merge conflict");
  let json: { formatVersion?: unknown; lines: Record<string, unknown>[] };
  try {
    json = JSON.parse(text.trim());
  } catch {
    return unusable("is not valid JSON");
  }
  if (Number(json?.formatVersion) > RECORDING_FORMAT)
    throw new ZibbyError(
      `${path} has format ${json.formatVersion}, and this zibby reads up to ${RECORDING_FORMAT}.`,
      "Use the newer zibby that wrote it.",
    );
  const { data } = Recording.safeParse(json);
  if (!data) return unusable("is damaged");
  const edited = json.lines.find((entry) => entry.sum !== sumOf(entry));
  if (edited) return unusable(`was edited by hand, at the line "${edited.line}"`);
  const lines = data.formatVersion === RECORDING_FORMAT ? data.lines : data.lines.map(sealed);
  return { path, text, recording: { ...data, lines } };
}
