// The addresses that tokens and files are sent to.

import { ZibbyError } from "../../../base/errors";
import { isLoopback } from "../../../base/loopback";

/** The text is never repeated in the error, since a webhook's address is a secret. */
export function safeAddress(text: string | undefined, source: string): string {
  const url = URL.parse(text ?? "");
  const isPrivate = url?.protocol === "https:" || (url?.protocol === "http:" && isLoopback(url));
  if (url && isPrivate && !url.username && !url.password) return url.href;
  throw new ZibbyError(
    `${source} is not an address that zibby sends to.`,
    "It must start with https://, or with http:// on this machine, and hold no user name or password.",
  );
}

/** An address that paths are appended to. It may have a path of its own, as GitHub Enterprise's does. */
export function baseAddress(text: string | undefined, source: string): string {
  const { origin, pathname } = new URL(safeAddress(text, source));
  return origin + pathname.replace(/\/+$/, "");
}

/** A name that may hold slashes, such as a branch or a file, as part of a path. */
export function segments(name: string): string {
  return name.split("/").map(segment).join("/");
}

export function segment(name: string): string {
  // However they are encoded, dots would lead to another endpoint.
  if (/^\.{0,2}$/.test(name))
    throw new ZibbyError(`A name or a part of a path cannot be "${name}".`, "Write it in full.");
  return encodeURIComponent(name);
}
