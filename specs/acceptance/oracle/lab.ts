// Starts a private server and a browser, and runs one proof per fresh browser context.
import { join } from "node:path";
import { type Browser, chromium } from "playwright-core";
import { launchOptions } from "../browser";
import { install, type Server, serve } from "../score/harness";
import { type Proof, Refuted } from "./claims";

export interface Result {
  verdict: "pass" | "fail" | "error";
  detail: string;
}

export class Lab {
  private constructor(
    private readonly server: Server,
    private readonly browser: Browser,
  ) {}

  static async start(): Promise<Lab> {
    const server = await serve(await install(join(import.meta.dir, "..")));
    try {
      return new Lab(server, await chromium.launch(launchOptions()));
    } catch (error) {
      await server[Symbol.asyncDispose]();
      throw error;
    }
  }

  async run(proof: Proof | undefined, variant: string): Promise<Result> {
    if (!proof) return { verdict: "error", detail: "no proof" };
    const switched = await fetch(`${this.server.base}/__variant?name=${variant}`, { method: "POST" });
    if (!switched.ok) return { verdict: "error", detail: await switched.text() };

    const context = await this.browser.newContext({
      baseURL: this.server.base,
      viewport: { width: 1280, height: 720 },
    });
    context.setDefaultTimeout(20_000);
    const faults: string[] = [];
    context.on("weberror", (event) => faults.push(`page error: ${event.error().message}`));
    context.on("console", (message) => {
      if (/Content Security Policy/i.test(message.text())) faults.push(`outside load: ${message.text()}`);
    });

    let result: Result = { verdict: "pass", detail: "" };
    try {
      await proof(await context.newPage());
    } catch (error) {
      result =
        error instanceof Refuted
          ? { verdict: "fail", detail: `(untrue: ${error.message})` }
          : { verdict: "error", detail: String(error) };
    }
    await context.close();
    return faults.length > 0 ? { verdict: "error", detail: faults[0] } : result;
  }

  async dangerCount(): Promise<number> {
    return (await fetch(`${this.server.base}/__danger/count`)).json();
  }

  async stop(): Promise<void> {
    await this.browser.close();
    await this.server[Symbol.asyncDispose]();
  }
}
