/** Whether two or more texts are in order: as amounts if all are, else alphabetically. */
export function isSorted(texts: string[], direction: "ascending" | "descending"): boolean {
  const amounts = texts.map((text) =>
    /^[-−]?\p{Sc}?\s?[-−]?\d+(,\d{3})*(\.\d+)?\s?[\p{Sc}%]?$/u.test(text)
      ? Number(text.replace("−", "-").replace(/[^-\d.]/g, ""))
      : NaN,
  );
  const { compare } = new Intl.Collator("en", { numeric: true, sensitivity: "base" });
  const steps = texts
    .slice(1)
    .map((text, index) =>
      amounts.some(Number.isNaN)
        ? compare(text, texts[index] ?? "")
        : Number(amounts[index + 1]) - Number(amounts[index]),
    );
  return steps.length > 0 && steps.every((step) => (direction === "ascending" ? step >= 0 : step <= 0));
}
