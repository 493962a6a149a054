// The vocabulary of proofs. Only a refuted claim counts as "fail"; any other error means the proof
// is broken. A failing case first establishes, as facts, what the page shows instead.
import type { Locator, Page } from "playwright-core";

export type Proof = (page: Page) => Promise<void>;
export type Proofs = Record<string, Proof>;
export type Condition = () => Promise<boolean> | boolean;

export class Refuted extends Error {}

async function becomesTrue(condition: Condition, withinMs: number): Promise<boolean> {
  const deadline = Date.now() + withinMs;
  while (!(await condition())) {
    if (Date.now() > deadline) return false;
    await Bun.sleep(50);
  }
  return true;
}

/** Something the spec says. If it stays untrue, the spec fails. */
export async function claim(what: string, condition: Condition): Promise<void> {
  if (!(await becomesTrue(condition, 4000))) throw new Refuted(what);
}

/** Something the verdict rests on, such as what the page shows instead. It has to be true. */
export async function fact(what: string, condition: Condition): Promise<void> {
  if (!(await becomesTrue(condition, 20_000))) throw new Error(`Not established: ${what}`);
}

async function visibleTexts(target: Locator): Promise<string[]> {
  const texts = await target.filter({ visible: true }).allInnerTexts();
  return texts.map((text) => text.replace(/\s+/g, " ").trim());
}

export const count =
  (target: Locator, expected: number): Condition =>
  async () =>
    (await target.filter({ visible: true }).count()) === expected;

export const shown =
  (target: Locator): Condition =>
  async () =>
    (await target.filter({ visible: true }).count()) > 0;

export const absent = (target: Locator): Condition => count(target, 0);

/** The visible matches read exactly these texts, in this order. */
export const reads =
  (target: Locator, ...expected: string[]): Condition =>
  async () =>
    Bun.deepEquals(await visibleTexts(target), expected);

export const holds =
  (field: Locator, expected: string): Condition =>
  async () =>
    (await field.inputValue()) === expected;

export const exactText = (scope: Page | Locator, text: string): Locator => scope.getByText(text, { exact: true });
