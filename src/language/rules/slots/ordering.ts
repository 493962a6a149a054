// The words for the direction of a sorted list.
import { ENDS } from "../../likeness/orders";
import { fits } from "../pattern";
import { type Token, wording } from "../tokens";

const [UP, DOWN] = ["ascending", "descending"] as const;

/** "In descending order", "lowest first", "(A to Z)". */
export function ordering(all: Token[]): { direction?: "ascending" | "descending"; part?: string } | undefined {
  const words = wording(all)
    .replace(/[()"]/g, (mark) => (mark === '"' ? mark : ""))
    .replace(/(?<=\w)-to-|(?<=\b[az])[-–](?=[az]\b)/g, " to ");
  const tokens = words.split(" ").map((word) => ({ word, text: word }));
  if (fits("[in] [an] (ascending|increasing|asc) [alphabetical|numerical] [order]", tokens)) return { direction: UP };
  if (fits("[in] [a] (descending|decreasing|desc) [alphabetical|numerical] [order]", tokens))
    return { direction: DOWN };
  for (const [adverb, part] of [
    ["alphabetical", "name"],
    ["chronological", "date"],
  ]) {
    // People call a feed with the newest on top chronological too.
    if (fits(`${adverb}ly|in ${adverb} order`, tokens)) return { direction: part === "date" ? undefined : UP, part };
    if (fits(`reverse ${adverb}ly|in reverse ${adverb} order`, tokens)) return { direction: DOWN, part };
  }
  for (const [low, high, part] of ENDS)
    for (const [from, to, direction] of [
      [low, high, UP],
      [high, low, DOWN],
    ] as const)
      if (
        fits(
          `[alphabetically [,]] [from|with] [the] (${from}) (to [the] (${to}) [order]|first|at the top|on top)`,
          tokens,
        )
      )
        return { direction, part };
}
