/** Matches text at word and number boundaries, whatever the spacing, quotes or dashes. It may have to be a full line, or all. */
export function textPattern(text: string, fit: "part" | "line" | "all" = "part", flags = ""): RegExp {
  const alike = ["'‘’‚ʼ\"“”„«»", "-‐‑‒–—−"];
  const letter = String.raw`[[\p{L}\p{M}\p{N}]--[\p{sc=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}]]`;
  const wildcards = new Map([
    ["{{any.number}}", String.raw`\d+(?:[.,]\d+)*`],
    ["{{any.word}}", String.raw`[\p{L}\p{N}]\S*`],
  ]);
  const isWord = (token = "") => new RegExp(`^${letter}`, "v").test(token);
  const tokens =
    text
      .normalize()
      .replaceAll("…", "...")
      .match(new RegExp(String.raw`\{\{any\.(?:number|word)\}\}|(?:${letter}|(?<=\d)[.,](?=\d))+|\.{3}|\S`, "gv")) ??
    [];
  const literal = (chars: string) =>
    chars.replace(/[^\p{L}\p{N}]/gu, (char) => `\\u{${char.codePointAt(0)?.toString(16)}}`);
  const body = tokens
    .map((token, index) => {
      const gap = index === 0 ? "" : isWord(token) && isWord(tokens[index - 1]) ? "\\s+" : "\\s*";
      // Two words must not be found in one.
      if (wildcards.has(token))
        return (token.includes("word") && isWord(tokens[index - 1]) ? "\\b" : "") + gap + wildcards.get(token);
      const group = alike.find((chars) => chars.includes(token));
      return gap + (group ? `[${literal(group)}]` : token === "..." ? "(?:\\.{3}|…)" : literal(token));
    })
    .join("");
  if (fit !== "part" || !body) return new RegExp(`^\\s*${body}\\s*$`, `v${body && fit === "line" ? "m" : ""}${flags}`);
  // Not the "5" of 1.5, 5:30 or -5, nor the "Active" of Non-Active. A time may still leave out its seconds.
  const inNumber = /\d:\d/.test(text) ? "[.,]" : "[.,:]";
  const joined = /^\p{Sc}?\d/u.test(text.trim())
    ? String.raw`(?<!\d${inNumber}|(?<!\S)[\-−]\p{Sc}?)`
    : String.raw`(?<!\p{L}-)`;
  const before = joined + (isWord(tokens[0]) ? `(?<!${letter})` : "");
  const after = isWord(tokens.at(-1)) ? String.raw`(?!${letter}|(?<=\d)${inNumber}\d)` : "";
  return new RegExp(before + body + after, `v${flags}`);
}
