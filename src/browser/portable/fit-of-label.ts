import { rootsOfWords } from "./roots-of-words";

/**
 * How well a page's label bears out a line's words: 0 if it is those words, 1 if it means the same, 2 if it says more.
 * `topics` are the words for what the page is about, which a label need not repeat.
 */
export function fitOfLabel(said: string, topics: string): (label: string) => number | undefined {
  const FILLERS = rootsOfWords("the a an your my is are who whom what of by to on at for from in no");
  const IDLE = rootsOfWords("date number count value amount field label text current badge counter section address");
  const ALIKE = [
    "author,writer,written,created,creator,reporter,reported,posted,opened,submitted,added",
    "status,state",
    "date,when",
    "price,cost,priced,unit price",
    "total,grand total,order total,total price,total cost,total due",
    "amount,how much,sum",
    "tag,label,tagged,labelled",
    "name,title",
    "due,deadline",
    "phone,telephone,tel",
    "updated,modified,edited,changed",
    "assignee,responsible",
  ].map((group) => group.split(",").map((words) => rootsOfWords(words).join()));
  // With one of these more, a label is that of something else.
  const OTHER =
    /^(sub|not|non|almost|nearl|old|previou|original|last|first|max\w*|min\w*|tax|averag|parent|confirm|all|add|new)$/;
  // A page may be about these, and its sum of them is still only a part of the whole.
  const PARTS = rootsOfWords("shipping delivery postage handling discount fee tax vat tip item line");
  const isSum = /\b(total|sum|price|cost|amount)\b/i.test(said);
  const known = rootsOfWords(topics).filter((word) => !(isSum && PARTS.includes(word)));
  const all = rootsOfWords(said);
  const isBare = all.every((word) => FILLERS.includes(word));
  const telling = (words: string[]) => (isBare ? words : words.filter((word) => !FILLERS.includes(word)));
  const wanted = telling(all);

  return (label) => {
    if (label.length > 60) return;
    const own = telling(rootsOfWords(label.replace(/\(\d+\)|(?<=\p{L})\s+\d+$|^\d+\s+(?=\p{L})/gu, "")));
    if (own.length === 0) return;
    if (own.join("") === wanted.join("")) return 0;
    const core = (words: string[], other: string[]) => {
      const kept = words.filter((word) => other.includes(word) || !IDLE.includes(word));
      if (kept.length === 0) return words;
      const [first = "", ...rest] = kept;
      return rest.length > 0 && known.includes(first) && !other.includes(first) ? rest : kept;
    };
    const [ours, theirs] = [core(wanted, own).join(), core(own, wanted).join()];
    if (ours && (ours === theirs || ALIKE.some((group) => group.includes(ours) && group.includes(theirs)))) return 1;
    const more = own.filter((word) => !wanted.includes(word));
    const hasAll = wanted.every((word) => own.includes(word));
    return hasAll && more.length <= 2 && !more.some((word) => OTHER.test(word)) ? 2 : undefined;
  };
}
