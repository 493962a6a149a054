// Usage: bare-checkout.ts BROWSER BASE TESTS WORKERS. The calls of peer-checkout.ts with no runner around them.
import { chromium, type Page } from "playwright-core";

async function checkout(page: Page): Promise<void> {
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
  await page.getByText("Thank you for your order").waitFor();
  await page.getByText("Amount paid: $60.50").waitFor();
}

const [executablePath, baseURL, tests, workers] = process.argv.slice(2);
await using browser = await chromium.launch({ executablePath });
let left = Number(tests);

async function work(): Promise<void> {
  while (left-- > 0) {
    await using context = await browser.newContext({ baseURL });
    await checkout(await context.newPage());
  }
}

await Promise.all(Array.from({ length: Number(workers) }, work));
