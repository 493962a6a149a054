// Proofs for the SortableJS board.
import type { Page } from "playwright-core";
import { absent, claim, fact, type Proofs, shown } from "./claims";
import { drag } from "./gestures";

const column = (page: Page, name: string) => page.getByRole("region", { name });

export const board: Proofs = {
  async "board-move-card"(page) {
    await page.goto("/board");
    await drag(page, page.getByText("Fix login timeout"), column(page, "Done"));
    await claim("the card is in Done", shown(column(page, "Done").getByText("Fix login timeout")));
    await claim("and not in Backlog", absent(column(page, "Backlog").getByText("Fix login timeout")));
  },
  async "board-card-column"(page) {
    await page.goto("/board");
    await fact("the card is in progress", shown(column(page, "In progress").getByText("Migrate invoices")));
    await claim("the card is in Done", shown(column(page, "Done").getByText("Migrate invoices")));
  },
};
