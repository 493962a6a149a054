// Takes the secrets out of a Playwright trace, and leaves all that its viewer needs.
import { isUtf8 } from "node:buffer";
import { unzipSync, zipSync } from "fflate";
import { z } from "zod";
import {
  type Credential,
  credentialsInBody,
  credentialsInHeader,
  namesCredential,
  withoutCredential,
} from "../sessions/credentials";
import { placeholderOf } from "../sessions/redactor";
import { type Secrets, seenName } from "../sessions/secrets";
import { LARGEST_BODY } from "./watch-credentials";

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
const PAIR_FIELDS = new Set(["cookies", "headers", "queryString", "params"]);
const FIELD_NAME = /^[a-z_]+$/i;

const Pairs = z.array(z.looseObject({ name: z.string(), value: z.string() }));
const Exchange = z.object({
  snapshot: z.object({ request: z.object({ headers: Pairs }), response: z.object({ headers: Pairs }) }),
});

/** What the trace holds that `secrets` does not know of yet is added to them. */
export function redactTrace(zip: Uint8Array, secrets: Secrets): Uint8Array {
  const entries = Object.entries(unzipSync(zip)).map(([name, bytes]) => ({
    name,
    bytes,
    text: new TextDecoder().decode(bytes),
  }));
  for (const { name, bytes, text } of entries) if (isUtf8(bytes)) learnFrom(name, text, secrets);
  const redacted = entries.map(({ name, bytes, text }) => {
    const clean = JSON_LINES.test(name)
      ? text.replace(/[^\n]+/g, (line) => redactEvent(line, secrets))
      : secrets.redact(text);
    // Images and fonts would not survive the way back from text.
    return [name, clean === text ? bytes : Buffer.from(clean)];
  });
  return zipSync(Object.fromEntries(redacted), { level: 1 });
}

function learnFrom(name: string, text: string, secrets: Secrets): void {
  if (name.endsWith(".network"))
    for (const line of text.match(/[^\n]+/g) ?? []) {
      const messages = Object.values(Exchange.safeParse(JSON.parse(line)).data?.snapshot ?? {});
      secrets.addCredentials(messages.flatMap(({ headers }) => headers.flatMap(credentialsInHeader)));
    }
  if (!JSON_LINES.test(name) && text.length <= LARGEST_BODY) secrets.addCredentials(credentialsInBody(text));
  else secrets.noticeAddresses(text);
}

/** In a list of cookies, headers or parameters the place says what is a credential, however short or common it is. */
function withoutCredentials(key: string, list: unknown, secrets: Secrets): unknown {
  const mask = (value: string, kind: Credential["kind"]): string =>
    /^\{\{[^{}]+\}\}$/.exec(secrets.redact(value))?.[0] ?? placeholderOf(seenName(kind));
  const masked = Pairs.safeParse(list).data?.map((pair) => {
    if (key === "headers") return { ...pair, value: withoutCredential(pair, mask) };
    if (key === "cookies") return { ...pair, value: mask(pair.value, "COOKIE") };
    return namesCredential(pair.name) ? { ...pair, value: mask(pair.value, "TOKEN") } : pair;
  });
  return masked ?? list;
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
    if (PAIR_FIELDS.has(key) && Array.isArray(value)) return withoutCredentials(key, value, secrets);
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
