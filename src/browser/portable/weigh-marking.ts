import type { Effect } from "./effect-of";
import { isAbout } from "./is-about";
import { isDoneIn } from "./is-done-in";
import type { Aftermath } from "./keep-journal";
import type { OutcomeClaim, Ruling } from "./weigh-outcome";

/** Whether the record that was acted on has been approved, archived or the like. */
export function weighMarking({ noun, verb }: OutcomeClaim, effect: Effect, { now }: Aftermath): Ruling {
  const { action, isWritten, told } = effect;
  const { record = [], before } = action;
  const word = new RegExp(String.raw`\b${verb.replace(/ll?ed$/, "ll?ed")}\b`, "i");
  const countIn = (pieces: string[]) => pieces.filter((piece) => word.test(piece)).length;
  const pieces = now.pieces.filter((piece) => /\p{L}/u.test(piece));
  const start = pieces.indexOf(record[0] ?? "");
  const own = start < 0 ? [] : pieces.slice(start, start + record.length + 1);

  // Whatever a notice says, a list that shows this state must show it in the record itself.
  const isLacking = start >= 0 && countIn(own) === 0;
  const isAsBefore = record.every((piece, at) => own[at] === piece);
  if (isLacking && (countIn(now.listed) > countIn(before.listed) || (countIn(now.listed) > 0 && isAsBefore)))
    return { why: `"${verb}" is not in the record that was acted on` };
  // "Comment published" is not said of the post.
  const isOfOther = (line: string) => {
    const [, subject] =
      /^(?:(?:the|your) )?(\p{L}+) (?:(?:has|have) been |was |is )?$/iu.exec(line.split(word)[0] ?? "") ?? [];
    const names = [noun, ...record, ...now.titles, ...now.labels, "successfully now"];
    return subject !== undefined && !isAbout(noun, []) && !isAbout(subject, names);
  };
  const isSaid = isDoneIn(
    told.filter((line) => !isOfOther(line)),
    word,
  );
  if (isSaid && isWritten) return { holds: true, why: `the page now says "${verb}"` };
  return { why: isSaid ? "zibby saw no request to the app" : `the last action brought no "${verb}"` };
}
