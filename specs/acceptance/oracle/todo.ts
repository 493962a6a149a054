// Proofs for TodoMVC.
import type { Page } from "playwright-core";
import { absent, claim, count, exactText, fact, holds, type Proofs, reads, shown } from "./claims";

const entry = (page: Page) => page.getByPlaceholder("What needs to be done?");
const labels = (page: Page) => page.locator("#todo-list label");
const item = (page: Page, text: string) => page.locator("#todo-list li", { hasText: text });
const counter = (page: Page) => page.locator("#todo-count");

async function start(page: Page, ...todos: string[]): Promise<void> {
  await page.goto("/todo/");
  for (const text of todos) {
    await entry(page).fill(text);
    await entry(page).press("Enter");
  }
}

export const todo: Proofs = {
  async "todo-add-three"(page) {
    await start(page, "Water the ferns", "Book the dentist", "Return library books");
    await claim("3 todos", count(labels(page), 3));
    await claim("3 items left", reads(counter(page), "3 items left"));
  },
  async "todo-complete-and-filter"(page) {
    await start(page, "Pay rent", "Call the plumber");
    await item(page, "Pay rent").getByRole("checkbox").check();
    await page.getByRole("link", { name: "Active" }).click();
    await claim("URL ends with #/active", () => page.url().endsWith("#/active"));
    await claim("only the open todo shows", reads(labels(page), "Call the plumber"));
  },
  async "todo-edit-inline"(page) {
    await start(page, "Buy lemons");
    await exactText(page, "Buy lemons").dblclick();
    await page.keyboard.press("Control+A");
    await page.keyboard.type("Buy limes");
    await page.keyboard.press("Enter");
    await claim("the todo is renamed", reads(labels(page), "Buy limes"));
  },
  async "todo-hover-delete"(page) {
    await start(page, "Oil the bike chain", "Sort the recycling");
    await item(page, "Oil the bike chain").hover();
    await item(page, "Oil the bike chain").getByRole("button", { name: "✖" }).click();
    await claim("the todo is gone", absent(page.getByText("Oil the bike chain")));
    await claim("1 item left", reads(counter(page), "1 item left"));
  },
  async "todo-survives-reload"(page) {
    await start(page, "Defrost the freezer", "Post the parcel");
    await page.reload();
    await claim("both todos, in order", reads(labels(page), "Defrost the freezer", "Post the parcel"));
  },
  async "todo-footer-count"(page) {
    await start(page, "Eggs", "Flour", "Rice", "Oats", "Tea", "Jam", "Salt", "Figs", "Leeks", "Soap", "Foil");
    await fact("11 items left", reads(counter(page), "11 items left"));
    await claim("1 item", shown(page.getByText(/\b1 item\b/)));
  },
  async "todo-quick-entry"(page) {
    await start(page);
    await entry(page).fill("Renew passport");
    await fact("the text is in the box", holds(entry(page), "Renew passport"));
    await claim("the todo is listed", shown(item(page, "Renew passport")));
  },
  async "todo-completed-view"(page) {
    await start(page, "Sweep the porch");
    await page.getByRole("link", { name: "Completed" }).click();
    await fact(
      "the todo is in the DOM but filtered out",
      async () => (await page.locator("#todo-list li.hidden").count()) === 1,
    );
    await claim("the todo is visible", shown(page.getByText("Sweep the porch")));
  },
};
