/**
 * Whether one of some lines has a word as something that is done. Only its object or a circumstance may follow it:
 * "Published posts are public" tells of no deed, and nor do "gets published" and "last published".
 */
export function isDoneIn(lines: string[], word: RegExp): boolean {
  const OPEN = /\b(be|being|gets?|last|once|when|if|until|to|almost|partly|partially) (\w+ly )?$|^\W*0 /i;
  const ENDS = [
    /^\W*$|^\s?[.,!;(·|–—-]|^\s[^\p{Ll}]|^\t|^: (?!\d+ of )/u,
    /^ (\w+ly|by|on|at|to|for|in|into|with|as|from|and|the|your|just|today)\b/,
    /^ \p{L}+(\W*$| [^\p{Ll}])|^( \p{L}+){1,3} (to|into|from)\b/u,
  ];
  return lines.some((line) => {
    const found = word.exec(line);
    if (!found || /\bnot?\b|n['’]t\b|\?/i.test(line)) return false;
    const tail = line.slice(found.index + found[0].length);
    return !OPEN.test(line.slice(0, found.index)) && ENDS.some((end) => end.test(tail));
  });
}
