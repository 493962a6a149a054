import { ZibbyError } from "../base/errors";
import { fillValue, type Value } from "./value";

/** `active` is the base URL of this run; `configured` the config's, which `--base-url` replaces. */
export type BaseUrls = { active?: string; configured?: string };

/** The built-in variable that holds the base URL. */
export const BASE_URL = "baseUrl";

export const trimmed = (url: string): string => url.replace(/\/+$/, "");

export function isUnder(url: string, base: string): boolean {
  return url.startsWith(trimmed(base)) && /^([/?#]|$)/.test(url.slice(trimmed(base).length));
}

/** An absolute address under the configured base URL, moved to this run's. */
export function rebase(address: Value, { active, configured }: BaseUrls, lookUp: (name: string) => string): Value {
  const [first, ...rest] = address;
  const start = fillValue(first ? [first] : [], lookUp);
  if (!active || !configured || !isUnder(start, configured)) return address;
  return [{ variable: BASE_URL }, start.slice(trimmed(configured).length), ...rest].filter((part) => part !== "");
}

/** The address to open, with its variables kept. `current` serves a path when there is no base URL. */
export function resolveAddress(
  address: Value,
  bases: BaseUrls,
  current: string,
  lookUp: (name: string) => string,
): Value {
  const text = fillValue(address, lookUp);
  if (/^(https?|file|about|data):/i.test(text)) return rebase(address, bases, lookUp);
  if (/^(localhost|127(\.\d+){3}|\[::1\]|[\w.-]+:\d+)(:\d+)?([/?#]|$)/i.test(text))
    return rebase(["http://", ...address], bases, lookUp);
  if (/^([\w-]+\.)+(?!(html?|php|aspx?|jsp)\b)[a-z]{2,}([/?#]|$)/i.test(text))
    return rebase([`https://${text}`], bases, lookUp);
  const slash = /^[/?#]/.test(text) || (!text && !bases.active?.endsWith("/")) ? [] : ["/"];
  if (bases.active) {
    // Under a base of /app, both /login and /app/login mean /app/login.
    const { origin, pathname } = new URL(bases.active);
    return trimmed(pathname) && isUnder(text, pathname)
      ? [origin, ...address]
      : [{ variable: BASE_URL }, ...slash, ...address];
  }
  if (/^https?:/.test(current)) return [new URL(current).origin, ...slash, ...address];
  throw new ZibbyError(
    text
      ? `"${text}" is not a full address, and no base URL is set.`
      : "The test opens no address, and no base URL is set.",
    "Start the test with a line such as: Open http://localhost:3000. Or pass --base-url, or set baseUrl in .zibby.config.mjs.",
  );
}
