import { ancestry } from "./ancestry";
import { perceive } from "./perceive";
import { rgbaOf } from "./rgba-of";

/** What a person would take some words for, by their markup and their look. */
export type Part = {
  /** What the nearest class, id or state calls them. */
  called?: "error" | "warning" | "success" | "info";
  /** Their role or colour is that of an error or a warning. */
  isAlarming: boolean;
  /** They are red, or tied to a field as its error. */
  isRed?: boolean;
  isGreen: boolean;
  /** They name a control or a column. */
  isName: boolean;
  isTitle: boolean;
  /** They are in a row or a control, and in no live region. */
  isListed: boolean;
  isInDialog: boolean;
  /** They are in a toast or a like message. */
  isInNotice?: boolean;
  /** All the text of the block that they are in. */
  context: string;
};

/** Runs in the page. The part that `words` play, which begin in `holder`. */
export function partPlayed(holder: Element, words: string): Part {
  const CALLED = {
    error: /^(errors?|err|danger|failure|failed|fail|invalid|negative|destructive|critical)$/,
    warning: /^(warn|warnings?|caution)$/,
    success: /^(success|successful|ok|positive)$/,
    info: /^info$/,
  };
  const CONTROL = "a[href], button, summary, option, input, [role=button], [role=link], [role=tab], [role^=menuitem]";
  const around = ancestry(holder).filter((outer) => !outer.matches("html, body, main"));
  const closest = (css: string) => around.find((outer) => outer.matches(css));
  const textOf = (element: Element) => perceive([element])[0]?.text ?? "";
  // A mark speaks for a message's own box, not for a form or a page that it is on.
  const outgrown = around.findIndex(
    (outer, depth) => depth > 0 && (outer.querySelector("input, select, textarea") || outer.textContent.length > 1_000),
  );
  const box = around.slice(0, outgrown < 0 ? 4 : Math.min(outgrown, 4));

  // A class goes before an id, as one box often serves both outcomes. "invalid:text-red" is only a condition.
  const namesOf = (element: Element) =>
    [
      [...element.classList].filter((name) => !name.includes(":")).join(" "),
      ...["type", "variant", "severity", "status", "state", "data-type", "data-variant", "data-severity"]
        .concat("data-status", "data-state", "id", "data-testid", "data-test", "data-cy")
        .map((attribute) => element.getAttribute(attribute) ?? ""),
      element.localName,
    ].map((name) =>
      name
        .replace(/([a-z])([A-Z])/g, "$1 $2")
        .toLowerCase()
        .split(/[^a-z]+/),
    );
  const callings = (names: string[]) =>
    (Object.keys(CALLED) as (keyof typeof CALLED)[]).filter((sort) => names.some((name) => CALLED[sort].test(name)));
  const [called] = box.flatMap(namesOf).flatMap(callings);

  const hueOf = (colour: string, leastChroma: number) => {
    const [red, green, blue, alpha] = rgbaOf(colour);
    const chroma = Math.max(red, green, blue) - Math.min(red, green, blue);
    if (chroma * alpha < leastChroma) return Number.NaN;
    return (Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue) * 180) / Math.PI;
  };
  const plain = getComputedStyle(document.body ?? holder);
  const { color, fontSize } = getComputedStyle(holder);
  const hues = [
    color === plain.color ? Number.NaN : hueOf(color, 60),
    ...box
      .map((outer) => getComputedStyle(outer))
      .flatMap(({ backgroundColor, borderLeftColor, borderLeftWidth }) => [
        backgroundColor === plain.backgroundColor ? Number.NaN : hueOf(backgroundColor, 10),
        parseFloat(borderLeftWidth) > 0 ? hueOf(borderLeftColor, 60) : Number.NaN,
      ]),
  ];
  const hue = hues.find((one) => !Number.isNaN(one)) ?? Number.NaN;
  const root = holder.getRootNode() as Document | ShadowRoot;
  const errorIds = [...root.querySelectorAll("[aria-invalid=true], [aria-errormessage]")].flatMap((field) =>
    (field.getAttribute("aria-errormessage") ?? field.getAttribute("aria-describedby") ?? "").split(" "),
  );
  const [{ responseStatus = 200 } = {}] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const isFieldError = around.some(({ id }) => id && errorIds.includes(id));
  const isAlarming =
    !!closest("[role=alert], [role=alertdialog], [aria-live=assertive]") ||
    isFieldError ||
    responseStatus >= 400 ||
    // From crimson to amber.
    (hue >= -25 && hue <= 58);

  const label = closest("label, legend");
  const isLabel = !!label && !!textOf(label).split("\n")[0]?.includes(words.trim());
  const isHeading = !!closest("h1, h2, h3, h4, h5, h6, [role=heading], legend, caption");
  const looksLikeTitle =
    parseFloat(fontSize) >= parseFloat(plain.fontSize) * 1.15 ||
    box
      .slice(0, 2)
      .flatMap(namesOf)
      .flat()
      .some((name) => /^(title|heading|headline)$/.test(name));
  const block = around.find((outer) => !/^(inline|contents)$/.test(getComputedStyle(outer).display)) ?? holder;
  return {
    called,
    isAlarming,
    isRed: isFieldError || (hue >= -25 && hue <= 15),
    isGreen: hue >= 80 && hue <= 170,
    isName: isLabel || (!!closest(`${CONTROL}, th, [role=columnheader]`) && !closest("[role=alert]")),
    isTitle: isHeading || (looksLikeTitle && !closest(CONTROL)),
    isListed: !!closest(`tr, [role=row], ${CONTROL}`) && !closest("[role=alert], [role=status], [aria-live]"),
    isInDialog: !!closest("dialog, [role$=dialog], [aria-modal=true]"),
    isInNotice: !!closest(
      "[role=alert], [role=status], .alert, .messagelist, [class*=toast i], [class*=snackbar i], .flash, .flashes, .notice",
    ),
    context: textOf(block),
  };
}
