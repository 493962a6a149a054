// Tests of what the facts of a line make of a page, without the runner.
import { afterAll, describe, expect, test } from "bun:test";
import type { Page } from "playwright-core";
import { type Explorer, exploreMap } from "../../src/browser/portable/explore-map";
import { readPageMap } from "../../src/browser/portable/read-page-map";
import type { SaidFact } from "../../src/browser/portable/weigh-fact";
import { weighStatement } from "../../src/browser/portable/weigh-statement";
import { factAsSaid } from "../../src/browser/steps/checks/fact";
import { readingsOfTest } from "../../src/language/rules/rules";
import type { StepOf } from "../../src/model/step";
import { showValue } from "../../src/model/value";
import { sharedBrowser } from "./browser";

type Verdict = "passed" | "failed" | "undecided";

function verdictOn(map: Explorer, text: string): Verdict {
  const [plan] = readingsOfTest({ lines: [{ file: "a.txt", line: 1, section: "expected", text }], data: {} });
  if (!plan?.restated?.length) throw new Error(`"${text}" is read as no fact.`);
  const verdicts = plan.restated.map((facts): Verdict => {
    const said = facts.map((fact) => factAsSaid(fact as StepOf<"fact">, showValue) as SaidFact);
    const objection = said.map((fact) => weighStatement(map, fact).objection).find(Boolean);
    return objection ? (objection.isFalse ? "failed" : "undecided") : "passed";
  });
  return verdicts.find((one) => one !== "undecided") ?? "undecided";
}

/** Maps each text of HTML once, all in one tab. */
function mapper(): (html: string) => Promise<Explorer> {
  const browser = sharedBrowser();
  const maps = new Map<string, Explorer>();
  let page: Page | undefined;
  afterAll(() => page?.close());
  return async (html) => {
    if (!maps.has(html)) {
      page ??= await (await browser.get()).newPage();
      await page.setContent(`${html}<script>window.pageView = {}</script>`);
      maps.set(html, exploreMap(await readPageMap(page)));
    }
    return maps.get(html) as Explorer;
  };
}

/** For each page, the lines that pass, that fail, and that are neither. */
export function statementsOn(pages: Record<string, { html: string } & Partial<Record<Verdict, string[]>>>): void {
  const mapOf = mapper();
  describe.each(Object.entries(pages))("%s", (_, { html, ...verdicts }) => {
    const cases = Object.entries(verdicts).flatMap(([verdict, lines]) => lines.map((line) => [line, verdict]));
    test.each(cases)("%j is %s", async (text, verdict) => {
      expect<string>(verdictOn(await mapOf(html), text)).toBe(verdict);
    });
  });
}

/** Lines, a page with a gap at "@", what fills the gap so that they pass, and each filling with which they must not. */
export function twins(all: [string | string[], string, string | string[], ...string[]][]): void {
  const mapOf = mapper();
  const cases = all.flatMap(([lines, html, sound, ...broken]) =>
    [lines].flat().map((text) => [text, broken, [sound].flat(), html] as const),
  );
  test.each(cases)("%j does not pass with %j", async (text, broken, sound, html) => {
    const passing: string[] = [];
    for (const filling of [...sound, ...broken])
      if (verdictOn(await mapOf(html.split("@").join(filling)), text) === "passed") passing.push(filling);
    expect(passing).toEqual(sound);
  });
}
