import type { Locator, Page } from "playwright-core";
import { z } from "zod";
import { fillValue, Value } from "./value";

/** One Playwright locator call, held as data. */
export const Link = z.object({
  by: z.enum([
    "role",
    "label",
    "placeholder",
    "text",
    "title",
    "altText",
    "testId",
    "css",
    "hasText",
    "holdsText",
    "visible",
    "nth",
    "frame",
  ]),
  /** The role or the CSS selector. */
  is: z.string().optional(),
  text: Value.optional(),
  /** Set where a name matches in part. */
  loose: z.boolean().optional(),
  /** The position for `nth`, the level for a heading. */
  number: z.number().int().optional(),
});
export type Link = z.infer<typeof Link>;

/** How an element was found: locator calls from the page down to it. */
export const Binding = z.array(Link);
export type Binding = z.infer<typeof Binding>;

/** Turns a link's text, and a locator for that text, into arguments: real ones to run, or code to print. */
export type LinkArguments<Text, Inner> = { text(value: Value): Text; byText(value: Value): Inner };

/** The one table from links to Playwright's methods, so that a script calls what the run called. */
export function callOf<Text, Inner>(
  link: Link,
  medium: LinkArguments<Text, Inner>,
): [method: string, ...args: unknown[]] {
  const { by, is, text = [], number } = link;
  const exact = link.loose ? {} : { exact: true };
  switch (by) {
    case "role": {
      const options = { ...(link.text && { name: medium.text(text), ...exact }), ...(number && { level: number }) };
      return Object.keys(options).length ? ["getByRole", is, options] : ["getByRole", is];
    }
    case "css":
      return ["locator", is];
    case "testId":
      return ["getByTestId", medium.text(text)];
    case "hasText":
      return ["filter", { hasText: medium.text(text) }];
    case "holdsText":
      return ["filter", { has: medium.byText(text) }];
    case "visible":
      return ["filter", { visible: true }];
    case "nth":
      return number === 0 ? ["first"] : number === -1 ? ["last"] : ["nth", number];
    case "frame":
      return ["contentFrame"];
    default:
      return [`getBy${by.charAt(0).toUpperCase()}${by.slice(1)}`, medium.text(text), ...(link.loose ? [] : [exact])];
  }
}

export function invoke<Result>(subject: object, method: string, args: unknown[]): Result {
  return Reflect.apply(Reflect.get(subject, method), subject, args);
}

export function locatorOf(page: Page, binding: Binding, lookUp: (name: string) => string): Locator {
  const text = (value: Value) => fillValue(value, lookUp);
  const medium = { text, byText: (value: Value) => page.getByText(text(value), { exact: true }) };
  return binding.reduce<object>((subject, link) => {
    const [method, ...args] = callOf(link, medium);
    return invoke(subject, method, args);
  }, page) as Locator;
}
