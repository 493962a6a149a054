/** Whether one of some lines has a word as something that is done: not as denied, asked or still to come. */
export function isDoneIn(lines: string[], word: RegExp): boolean {
  return lines.some((line) => {
    const at = line.search(word);
    const isToCome = /\b(be|being) (\w+ly )?$|^\W*0 /i.test(line.slice(0, at));
    return at >= 0 && !isToCome && !/\bnot?\b|n['’]t\b|\?/i.test(line);
  });
}
