// A page or a ticket must not be able to talk an agent into sending off this machine's files.
import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, isAbsolute, relative, resolve } from "node:path";
import { ZibbyError } from "../../../base/errors";

const MOST_MEGABYTES = 100;
/** The one hidden folder whose files are meant to be shown. */
const EVIDENCE = /^\.zibby[\\/]output[\\/]sessions[\\/]/;

export function localFile(folder: string | undefined, path: string): File {
  if (!folder) throw new ZibbyError("No file can be sent.", "These tools were given no folder to read from.");
  const named = resolve(folder, path);
  const inside = existsSync(named) ? relative(realpathSync(folder), realpathSync(named)) : undefined;
  // One answer for all three, so that it tells nothing of what lies outside.
  if (inside === undefined || isAbsolute(inside) || /(^|[\\/])\./.test(inside.replace(EVIDENCE, "")))
    throw new ZibbyError(
      `${path} is missing, hidden or outside ${folder}.`,
      "Name a file in that folder. Of hidden files, only those in .zibby/output/sessions can be sent.",
    );
  const stats = statSync(named);
  if (!stats.isFile()) throw new ZibbyError(`${path} is not a file.`, "Send one file at a time.");
  if (stats.size === 0 || stats.size > MOST_MEGABYTES * 1e6)
    throw new ZibbyError(`${path} has ${stats.size} bytes.`, `A file needs 1 byte to ${MOST_MEGABYTES} MB.`);
  return new File([readFileSync(named)], basename(named), { type: Bun.file(named).type });
}
