// shop-checkout.txt as a Playwright user would write it. Copied to *.spec.ts, a name that `bun test` would pick up here.
import { expect, test } from "@playwright/test";

test("Buy two products", async ({ page }) => {
  await page.goto("/shop/login");
  await page.getByLabel("Email").fill("mira@fernway.test");
  await page.getByLabel("Password").fill("maple-tree-42");
  await page.getByRole("button", { name: "Sign in" }).click();
  for (const product of ["Desk Lamp", "Canvas Tote"]) {
    await page.getByRole("listitem").filter({ hasText: product }).getByRole("button", { name: "Add to cart" }).click();
  }
  await page.getByRole("link", { name: "Cart" }).click();
  await page.getByRole("link", { name: "Checkout" }).click();
  await page.getByLabel("Full name").fill("Mira Holt");
  await page.getByLabel("Country").selectOption("Portugal");
  await page.getByLabel("I agree to the terms").check();
  await page.getByRole("button", { name: "Place order" }).click();
  await expect(page.getByText("Thank you for your order")).toBeVisible();
  await expect(page.getByText("Amount paid: $60.50")).toBeVisible();
});
