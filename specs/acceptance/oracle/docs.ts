// Proofs for Swagger UI.
import type { Page } from "playwright-core";
import { absent, claim, fact, type Proofs, reads, shown } from "./claims";

async function tryOut(page: Page, summary: string): Promise<void> {
  await page.getByText(summary).click();
  await page.getByRole("button", { name: "Try it out" }).click();
}

const execute = (page: Page) => page.getByRole("button", { name: "Execute" }).click();

async function fetchBook(page: Page, id: string): Promise<void> {
  await page.goto("/docs");
  await tryOut(page, "Fetch one book");
  await page.getByPlaceholder("bookId").fill(id);
  await execute(page);
}

export const docs: Proofs = {
  async "docs-fetch-book"(page) {
    await fetchBook(page, "2");
    await claim("the title is shown", shown(page.getByText("Bridges of Old Verrow")));
  },
  async "docs-authorize"(page) {
    await page.goto("/docs");
    await page.getByRole("button", { name: "Authorize" }).click();
    const dialog = page.locator(".modal-ux");
    await dialog.getByLabel("Value").fill("card-4821");
    await dialog.getByText("Authorize", { exact: true }).click();
    await dialog.getByText("Close", { exact: true }).click();
    await tryOut(page, "Show my loans");
    await execute(page);
    await claim("the loan is shown", shown(page.getByText("The Salt Orchard")));
    await claim("no refusal", absent(page.getByText("A library card is required")));
  },
  async "docs-filter-by-genre"(page) {
    await page.goto("/docs");
    await tryOut(page, "List the catalogue");
    await page.locator("tr[data-param-name=genre] select").selectOption("poetry");
    await execute(page);
    await claim("the poetry book is shown", shown(page.getByText("Small Hours, Tall Grass")));
    await claim("the novel is not", absent(page.getByText("The Salt Orchard")));
  },
  async "docs-response-code"(page) {
    await fetchBook(page, "9");
    const code = page.locator(".live-responses-table tbody .response-col_status");
    await fact("the live code is 404", reads(code, "404"));
    await fact("200 is documented nearby", shown(page.locator("tr[data-code='200']")));
    await claim("the live code is 200", reads(code, "200"));
  },
};
