// A sentence form, and what its slots give it.

import type { Step } from "../../model/step";
import type { Target } from "../../model/target";
import type { Value } from "../../model/value";
import type { Context } from "./context";
import type { READERS } from "./slots/all";

type Readers = typeof READERS;
type Read<Name extends keyof Readers> = NonNullable<ReturnType<Readers[Name]>>;
/** Every slot by its reader's name, and second ones of a sort by theirs. A slot in [brackets] may be missing. */
export type Filled = { [Name in keyof Readers]: Read<Name> } & {
  other: Target;
  denial: Read<"be">;
  second: Value;
  row: Value;
  anchor: Read<"drawn">;
  nextSide: Read<"side">;
  nextAnchor: Read<"drawn">;
  ink: Read<"colour">;
  ignored: Read<"drawnList">;
  limit: Read<"extent">;
  compared: Read<"collection">;
  comparedColumn: Read<"columnOf">;
  direction: Read<"ordering">;
  left: Read<"formula">;
  excluded: Read<"things">;
  others: Read<"listed">;
  moreDetails: Read<"sentDetails">;
};

export type Form = {
  /** Lines for the phrase-book. Each is tested to be read by this form. */
  examples: string[];
  patterns: string[];
  steps(slots: Filled, context: Context): Step | Step[] | undefined | false;
  /** It ends in a name that could as well start the next clause, so that one must bring its own verb. */
  isOpenEnded?: true;
  /** It can fit only a clause whose words match this. */
  cue?: RegExp;
};

export function form(
  examples: string | string[],
  patterns: string | string[],
  steps: Form["steps"],
  options: Pick<Form, "isOpenEnded"> = {},
): Form {
  return { examples: [examples].flat(), patterns: [patterns].flat(), steps, ...options };
}

/** Patterns that begin with a slot are slow to rule out, and every line of every test is tried on them. */
export function cued(cue: RegExp, forms: Form[]): Form[] {
  return forms.map((one) => ({ ...one, cue }));
}
