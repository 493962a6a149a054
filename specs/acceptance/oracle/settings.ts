// Proofs for the Shoelace settings page.
import type { Page } from "playwright-core";
import { claim, exactText, fact, type Proofs, shown } from "./claims";

async function openTab(page: Page, name: string): Promise<void> {
  await page.goto("/settings");
  await page.getByRole("tab", { name }).click();
}

export const settings: Proofs = {
  async "settings-save-profile"(page) {
    await page.goto("/settings");
    await page.getByRole("textbox", { name: "Display name" }).fill("Robin Alder");
    await page.locator("sl-select").click();
    await page.getByRole("option", { name: "Norwegian" }).click();
    await page.getByRole("textbox", { name: "Bio" }).fill("Keeps bees on the roof");
    await page.getByRole("button", { name: "Save profile" }).click();
    await claim("the confirmation shows", shown(page.getByText("Profile saved for Robin Alder (Norwegian)")));
  },
  async "settings-notifications"(page) {
    await openTab(page, "Notifications");
    for (const text of ["Weekly digest", "Mentions", "Text message"]) await exactText(page, text).click();
    await claim("the digest is on", () => page.getByRole("switch", { name: "Weekly digest" }).isChecked());
    await claim("mentions are off", async () => !(await page.getByRole("checkbox", { name: "Mentions" }).isChecked()));
    await claim("text message is chosen", () => page.getByRole("radio", { name: "Text message" }).isChecked());
  },
  async "settings-plan-price"(page) {
    await openTab(page, "Billing");
    await fact("the price is $100", shown(page.getByText("$100 per month")));
    await claim("$10 is shown", shown(page.getByText(/\$10\b/)));
  },
  async "settings-card-on-file"(page) {
    await openTab(page, "Billing");
    await fact("the section title shows", shown(exactText(page, "Payment method")));
    const details = page.locator("sl-details");
    await fact("the card is in the DOM", async () => (await details.textContent()) === "Card ending 0042");
    await claim("the card is visible", shown(details.locator("[part=content]")));
  },
};
