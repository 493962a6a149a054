/** Whether a clause has the words of a gist only as something planned, partial or in question. `denies`: the gist does. */
export function isHedged(clause: string, gist: string, denies: boolean): boolean {
  const HEDGES = [
    /\bpart(ial)?ly\b/i,
    /\bwithout\b/i,
    /\b(almost|nearly)\b/i,
    /(^|\s)0 \p{L}/u,
    /\b(whether|if|unless)\b/i,
    /: ?(false|no)\W*$/i,
  ];
  const UNDONE = /\b((will|must|should|may|can|to)( \w+)? be|being)\b|\?$|^\w+ing\b.*(…|\.\.\.)$/i;
  if (HEDGES.some((hedge) => hedge.test(clause) && !hedge.test(gist))) return true;
  if (denies || UNDONE.test(gist) || !/\b(was|were|been|(is|are) \w+ed)\b/i.test(gist)) return false;
  if (UNDONE.test(clause) && !/\b(was|were|been|(is|are) \w+ed)\b(?!.*\?$)/i.test(clause)) return true;

  // "Please change it" and "It will be changed" have the word, but not as something done.
  const deed = /\b(?:was|were|been|is|are) (?:\w+ly )?(\w+ed)\b/.exec(gist.toLowerCase())?.[1];
  const words = clause.toLowerCase();
  if (!deed) return false;
  return words.includes(deed) ? words.includes(` be ${deed}`) : !/success|complete|\bdone\b/.test(words);
}
