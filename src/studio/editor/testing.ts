// For the editor's browser tests: the compiled zibby, and the editor as a person meets it.
import { expect as playwrightExpect } from "@playwright/test";
import type { Browser, Locator, Page } from "playwright-core";
import { type Piped, type RunOptions, spawnZibby } from "../../../tests/support/executable";

export const PATIENCE_MS = 60_000;
export const see: ReturnType<typeof playwrightExpect.configure> = playwrightExpect.configure({ timeout: PATIENCE_MS });

export type Launched = AsyncDisposable & { url: string; child: Piped };

export async function launchEditor(args: string[], options: RunOptions): Promise<Launched> {
  const child = spawnZibby(["write", ...args, "--port", "0", "--no-open", "--json"], options);
  const { value } = await child.stdout.getReader().read();
  if (!value) throw new Error(`The editor did not start:\n${await new Response(child.stderr).text()}`);
  const end = async (): Promise<void> => {
    child.kill();
    await child.exited;
  };
  return { url: JSON.parse(new TextDecoder().decode(value)).url, child, [Symbol.asyncDispose]: end };
}

export class EditorTab implements AsyncDisposable {
  /** Uncaught errors, and what the page's policy has refused. */
  readonly faults: string[] = [];

  static async open(browser: Browser, url: string): Promise<EditorTab> {
    const context = await browser.newContext({ viewport: { width: 1360, height: 720 } });
    context.setDefaultTimeout(PATIENCE_MS);
    const tab = new EditorTab(await context.newPage());
    await tab.page.goto(url);
    await see(tab.text).toBeFocused();
    return tab;
  }

  private constructor(readonly page: Page) {
    page.on("pageerror", (error) => this.faults.push(error.message));
    page.on("console", (message) => /Content Security Policy/.test(message.text()) && this.faults.push(message.text()));
  }

  get text(): Locator {
    return this.page.getByRole("textbox", { name: "Spec" });
  }

  get screen(): Locator {
    return this.page.getByRole("application");
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  row(text: string): Locator {
    return this.page.locator(".cm-line", { hasText: text }).last();
  }

  async shows(text: string, status: string): Promise<void> {
    await see(this.row(text)).toHaveAttribute("data-status", status);
  }

  async enter(line: string): Promise<void> {
    await this.page.keyboard.insertText(line);
    await this.page.keyboard.press("Enter");
  }

  /** Where the editor shows a place of the page under test, which is given in its own pixels. */
  async placeOf(x: number, y: number): Promise<[number, number]> {
    const box = (await this.screen.boundingBox()) as { x: number; y: number; width: number };
    const scale = box.width / Number(await this.screen.getAttribute("width"));
    return [box.x + x * scale, box.y + y * scale];
  }

  async clickPage(x: number, y: number): Promise<void> {
    // This waits for a list or a question of the editor's to be out of the way.
    const [left, top] = await this.placeOf(0, 0);
    const [across, down] = await this.placeOf(x, y);
    await this.screen.click({ position: { x: across - left, y: down - top } });
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.page.context().close();
    if (this.faults.length > 0) throw new Error(this.faults.join("\n"));
  }
}
