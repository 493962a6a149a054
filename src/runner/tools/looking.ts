// The tools that only look. They make no step.
import { z } from "zod";
import { forModel, secretHolders } from "../../browser/screenshot";
import { StepDriver } from "../../browser/steps/step-driver";
import { type BrowserTool, type ToolDriver, tool } from "./driver";
import { flatten, type Item } from "./outline";
import { Aiming, Pointer } from "./targets";

const LONGEST_ENTRY = 300;

async function itemAt(text: string, driver: ToolDriver): Promise<Item> {
  const aiming = new Aiming(driver);
  const known = await aiming.item(text);
  if (known) return known;
  const { spot } = await aiming.at({ target: text }, "scope");
  const items = flatten(await driver.view.read());
  const number = spot && (await new StepDriver(driver.context).ask(spot, "numberAt", spot.id));
  const item = items.find(({ element }) => element === number);
  if (!item) throw new Error(`${text} is not one element of the snapshot. Use a ref, or browser_find.`);
  return item;
}

function latest(entries: string[], { secrets }: ToolDriver): { text: string } {
  const lines = entries.slice(-30).map((entry) => secrets.redactPage(entry).slice(0, LONGEST_ENTRY));
  const note = entries.length > lines.length ? ["Earlier entries were cut; the trace has them all."] : [];
  return { text: [...note, ...lines].join("\n") || "None." };
}

export const LOOKING: BrowserTool[] = [
  tool({
    name: "browser_snapshot",
    description: "The page, or target, as an outline",
    input: z.object({ ...Pointer, depth: z.int().min(1).optional(), from: z.int().min(0).optional() }),
    onlyLooks: true,
    async run({ target, ref, depth, from }, driver) {
      const text = target ?? ref;
      return {
        text: await driver.view.snapshot({ scope: text ? await itemAt(text, driver) : undefined, depth, from }),
      };
    },
  }),
  tool({
    name: "browser_find",
    description: "Search the outline",
    input: z.object({ text: z.string().min(1) }),
    onlyLooks: true,
    run: async ({ text }, { view }) => ({ text: await view.find(text) }),
  }),
  tool({
    name: "browser_take_screenshot",
    description: "See the page, or target",
    input: z.object({ ...Pointer, fullPage: z.boolean().optional() }),
    onlyLooks: true,
    async run({ fullPage, ...pointer }, driver) {
      const { browsing } = driver.context;
      const { spot } = (pointer.target ?? pointer.ref) ? await new Aiming(driver).at(pointer, "presence") : {};
      if ((pointer.target ?? pointer.ref) && !spot) throw new Error("That target is not one element of the page.");
      const subject = spot ? (await new StepDriver(driver.context).bind(spot)).locator : browsing.page;
      const png = await browsing.read(async () => {
        const mask = await secretHolders(browsing.page, driver.secrets.exceptLiterals.values);
        return subject.screenshot({ mask, scale: "css", ...(!spot && { fullPage }) });
      });
      return { text: `Saved as ${await driver.keepPicture(png)}`, image: await forModel(png) };
    },
  }),
  tool({
    name: "browser_console_messages",
    description: "The latest console messages",
    input: z.object({ level: z.string().optional().meta({ unlisted: true }) }),
    onlyLooks: true,
    async run({ level }, driver) {
      const { console, consoleErrors } = driver.context.browsing.log;
      const uncaught = consoleErrors.filter((entry) => entry.startsWith("Uncaught"));
      return latest(level === "error" ? consoleErrors : [...console, ...uncaught], driver);
    },
  }),
  tool({
    name: "browser_network_requests",
    description: "The latest requests",
    input: z.object({}),
    onlyLooks: true,
    async run(_, driver) {
      const { requests, failedRequests } = driver.context.browsing.log;
      return latest([...requests, ...failedRequests.filter((entry) => !requests.includes(entry))], driver);
    },
  }),
];
