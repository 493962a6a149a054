/** The words of a name, each cut down to what its forms have in common: "assigned" and "Assignee" give one root. */
export function rootsOfWords(text: string): string[] {
  const IRREGULAR = new Map(
    "paid:pay sent:send sold:sell wrote:write written:write made:make taken:take found:find people:person qty:quantity"
      .split(" ")
      .map((pair) => pair.split(":") as [string, string]),
  );
  const words = text
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .toLowerCase()
    .replace(/\be-mail/g, "email")
    .replace(/['’]s\b|\(s\)/g, "");
  return (words.match(/[\p{L}\p{N}]+/gu) ?? []).map((word) =>
    (IRREGULAR.get(word) ?? word)
      .replace(/(?<=..[^su])s$/, "")
      .replace(
        /(?<=...)(ful|fully|ation|ion|ment|ing|ied|ed|(?<!pay|employ|train)ee|(?<!custom|numb|ord|head|count)er|or)$/,
        "",
      )
      .replace(/(?<=..)(ie|y|e)$/, "")
      .replace(/(?<=..)(\p{L})\1$/u, "$1"),
  );
}
