export const EXIT = { passed: 0, failed: 1, undecided: 2, error: 3, interrupted: 130 } as const;

/** A fault of zibby, the browser or the set-up: shown as one message and its remedy, never as a stack trace. */
export class ZibbyError extends Error {
  readonly exitCode: number = EXIT.error;

  constructor(
    message: string,
    readonly hint: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export class NewerFormat extends ZibbyError {
  constructor(store: string, format: number, known: number) {
    super(
      `${store} has format ${format}, and this zibby reads up to ${known}.`,
      "Use the newer zibby that wrote it. Nothing was changed.",
    );
  }
}

export const CHECK_DISK = "Check that the disk has room, and that you may write to that folder.";

const SYSTEM_FAULTS: Record<string, [problem: string, hint: string]> = {
  ENOSPC: ["The disk is full", "Free some space; old sessions under .zibby/output can be deleted."],
  EDQUOT: ["The disk quota is used up", "Free some space; old sessions under .zibby/output can be deleted."],
  EROFS: ["The file system is read-only", "Run from a writable folder, or set paths.output in .zibby.config.mjs."],
  EACCES: ["Permission was denied", "Check the owner and mode of that path."],
  SQLITE_FULL: ["The disk is full", "Free some space; old sessions under .zibby/output can be deleted."],
  SQLITE_READONLY: [
    "The database is read-only",
    "Run from a writable folder, or check the owner and mode of its files.",
  ],
  SQLITE_CANTOPEN: ["The database cannot be opened; its folder may be read-only, or the disk full", CHECK_DISK],
  SQLITE_IOERR: ["The database cannot be written or read; the disk may be full or read-only", CHECK_DISK],
};

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Its message and its remedy on one row, as for a warning. */
export function withRemedy(error: unknown): string {
  const { message, hint } = explain(error);
  return `${message} ${hint}`;
}

/** Text from a spec or a page, whose control characters must not drive the terminal. */
export function printable(text: string): string {
  return Bun.stripANSI(text).replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, "\uFFFD");
}

/** Gives any thrown value a message and a remedy. Wrappers are looked through, so the first cause speaks. */
export function explain(error: unknown): ZibbyError {
  const causes: Error[] = [];
  for (let cause = error; cause instanceof Error; cause = cause.cause) causes.push(cause);
  const own = causes.find((cause) => cause instanceof ZibbyError);
  if (own) return own;
  for (const cause of causes.toReversed()) {
    const { message, code, path } = cause as NodeJS.ErrnoException;
    // Playwright keeps only the message of a system error, so the code is also read from there.
    const fault = Object.entries(SYSTEM_FAULTS).find(([name]) => `${code} ${message}`.includes(name))?.[1];
    if (fault) return new ZibbyError(`${fault[0]}${path ? ` (${path})` : ""}.`, fault[1], { cause: error });
  }
  const hint = "This may be a fault in zibby. Run again with ZIBBY_DEBUG=1 for details, and please report it.";
  return new ZibbyError(messageOf(error).split("\n")[0] ?? "", hint, { cause: error });
}
