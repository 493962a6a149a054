// A shop's products, in their list and on their own page, and the order that ends a visit.

import type { Step } from "../../../model/step";
import type { Quality } from "../../../model/steps/collections";
import { cued, type Filled, type Form, form } from "../form";
import { isDenied } from "./shared";

const PRODUCTS = "((each|every) (product|item) [card|tile]|[all] [the] products)";
const OPENS = "({be} (<shown>|open|opened|loaded)|[{aux}] (open*|load*|appear*))";
const DETAILS =
  "([the] [selected|correct] (product|item|product's|item's) (detail|details) page [(of|for) the (selected|chosen|clicked) (product|item)]|[the] (detail|details) page (of|for) (the [selected|chosen|clicked]|that) (product|item))";
const CONFIRMATION = "[a|an|the] (order|purchase) (confirmation|success) [message]";

function qualityOf(part: string): Quality {
  const button = /^(.+) button$/.exec(part)?.[1];
  if (button) return { how: "button", values: [[button]] };
  return part === "image" ? { how: "image", values: [] } : { how: "has", values: [], part };
}

function detailed({ productParts: parts = [] }: Filled): Step[] {
  const alike = parts.filter((part) => /^(price|description)$/.test(part)).join(" and ") || undefined;
  const shown = parts.flatMap((part): Step[] => {
    const { how, values } = qualityOf(part);
    if (how === "image") return [{ kind: "presence", target: { kind: "image", ordinal: 1 } }];
    return how === "button" ? [{ kind: "presence", target: { kind: "button", name: values[0], ordinal: 1 } }] : [];
  });
  return [{ kind: "outcome", is: "detailed", noun: "product", verb: "shown on its own page", alike }, ...shown];
}

export const PRODUCT_CHECKS: Record<string, Form[]> = {
  Products: cued(/product|item|order|purchase|price/, [
    form(
      "Each product has a name, a price and an image",
      [`${PRODUCTS} [{aux}] (has|have|<show>) {productParts}`, `${PRODUCTS} {be} <shown> with {productParts}`],
      (slots) =>
        !isDenied(slots) &&
        (slots.productParts.length > 1 || slots.be !== undefined) &&
        slots.productParts.map((part) => ({
          kind: "each",
          noun: "product",
          which: "every",
          isThisPage: slots.be && true,
          ...qualityOf(part),
        })),
    ),
    form(
      [],
      [
        `${DETAILS} ${OPENS} [[,] (with|showing|displaying) {productParts}]`,
        `${DETAILS} [{aux}] <show> {productParts}`,
        `({be} (taken|redirected|navigated) to|[{aux}] land* on) ${DETAILS}`,
        "{productParts} {be} <shown>",
      ],
      (slots, { done = [] }) => {
        const last = done.at(-1);
        const hasOpened =
          (last?.kind === "goal" && last.to === "openRecord" && last.noun?.[0] === "product") ||
          (last?.kind === "click" && last.target.kind === "image");
        return hasOpened && !isDenied(slots) && detailed(slots);
      },
    ),
    form(
      [],
      [`${CONFIRMATION} ${OPENS}`, `([{aux}] see*|<page> [{aux}] <show>) ${CONFIRMATION}`],
      (slots) => !isDenied(slots) && { kind: "outcome", is: "thanked", noun: "order", verb: "confirmed on the page" },
    ),
  ]),
};
