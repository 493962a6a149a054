// The data of the check of what the test's last deed has brought about.

import { z } from "zod";
import { check } from "./kind";

/**
 * What "added" and "removed" say is there to be seen, while "saved" and "deleted" also take a write. What was "sent"
 * need show nowhere. "marked" is for any other verb, which the page must then say.
 */
export const OutcomeSort = z.enum([
  ...(["counted", "uncounted", "recounted", "rose", "fell", "emptied", "detailed", "priced", "thanked"] as const),
  ...(["saved", "added", "sent", "refused", "deleted", "removed", "marked", "carted", "persisted"] as const),
  ...([
    "stayed",
    "loaded",
    "opened",
    "closed",
    "cleared",
    "held",
    "returned",
    "asked",
    "denied",
    "idle",
    "prefilled",
    "viewed",
    "back",
    "missing",
    "known",
    "told",
  ] as const),
]);
export type OutcomeSort = z.infer<typeof OutcomeSort>;

export const outcome = check("outcome", {
  shape: {
    is: OutcomeSort,
    /** What the line calls the thing, and its verb as a participle. */
    noun: z.string(),
    verb: z.string(),
    /** The cart's count, or by how much it rose or fell. */
    number: z.int().optional(),
    /** A list must show it, or have shown it. */
    inList: z.boolean().optional(),
    /** What must be shown as it was entered, such as "title and description". */
    alike: z.string().optional(),
    /** It has no verb, as in "Order placed", so it may as well be what the page says. */
    isTerse: z.boolean().optional(),
  },
  describe: ({ noun, verb, not, inList, alike }) =>
    `the ${noun} ${/[^su]s$/.test(noun) ? "are" : "is"} ${not ? "not " : ""}${verb}${inList ? ", as the list shows" : ""}${alike ? `, with the same ${alike}` : ""}`,
  reads: "effect",
  denies: () => false,
  needsPage: () => true,
  needsJournal: true,
  asked: { that: [] },
});
