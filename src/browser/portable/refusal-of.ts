import type { Write } from "./keep-journal";

/** How the app turned a write down, for a message. */
export function refusalOf(write?: Write): string {
  return `${write?.description} got ${write?.status && write.status >= 400 ? `HTTP ${write.status}` : "an error"}`;
}
