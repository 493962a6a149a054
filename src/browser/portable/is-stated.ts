import type { SaidTerm } from "./find-term";

/** Whether a term's words are meant to be the page's own, so that a page without them contradicts the line. */
export function isStated({ is }: SaidTerm): boolean {
  return is === "quoted" || is === "stated";
}
