import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { unzipSync, zipSync } from "fflate";
import type { BrowserContext } from "playwright-core";
import type { Secrets } from "../session/secrets";
import { raceDeadline } from "./race-deadline";

const DEADLINE_MS = 60_000;
/** Playwright's own logs, WebSocket messages among them. Every other entry is a body that a page sent or got. */
const JSON_LINES = /\.(trace|network|stacks|jsonl)$/;
/** The viewer needs these as they are: the first at the top of an event, the second at any depth. */
const EVENT_FIELDS = new Set(["type", "class", "method", "origin", "browserName", "sdkLanguage", "messageType"]);
const LINK_FIELDS = new Set([
  "callId",
  "phase",
  "pageId",
  "frameId",
  "pageref",
  "_frameref",
  "_file",
  "startedDateTime",
]);
/** Where a page's own numbers are kept: console arguments and the results of scripts. */
const NUMBER_FIELDS = new Set(["value", "n"]);
const FIELD_NAME = /^[a-z_]+$/i;

/** Screenshots are left out: the video shows the same, and a secret cannot be removed from a picture. */
export async function startTrace(context: BrowserContext, title: string): Promise<void> {
  await context.tracing.start({ title, snapshots: { dom: true }, screenshots: false });
}

/** Ends the trace and writes it to `path`. The unredacted zip exists only in a private temporary folder. */
export async function saveTrace(context: BrowserContext, path: string, secrets: Secrets): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), "zibby-trace-"));
  try {
    const raw = join(folder, "trace.zip");
    await raceDeadline(context.tracing.stop({ path: raw }), DEADLINE_MS);
    const zip = await Bun.file(raw).bytes();
    await Bun.write(path, secrets.size === 0 ? zip : redactZip(zip, secrets));
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

function redactZip(zip: Uint8Array, secrets: Secrets): Uint8Array {
  const entries = Object.entries(unzipSync(zip)).map(([name, bytes]) => {
    const text = new TextDecoder().decode(bytes);
    const redacted = JSON_LINES.test(name)
      ? text.replace(/[^\n]+/g, (line) => redactEvent(line, secrets))
      : secrets.redact(text);
    // Images and fonts would not survive the way back from text.
    return [name, redacted === text ? bytes : Buffer.from(redacted)];
  });
  return zipSync(Object.fromEntries(entries), { level: 1 });
}

/** Works on the parsed event, so that a secret such as "type" or "1234" cannot break its structure. */
function redactEvent(line: string, secrets: Secrets): string {
  const event: unknown = JSON.parse(line);
  return JSON.stringify(event, function (this: unknown, key, value) {
    if (LINK_FIELDS.has(key) || (this === event && EVENT_FIELDS.has(key))) return value;
    if (typeof value === "string") return secrets.redact(value);
    if (typeof value === "number" && NUMBER_FIELDS.has(key)) {
      const redacted = secrets.redact(String(value));
      return redacted === String(value) ? value : redacted;
    }
    const isRecord = value !== event && value?.constructor === Object;
    return isRecord ? redactKeys(value, secrets) : value;
  });
}

/** A page chooses the names of its attributes. */
function redactKeys(record: object, secrets: Secrets): object {
  const entries = Object.entries(record).map(([key, value]) => [
    FIELD_NAME.test(key) ? key : secrets.redact(key),
    value,
  ]);
  return Object.fromEntries(entries);
}
