// Proofs for the DataTables directory.
import type { Page } from "playwright-core";
import { absent, claim, count, fact, type Proofs, reads, shown } from "./claims";
import { answerDialog, download } from "./gestures";

const rows = (page: Page) => page.locator("#staff tbody tr");
const row = (page: Page, name: string) => rows(page).filter({ hasText: name });
const status = (page: Page, name: string) => row(page, name).locator("td").nth(3);

async function open(page: Page): Promise<void> {
  await page.goto("/staff");
  await page.getByText("Abel Thornquist").waitFor();
}

async function deactivate(page: Page, name: string, accept: boolean): Promise<void> {
  const asked = answerDialog(page, accept);
  await row(page, name).getByRole("button", { name: "Deactivate" }).click();
  await asked;
}

export const staff: Proofs = {
  async "staff-search"(page) {
    await open(page);
    await page.getByLabel("Search").fill("Oslo");
    await claim("5 rows", count(rows(page), 5));
    await claim("Priya is listed", shown(row(page, "Priya Stroud")));
    await claim("Abel is not", absent(row(page, "Abel Thornquist")));
  },
  async "staff-sort-and-page-size"(page) {
    await open(page);
    await page.getByLabel("entries per page").selectOption("25");
    await page.getByRole("columnheader", { name: "Day rate" }).click();
    await claim("Bao is first", shown(rows(page).first().getByText("Bao Linden")));
    await claim("Farid is last", shown(rows(page).last().getByText("Farid Okonkwo")));
    await claim("all 23 are listed", shown(page.getByText("Showing 1 to 23 of 23 entries")));
  },
  async "staff-deactivate"(page) {
    await open(page);
    await deactivate(page, "Dana Whitlock", true);
    await claim("Dana is inactive", reads(status(page, "Dana Whitlock"), "Inactive"));
    await claim("Dario is not", reads(status(page, "Dario Penhale"), "Active"));
  },
  async "staff-export"(page) {
    await page.goto("/staff");
    const file = await download(page, page.getByRole("link", { name: "Export CSV" }));
    await claim("the file is staff.csv", () => file.name === "staff.csv");
    await claim("it lists Zara", () => file.content.includes("Zara Winterbourne"));
  },
  async "staff-row-status"(page) {
    await open(page);
    await fact("Dana is in Support", shown(row(page, "Dana Whitlock").getByText("Support")));
    await fact("Carys is the suspended one", reads(status(page, "Carys Oduya"), "Suspended"));
    await claim("Dana is suspended", shown(row(page, "Dana Whitlock").getByText("Suspended")));
  },
  async "staff-nobody-suspended"(page) {
    await page.goto("/staff");
    await fact("the table starts out loading", shown(page.getByText("Loading...")));
    await page.getByText("Abel Thornquist").waitFor();
    await claim("nobody is suspended", absent(page.getByText("Suspended")));
  },
  async "staff-cancel-deactivate"(page) {
    await open(page);
    await deactivate(page, "Ada Merriwell", false);
    await fact("Ada is still active", reads(status(page, "Ada Merriwell"), "Active"));
    await claim("Ada is inactive", reads(status(page, "Ada Merriwell"), "Inactive"));
  },
};
