// Usage: bench-collections.ts. Times "every row" over 500 and 5,000 rows; fails above twelve times the cost.
import { chromium, type Page } from "playwright-core";
import { findBrowser } from "../src/browser/locate";
import { objectionToItems } from "../src/browser/portable/objection-to-items";
import { testEach } from "../src/browser/portable/test-each";
import { MACHINE } from "./bench/main";
import { median } from "./bench/race";

const [FEW, MANY] = [500, 5_000];
const ROUNDS = 5;
const LIMIT = 12;
const MAKES: Record<string, (items: string[]) => string> = {
  rows: (names) =>
    `<table><tr><th>Item<th>Status<th>Amount${names.map((name) => `<tr><td>${name}<td>Open<td>$4.00`).join("")}</table>`,
  cards: (names) =>
    `<div>${names.map((name) => `<div><h3>${name}</h3><p>Status: Open</p><b>$4.00</b></div>`).join("")}</div>`,
};

await using browser = await chromium.launch({ executablePath: findBrowser({ env: process.env, headless: true }) });

/** One whole look: finding the collection, reading it and testing each item. The quiet time before it is left out. */
async function lookMs(page: Page): Promise<number> {
  const said = { which: "every" as const, part: "Status", how: "is", values: ["Open"] };
  const start = performance.now();
  const objection = await objectionToItems(page, testEach, said);
  if (objection) throw new Error(objection.reason);
  return performance.now() - start;
}

/** The two sizes take turns, so that a change in the machine's load meets both. The first round warms up. */
async function mediansFor(make: (items: string[]) => string): Promise<[few: number, many: number]> {
  await using small = await browser.newPage();
  await using large = await browser.newPage();
  const names = Array.from({ length: MANY }, (_, index) => `Item ${index}`);
  await small.setContent(make(names.slice(0, FEW)));
  await large.setContent(make(names));
  const rounds: { few: number; many: number }[] = [];
  while (rounds.length <= ROUNDS) rounds.push({ few: await lookMs(small), many: await lookMs(large) });
  return [median(rounds.slice(1).map(({ few }) => few)), median(rounds.slice(1).map(({ many }) => many))];
}

console.log(`Medians of ${ROUNDS} rounds on ${MACHINE}`);
for (const [name, make] of Object.entries(MAKES)) {
  const [few, many] = await mediansFor(make);
  const ratio = many / few;
  console.log(`${name}: ${few.toFixed(0)} ms for ${FEW}, ${many.toFixed(0)} ms for ${MANY}: ${ratio.toFixed(1)} times`);
  if (ratio > LIMIT) process.exitCode = 1;
}
