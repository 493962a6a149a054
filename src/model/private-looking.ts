// Text that looks like somebody's data, though no test typed it.

export const SENSITIVE = [
  // An address's login, its query, and a fragment that holds values.
  /(?<=\/\/)[^\s/@]+(?=@)/g,
  /(?<=[?&#;][\w.-]+=)[^\s&#]+/g,
  /[\w.+-]+@[\w-]+(\.[\w-]+)+/g,
  /(?<=\b(password|passcode|pin|token|secret|api[ _-]?key)\s*(is|was|[:=])\s*)(?!(is|was)\b)[^\s:=]+/gi,
  // Long numbers, and words that look generated.
  /\b\d(?:[ -]?\d){5,}\b/g,
  /\b(?!\d+(ms|px|s)\b)(?=[a-z_]*\d)(?=[\d_]*[a-z])\w{7,}|\w{24,}/gi,
];

export function looksPrivate(text: string): boolean {
  return SENSITIVE.some((pattern) => text.search(pattern) >= 0);
}
