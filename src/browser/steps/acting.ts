// How long an action may take, and what it means when Playwright gives up on one.
import type { Page } from "playwright-core";
import { messageOf } from "../../base/errors";
import { raceDeadline } from "../../base/race-deadline";
import { failed, final, Unmet } from "../../model/unmet";
import type { Browsing } from "../browsing";

const ANSWER_MS = 2_000;

export type Action = (options: { timeout: number; signal: AbortSignal }) => Promise<unknown>;

/** A few of Playwright's actions, such as selectText, give up where the others would find a redrawn element again. */
export async function despiteRedraws(action: Action, options: Parameters<Action>[0]): Promise<unknown> {
  for (;;) {
    try {
      return await action(options);
    } catch (error) {
      if (!/Element is not attached/.test(messageOf(error).split("\n")[0] ?? "")) throw error;
      options.signal.throwIfAborted();
    }
  }
}

/**
 * Runs an action under a time limit. That does not run out while the page it leads to is loading, nor while a page that
 * answers has put nothing in its way: then the machine is only slow.
 */
export async function actInTime(
  browsing: Browsing,
  action: Action,
  limit: number,
  isUnhindered = (): boolean => false,
): Promise<void> {
  const { page } = browsing;
  const { navigation } = browsing.options.timeouts;
  const [start, giveUp] = [Date.now(), new AbortController()];
  const isOverdue = async (): Promise<boolean> => {
    const waited = Date.now() - start;
    if (waited <= limit) return false;
    if (waited > navigation) return true;
    return !browsing.isBusy && !(isUnhindered() && (await answers(page)));
  };
  using _watch = setInterval(async () => (await isOverdue()) && giveUp.abort(), 100);
  try {
    await browsing.race(despiteRedraws(action, { timeout: navigation, signal: giveUp.signal }));
  } catch (error) {
    browsing.assertAlive();
    const isTimeout = /Timeout|abort/i.test(`${(error as Error).name}${messageOf(error).split("\n")[0]}`);
    if (isTimeout && !(error instanceof Unmet)) throw final(obstacleIn(messageOf(error)) ?? (await silenceOf(page)));
    if (page.isClosed()) return;
    throw error;
  }
  browsing.assertAlive();
}

function answers(page: Page): Promise<boolean> {
  const answer = page.evaluate("0").catch(() => {});
  return raceDeadline(answer, ANSWER_MS).then(
    () => true,
    () => false,
  );
}

/** Why an action ran out of time with nothing in its way. */
async function silenceOf(page: Page): Promise<Unmet> {
  return (await answers(page)) ? wentAway() : failed("The page stopped responding during the action.");
}

export function wentAway(): Unmet {
  return failed("The element went away before it could be used.");
}

export function notLoaded(): Unmet {
  return failed("The page that it leads to did not load in time.");
}

/** A helper that a script shares acts through locators, which tell of an obstacle only in their log. */
function obstacleIn(log: string): Unmet | undefined {
  const text = Bun.stripANSI(log);
  if (/waiting for scheduled navigations|navigating to/.test(text)) return notLoaded();
  const cover = [...text.matchAll(/- (<.+?>).* intercepts pointer events/g)].at(-1)?.[1];
  if (cover) return failed(`The element is covered by ${cover}.`, { miss: { is: "covered" } });
  const state = [...text.matchAll(/element is (not \w+|outside of the viewport)/g)].at(-1)?.[1];
  return state ? failed(`The element is ${state}.`) : undefined;
}
