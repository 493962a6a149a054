import { createHash } from "node:crypto";

/** The same on every machine and in every version. */
export function digestOf(data: unknown, length = 16): string {
  return createHash("sha256").update(JSON.stringify(data)).digest("hex").slice(0, length);
}
