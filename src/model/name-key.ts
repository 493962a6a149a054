const SHORTCUT = /\(?(?:\b(?:ctrl|cmd|alt|shift|meta)\s?\+\s?|[⌘⌥⇧⌃]\s?)+\w+\)?\s*$/;

/** A name without case, spacing, punctuation and decoration. Signs that change a meaning (1.5, -1, C++) stay. */
export function nameKey(name: string): string {
  const text = name
    .normalize("NFKC")
    .toLowerCase()
    .replace(SHORTCUT, "")
    .replace(/\((required|optional)\)/, "");
  const key = text
    .match(/[\p{L}\p{N}]\p{M}*|(?<=\d)[.,:/-](?=\d)|(?<=(?<![\p{L}\p{N}])\p{L}\+?)[+#](?!\w)|(?<!\S)[+-](?=\d)/gu)
    ?.join("");
  // A name made only of symbols is those symbols, and all crosses are one.
  return key ?? text.replace(/\s|\ufe0f/g, "").replace(/[×✕✖✗✘]/, "×");
}

export function wordsOf(text: string): string[] {
  return (
    text
      .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? []
  );
}

export function hasLetter(text: string): boolean {
  return /\p{L}/u.test(text);
}

/** A long number or a time in a name is likely to be another in the next run, unless the line says it. */
export function isPassing(name: string, said: string): boolean {
  const figure = /\d{4,}|\d+:\d\d/.exec(name.replace(/\be\d+\b/, ""))?.[0];
  return figure !== undefined && !said.replace(/(?<=\d)[,.](?=\d{3})/g, "").includes(figure);
}

/** Test data and remembered values are named in prose, so case and spacing do not matter for them. */
export function looseName(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, "");
}
