import type { Locator } from "playwright-core";
import { readCode } from "./read-code";
import { shownText } from "./shown-text";
import { textPattern } from "./text-pattern";

/**
 * What a field holds or an element says, without the label that it starts with.
 * What is struck through is no part of a value, unless `struck` is set.
 */
export async function readValue(
  element: Locator,
  { label = "", drawn = true, struck = false, words }: Parameters<typeof shownText>[1] & { label?: string } = {},
): Promise<string> {
  const reading = element.evaluateAll((fields) =>
    fields.map((field) => {
      if (field instanceof HTMLFormElement) return undefined;
      if (field.matches("[role=slider]:not(input)")) {
        const values = [field.ariaValueText, field.ariaValueNow && String(Number(field.ariaValueNow))];
        return [...new Set(values.filter(Boolean))].join("\n");
      }
      if (field instanceof HTMLSelectElement)
        return [...field.selectedOptions].map((option) => option.label).join("\n");
      if (field.matches("input[type=file]"))
        return [...((field as HTMLInputElement).files ?? [])].map((file) => file.name).join("\n");
      if (field.matches("input, textarea")) return (field as HTMLInputElement).value;
      return (field as HTMLElement).isContentEditable ? (field as HTMLElement).innerText.trim() : undefined;
    }),
  );
  const [[held], [code]] = await Promise.all([reading, element.evaluateAll(readCode)]);
  const own = code ?? held ?? (await shownText(element, { drawn, struck, words }));
  // A heading is also what it says besides the site's logo, or a link to itself.
  const ornaments =
    words?.test(own) && !textPattern(own, "all").test(words.exec(own)?.[0] ?? "")
      ? await element.evaluateAll((all) =>
          all
            .filter((one) => one.matches("h1, h2, h3, h4, h5, h6"))
            .flatMap((heading) => [...heading.querySelectorAll<HTMLElement>("[class*=logo i], a[href^='#']")])
            .filter((part) => part.matches("[class*=logo i]") || !/[\p{L}\p{N}]/u.test(part.innerText))
            .map((part) => part.innerText.trim()),
        )
      : [];
  const bare = ornaments.reduce((rest, ornament) => rest.replace(ornament, ""), own).trim();
  const text = ornaments.length > 0 && bare !== own ? `${own}\n${bare}` : own;
  return label ? text.replace(new RegExp(`^${textPattern(label).source}[\\s:]*`, "vgim"), "") : text;
}
