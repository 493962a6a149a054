// Proofs for the Bootstrap helpdesk and its framed Quill editor.
import type { Page } from "playwright-core";
import { absent, claim, fact, type Proofs, reads, shown } from "./claims";
import { answerDialog, openInNewTab } from "./gestures";

const editor = (page: Page) => page.frameLocator("iframe[title='Reply editor']");
const replies = (page: Page) => page.getByRole("list", { name: "Replies" });

async function chooseAgent(page: Page, closeWith: string): Promise<void> {
  await page.getByRole("button", { name: "Assign" }).click();
  await page.getByLabel("Agent").selectOption("Kofi Tremaine");
  await page.getByRole("dialog").getByRole("button", { name: closeWith }).click();
}

async function write(page: Page, text: string, button: string): Promise<void> {
  await page.goto("/helpdesk");
  await editor(page).locator(".ql-editor").fill(text);
  await editor(page).getByRole("button", { name: button }).click();
}

async function moreActions(page: Page, name: string, answer: string | true): Promise<string> {
  const message = answerDialog(page, answer);
  await page.getByRole("button", { name: "More actions" }).click();
  await page.getByRole("button", { name }).click();
  return message;
}

export const helpdesk: Proofs = {
  async "helpdesk-assign"(page) {
    await page.goto("/helpdesk");
    await claim("the title", async () => (await page.title()) === "Ticket 2207 - Helpdesk");
    await chooseAgent(page, "Assign");
    await claim("the toast shows", shown(page.getByText("Ticket updated")));
    await claim("Kofi is assigned", shown(page.getByText("Assigned to Kofi Tremaine")));
  },
  async "helpdesk-reply"(page) {
    await write(page, "Try the rear paper tray", "Send reply");
    await claim("Reply sent", shown(editor(page).getByText("Reply sent")));
    await claim("the reply is listed", shown(replies(page).getByText("Try the rear paper tray")));
  },
  async "helpdesk-rename"(page) {
    await page.goto("/helpdesk");
    await moreActions(page, "Rename", "Printer fixed itself");
    await claim("the heading changed", reads(page.locator("h1"), "Printer fixed itself"));
    const alert = await moreActions(page, "Escalate", true);
    await claim("the alert's text", () => alert === "Only team leads can escalate");
  },
  async "helpdesk-status-tab"(page) {
    await page.goto("/helpdesk");
    const tab = await openInNewTab(page, page.getByRole("link", { name: "Service status" }));
    await claim("the URL", () => tab.url().includes("/status"));
    await claim("the title", async () => (await tab.title()) === "Service status");
    await tab.getByText("Loading…").waitFor({ state: "hidden" });
    await claim("chat is degraded", shown(tab.getByText("Live chat: Degraded")));
  },
  async "helpdesk-sla-tooltip"(page) {
    await page.goto("/helpdesk");
    await claim("no tooltip at first", absent(page.getByText("First reply due within 4 hours")));
    await page.getByText("SLA", { exact: true }).hover();
    await claim("the tooltip shows", reads(page.getByRole("tooltip"), "First reply due within 4 hours"));
  },
  async "helpdesk-close-dialog"(page) {
    await page.goto("/helpdesk");
    await chooseAgent(page, "Cancel");
    await fact("the toast is in the DOM", async () => (await page.getByText("Ticket updated").count()) === 1);
    await claim("the toast shows", shown(page.getByText("Ticket updated")));
  },
  async "helpdesk-draft"(page) {
    await write(page, "Ordering a new roller", "Save draft");
    await fact("Draft kept", shown(editor(page).getByText("Draft kept")));
    await fact("the text is in the editor", shown(editor(page).getByText("Ordering a new roller")));
    await claim("the draft is listed", shown(replies(page).getByText("Ordering a new roller")));
  },
};
