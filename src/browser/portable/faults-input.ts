import type { Page } from "playwright-core";
import { faultsName } from "./faults-name";
import type { Sighting } from "./scrutinise";
import { tellsOfBreakdown } from "./tells-of-breakdown";

/** Whether one of some errors is about what was entered: a field is marked, or it is at one, or it faults or quotes one. */
export async function faultsInput(page: Page, errors: Sighting[]): Promise<boolean> {
  const UNEXPLAINED = /\b(try again later|unexpected|unavailable|internal|database|network|timed? ?out)\b/i;
  const fields = await page
    .locator("input:not([type=submit], [type=button], [type=search]), textarea, select, [contenteditable=true]")
    .filter({ visible: true })
    .evaluateAll((all: HTMLInputElement[]) =>
      all.map((field) => {
        const { left, right, top, bottom } = field.getBoundingClientRect();
        return {
          box: { left, right, top, bottom },
          name: [field.labels?.[0]?.innerText, field.ariaLabel, field.placeholder, field.name].join(" "),
          value: field.type === "password" ? "" : (field.value ?? ""),
          isMarked: field.matches("[aria-invalid=true], .is-invalid") || field === window.pageView.refusedField,
        };
      }),
    );
  const isAtField = ({ spot, isInNotice }: Sighting) =>
    !isInNotice &&
    fields.some(
      ({ box }) =>
        spot.top < box.bottom + 24 && spot.bottom > box.top - 40 && spot.left < box.right + 40 && spot.right > box.left,
    );
  const isQuoting = ({ context }: Sighting) => fields.some(({ value }) => value.length > 3 && context.includes(value));
  const names = fields.map(({ name }) => name);
  const own = errors.filter(({ context }) => !tellsOfBreakdown(context) && !UNEXPLAINED.test(context));
  return own.some(
    (error) =>
      fields.some(({ isMarked }) => isMarked) ||
      isAtField(error) ||
      isQuoting(error) ||
      faultsName(error.context, names),
  );
}
