// Proofs for the registration form (Tom Select, flatpickr, SweetAlert2).
import type { Page } from "playwright-core";
import { absent, claim, exactText, fact, holds, type Proofs, shown } from "./claims";
import { fixture } from "./gestures";

const submit = (page: Page) => page.getByRole("button", { name: "Register" });
const accept = (page: Page) => page.getByLabel("I accept the code of conduct").check();

async function identify(page: Page, name: string, email: string): Promise<void> {
  await page.getByLabel("Full name").fill(name);
  await page.getByLabel("Email").fill(email);
}

async function pick(page: Page, field: string, option: string): Promise<void> {
  await page.getByRole("combobox", { name: field }).click();
  await page.locator(".ts-dropdown").getByRole("option", { name: option, exact: true }).click();
}

export const register: Proofs = {
  async "register-full-form"(page) {
    await page.goto("/register");
    await identify(page, "Ines Calder", "ines@tidewater.test");
    await pick(page, "Country", "Guinea");
    await page.getByLabel("T-shirt size").selectOption("Large");
    await page.getByLabel("Student").check();
    await page.getByLabel("Badge photo").setInputFiles(fixture("badge.svg"));
    await accept(page);
    await submit(page).click();
    for (const line of [
      "See you there, Ines Calder!",
      "Country: Guinea",
      "Ticket: Student",
      "Shirt: Large",
      "Photo: badge.svg",
    ]) {
      await claim(line, shown(exactText(page, line)));
    }
  },
  async "register-date-and-topics"(page) {
    await page.goto("/register");
    await identify(page, "Tomas Wray", "tomas@tidewater.test");
    await page.getByLabel("Arrival date").click();
    await exactText(page.locator(".flatpickr-calendar"), "14").click();
    await claim("the date is filled in", holds(page.getByLabel("Arrival date"), "2031-05-14"));
    await pick(page, "Topics", "Testing");
    await pick(page, "Topics", "Security");
    await accept(page);
    await submit(page).click();
    await claim("both topics show", shown(exactText(page.getByRole("dialog"), "Topics: Testing, Security")));
  },
  async "register-validation"(page) {
    await page.goto("/register");
    await claim("Register starts disabled", () => submit(page).isDisabled());
    await accept(page);
    await claim("Register is enabled", () => submit(page).isEnabled());
    await identify(page, "Ola Brandt", "not-an-email");
    await submit(page).click();
    await claim("the email error shows", shown(page.getByText("Enter a valid email address.")));
    await claim("the name error does not", absent(page.getByText("Please tell us your name.")));
  },
  async "register-minimal"(page) {
    await page.goto("/register");
    await identify(page, "Ola Brandt", "ola@tidewater.test");
    await fact("the closing check holds anyway", absent(page.getByText("Enter a valid email address.")));
    await claim("Register can be clicked", () => submit(page).isEnabled());
  },
};
