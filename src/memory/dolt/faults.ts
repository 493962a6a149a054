import { CHECK_DISK, printable, ZibbyError } from "../../base/errors";
import { DOLT_RELEASES } from "./program";

export const LOCKED = /database is read only|locked by another dolt process/;
const DISK = /no space left on device|disk quota exceeded|read-only file system/i;

/** A failed call of dolt. `reason` is its own words, to match against. */
export class DoltError extends ZibbyError {
  constructor(readonly reason: string) {
    const [message, hint] = LOCKED.test(reason)
      ? ["Another dolt process has locked .zibby/memory.", "Close it; it may be an open `dolt sql` shell."]
      : [
          `Dolt failed in .zibby/memory: ${printable(reason).slice(0, 300).replace(/\.?$/, ".")}`,
          DISK.test(reason)
            ? CHECK_DISK
            : "Try `dolt status` there. If the repository is damaged, move .dolt away: zibby rebuilds it from the mirror.",
        ];
    super(message, hint);
  }
}

/** Dolt repeats the failed statement, data included, before it says what was wrong. */
export function reasonIn(stderr: string): string {
  const reason = stderr.replace(/^error on line \d+ for query (?:'(?:[^'\\]|\\.)*'|[^'])*?: /ms, "");
  // Its log lines bear a time, which would make one fault look like several.
  return (
    reason
      .replace(/^time="[^"]*" level=\w+ msg=/gm, "")
      .trim()
      .replace(/\s+/g, " ") || "it was stopped"
  );
}

export function noDolt(): ZibbyError {
  return new ZibbyError(
    "Dolt is not on PATH, so memory stays on this machine, with no history.",
    `Install it from ${DOLT_RELEASES}, and the next run commits what has been learned.`,
  );
}
