import { final, undecided } from "../../../model/unmet";

/** A date as a native date field takes it. Day and month are never guessed. */
export function isoDate(text: string): string | undefined {
  const iso = (year: number, month: number, day: number): string =>
    [year, month, day].map((part) => String(part).padStart(2, "0")).join("-");
  const [first = 0, second = 0, third = 0] = /^\d+[./-]\d+[./-]\d+$/.test(text) ? text.split(/\D/).map(Number) : [];
  if (first > 999) return iso(first, second, third);
  if (third > 999) {
    if (first > 12 || first === second) return iso(third, second, first);
    if (second > 12) return iso(third, first, second);
    throw final(
      undecided(`"${text}" can be read as two different dates.`, {
        hint: `Write it as ${iso(third, second, first)} or ${iso(third, first, second)}.`,
      }),
    );
  }
  const date =
    /\p{L}{3}/u.test(text) && /\d{4}/.test(text)
      ? new Date(`${text.replace(/(?<=\d)(st|nd|rd|th)\b( of)?/, "")} UTC`)
      : undefined;
  return date?.getTime() ? date.toISOString().slice(0, 10) : undefined;
}
