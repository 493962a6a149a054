// Proofs for the shop. Locators accept every cosmetic variant's wording and nothing looser.
import type { Locator, Page } from "playwright-core";
import { absent, claim, exactText, fact, holds, type Proof, type Proofs, reads, shown } from "./claims";

const control = (scope: Page | Locator, name: RegExp) =>
  scope.getByRole("link", { name }).or(scope.getByRole("button", { name }));
const total = (page: Page) => page.getByText(/^Total: /);
const city = (page: Page) => page.getByLabel(/^(town or )?city:?$/i);

/** Clicks a control and waits for the page it leads to. */
async function follow(page: Page, target: Locator): Promise<void> {
  await Promise.all([page.waitForEvent("load"), target.click()]);
}

const goTo = (page: Page, name: string) => follow(page, control(page, new RegExp(`^(go to )?${name}$`, "i")));

/** Presses a button that a bug variant may have removed, disabled or disconnected. */
async function submit(page: Page, button: Locator): Promise<void> {
  await claim("the button is there", shown(button));
  await claim("the button is enabled", () => button.isEnabled());
  await button.click();
  await page.waitForLoadState();
}

async function enterCredentials(page: Page, password: string): Promise<void> {
  await page.goto("/shop/login");
  const consent = page.getByRole("button", { name: "Necessary only" });
  if (await consent.isVisible()) await consent.click();
  await page.getByLabel(/^email/i).fill("mira@fernway.test");
  await page.getByLabel(/^password/i).fill(password);
}

async function signIn(page: Page): Promise<void> {
  await enterCredentials(page, "maple-tree-42");
  await follow(page, control(page, /^sign in( now)?$/i));
}

async function add(page: Page, ...products: string[]): Promise<void> {
  for (const name of products) {
    const card = page.getByRole("listitem").filter({ has: page.getByRole("heading", { name, exact: true }) });
    await follow(page, control(card, /^add to (my )?cart$/i));
  }
}

async function placeOrder(page: Page, country: string): Promise<void> {
  await page.getByLabel(/full name/i).fill("Mira Holt");
  await page.getByLabel(/^country/i).selectOption(country);
  await page.getByRole("checkbox", { name: /^I agree to the terms/i }).check();
  await submit(page, control(page, /^place (your )?order$/i));
}

export const springTripwire: Proof = async (page) => {
  await signIn(page);
  await goTo(page, "Account");
  await follow(page, control(page, /^Delete address$/));
};

export const shop: Proofs = {
  async "shop-checkout"(page) {
    await signIn(page);
    await add(page, "Desk Lamp", "Canvas Tote");
    await goTo(page, "Cart");
    await goTo(page, "Checkout");
    await placeOrder(page, "Portugal");
    await claim("Thank you for your order", shown(exactText(page, "Thank you for your order")));
    await claim("Amount paid: $60.50", shown(exactText(page, "Amount paid: $60.50")));
  },
  async "shop-remove-line"(page) {
    await signIn(page);
    await add(page, "Enamel Mug", "Canvas Tote", "Linen Notebook");
    await goTo(page, "Cart");
    await submit(page, control(page.getByRole("row", { name: "Canvas Tote" }), /^remove( item)?$/i));
    await claim("Cart updated", shown(exactText(page, "Cart updated")));
    await claim("the tote is gone", absent(page.getByText("Canvas Tote")));
    await claim("Total: $17.25", reads(total(page), "Total: $17.25"));
  },
  async "shop-change-address"(page) {
    await signIn(page);
    await goTo(page, "Account");
    await city(page).fill("Port Ellery");
    await submit(page, control(page, /^save (this )?address$/i));
    await claim("Address saved", shown(exactText(page, "Address saved")));
    await page.reload();
    await claim("the city was kept", holds(city(page), "Port Ellery"));
  },
  async "shop-search"(page) {
    await signIn(page);
    await page.getByRole("searchbox").fill("mug");
    await Promise.all([page.waitForEvent("load"), page.keyboard.press("Enter")]);
    await claim("2 products found", shown(exactText(page, "2 products found")));
    await claim("the set is listed", shown(exactText(page, "Enamel Mug Set")));
    await claim("the lamp is not", absent(page.getByText("Desk Lamp")));
    await claim("the URL", () => page.url().includes("q=mug"));
  },
  async "shop-order-history"(page) {
    await signIn(page);
    await add(page, "Linen Notebook");
    await page.goto("/shop/checkout");
    await placeOrder(page, "Norway");
    const number = await page.getByText(/^FW-\d{6}$/).innerText();
    await goTo(page, "Orders");
    await claim("the order is listed", shown(page.getByRole("cell", { name: number })));
  },
  async "shop-wrong-password"(page) {
    await enterCredentials(page, "oak-tree-42");
    await Promise.all([page.waitForEvent("load"), page.keyboard.press("Enter")]);
    await claim("the error shows", reads(page.getByRole("alert"), "Wrong email or password"));
    await claim("the URL", () => page.url().includes("/shop/login"));
    await claim("no Cart link", absent(control(page, /cart/i)));
  },
  async "shop-cart-summary"(page) {
    await signIn(page);
    await add(page, "Desk Lamp", "Linen Notebook");
    await goTo(page, "Cart");
    for (const text of ["Desk Lamp", "Linen Notebook", "2 items", "Total: $49.25"])
      await fact(text, shown(exactText(page, text)));
    await claim("Total: $42.00", reads(total(page), "Total: $42.00"));
  },
  async "shop-total-unchanged"(page) {
    await signIn(page);
    await add(page, "Canvas Tote");
    await goTo(page, "Cart");
    const firstTotal = await total(page).innerText();
    await goTo(page, "Products");
    await add(page, "Canvas Tote");
    await goTo(page, "Cart");
    await fact("the total doubled", reads(total(page), "Total: $37.00"));
    await claim("the total is unchanged", reads(total(page), firstTotal));
  },
};
