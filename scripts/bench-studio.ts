// Usage: bench-studio.ts [--zibby PATH] [--rounds N] [--sessions N]. Times Studio's list with 10,000 sessions against
// 100; fails above twice as long. The method is in docs/reference/benchmarks.md.
import type { Browser } from "playwright-core";
import { z } from "zod";
import { EXIT } from "../src/base/errors";
import { launchBrowser } from "../src/browser/launch";
import { launchStudio } from "../src/studio/ui/testing";
import { PAGE } from "../src/suite/history/listing";
import { type RunOptions, tempProject } from "../tests/support/executable";
import { LOAD, MACHINE } from "./bench/main";
import { Count, Executable, readOptions } from "./bench/options";
import { describeResult, runRace } from "./bench/race";
import type { Sample } from "./bench/timed";
import { fillProject, runOriginals } from "./bench-studio/sessions";

const FEW = 100;
const TARGET = { atMost: 2 };

const Options = z.object({ zibby: Executable, rounds: Count.default(11), sessions: Count.gt(FEW).default(10_000) });

/** By the page's own clock: from the start of its navigation to the frame after the last row of a full list is there. */
async function timeList(browser: Browser, url: string): Promise<number> {
  await using context = await browser.newContext();
  const page = await context.newPage();
  await page.addInitScript(`globalThis.listed = new Promise((resolve) => {
    new MutationObserver(() => {
      if (document.querySelectorAll(".runs tbody tr").length === ${PAGE})
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
    }).observe(document, { childList: true, subtree: true });
  })`);
  await page.goto(url);
  await page
    .locator(".runs tbody tr")
    .nth(PAGE - 1)
    .waitFor();
  return await page.evaluate<number>("listed");
}

async function untilAllIsRead(url: string, count: number): Promise<void> {
  for (;;) {
    const { isComplete, total } = await (await fetch(new URL("api/sessions", url))).json();
    if (isComplete && total !== count) throw new Error(`Studio lists ${total} sessions of ${count}.`);
    if (isComplete) return;
    await Bun.sleep(500);
  }
}

/** Each sample has a Studio of its own, so that one side's reading never slows the other. */
async function sample(browser: Browser, project: RunOptions, count: number, isWarm: boolean): Promise<Sample> {
  const { url, child } = await launchStudio(project);
  await using _ = child;
  if (isWarm) await untilAllIsRead(url, count);
  return { ms: await timeList(browser, url) };
}

const { zibby, rounds, sessions } = readOptions(Options);
await using stack = new AsyncDisposableStack();
const originals = stack.use(await runOriginals(zibby));
const projects = [sessions, FEW].map((count) => {
  const { path } = stack.use(tempProject());
  fillProject(path, count, originals);
  return { count, cwd: path, executable: zibby };
});
const browser = stack.use(await launchBrowser({ env: process.env, headless: true }));
console.log(`${MACHINE}, load ${LOAD}; rounds: ${rounds}`);
for (const [title, isWarm] of [
  ["Studio has just started", false],
  ["Studio has read every session", true],
] as const) {
  const sides = projects.map(({ count, ...project }) => [
    `${count} sessions`,
    () => sample(browser, project, count, isWarm),
  ]);
  const result = await runRace({ title, sides: Object.fromEntries(sides), target: TARGET }, rounds);
  console.log(`\n${describeResult(result)}`);
  if (!result.isMet) process.exitCode = EXIT.failed;
}
