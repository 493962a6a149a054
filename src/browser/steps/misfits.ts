// The verdict on a target that no element fits, or several do.

import { nothingFits } from "../../model/causes";
import type { Search } from "../../model/miss";
import { describeTarget, type Target } from "../../model/target";
import { Unmet, undecided } from "../../model/unmet";
import type { Value } from "../../model/value";
import type { Look } from "../find";

export function severalFit(search: Search, matches: Look["matches"]): Unmet {
  return undecided(`${matches.length} elements fit ${describeTarget(search.part)}.`, {
    miss: { is: "several", ...search },
    candidates: matches.slice(0, 5).map(({ description }) => description),
    hint: `Say which one: the first, or with a place such as in the row for "…", in the dialog, under "…".`,
  });
}

export function hiddenName(target: Target, shown: string): Unmet {
  return undecided(`Only a hidden label or title fits ${describeTarget(target)}. A person reads "${shown}" there.`, {
    hint: "If that control is meant, name it by what it shows.",
  });
}

/** A failure where the name is quoted or recorded. A description may just be wrong. */
export function noneFits(search: Search, text: (value: Value) => string, isRecorded = false): Unmet {
  const { part: target } = search;
  // A symbol such as "⋯" may be drawn as an icon, which has no text to find.
  const isNamed = (part?: Target): boolean =>
    !part || part.css !== undefined || (part.quoted === true && /[\p{L}\p{N}]/u.test(text(part.name ?? [])));
  const isFact =
    isRecorded || (isNamed(target) && isNamed(target.near?.of)) || (!target.name && target.near?.of.quoted === true);
  const hint = isFact
    ? undefined
    : 'Name it by the text that it shows, or by its place, as in: the button next to "Email".';
  return new Unmet(
    isFact ? "failed" : "undecided",
    { reason: nothingFits(describeTarget(target)), hint },
    { handOn: true, nearest: target.name && text(target.name), miss: { is: "none", ...search } },
  );
}
