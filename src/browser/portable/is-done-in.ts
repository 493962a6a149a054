/**
 * Whether one of some lines has a word as something that is done. It must follow its subject or "was", and be followed
 * by no verb: "gets published", "last published" and "Published posts are public" tell of no deed.
 */
export function isDoneIn(lines: string[], word: RegExp): boolean {
  const OPEN = /\b(be|being|gets?|last|once|when|if|until|to|almost|partly|partially) (\w+ly )?$|^\W*0 /i;
  const ENDS =
    /^\W*$|^ ?[.,!;(–—-]|^ (\w+ly|by|on|at|to|for|in|into|with|as|from|and|the|your|just|today)\b|^ [\p{Lu}\d"“#]|^ \p{L}+( [\p{Lu}\d"“#].*)?\W*$/u;
  return lines.some((line) => {
    const found = word.exec(line);
    if (!found || /\bnot?\b|n['’]t\b|\?/i.test(line)) return false;
    return !OPEN.test(line.slice(0, found.index)) && ENDS.test(line.slice(found.index + found[0].length));
  });
}
