import type { BrowserContext, Page, Response } from "playwright-core";
import { awaitAnswers, type Wanted } from "./await-answers";
import { mockMarkOf } from "./mock-mark-of";
import { type Activity, watchActivity } from "./watch-activity";
import { type Notices, watchNotices } from "./watch-notices";

type Check = () => Promise<unknown>;
/** For a check that held while the answer was pending: the longest timers to wait for, and what to check after them. */
export type Outlasting = { timers: number; check: Check };
/** A check that must be made again, and what has happened since it held. */
type Doubt = { check: Check; since: string };

export type Answers = {
  activity: Activity;
  notices: Notices;
  wait(page: Page, wanted?: Wanted): Promise<void>;
  /** Marks the start of an action. */
  begin(page: Page): Promise<void>;
  /** Has a look taken at the page from now on, as each action is about to start. */
  beforeEachAction(look: (page: Page) => Promise<void>): void;
  /** Whether a tab still shows what it showed before the action, while a request or one of the `timers` is under way. */
  isPending(page: Page, timers: number): Promise<boolean>;
  /**
   * Keeps a check that has just held, in case a write is refused. One that `outlasts` the pending answer is made again in
   * any case. The function that it gives lets go of the check.
   */
  hold(page: Page, check: Check, outlasts?: Outlasting): () => void;
  /** Whether a check is kept that must outlast the answer. */
  holdsEarlyChecks(): boolean;
  /** Once the page has dealt with its answer: the checks that it puts in doubt. */
  inDoubt(page: Page): Promise<Doubt[]>;
  /** The HTTP status of what a tab shows. */
  statusOf(page: Page): number;
  /** Says that the test means to be on this page, whatever its status. */
  accept(page: Page): void;
  /** Whether a mock gave a tab what it shows. */
  isMocked(page: Page): boolean;
  /** The status of an error page that has not been accepted. */
  unexpectedStatus(page: Page): number | undefined;
};

/** Tells when the app has finished answering an action, and whether its answer has put a check in doubt. */
export async function watchAnswers(context: BrowserContext, { patience = 10_000, quiet = 400 } = {}): Promise<Answers> {
  const [activity, notices] = await Promise.all([watchActivity(context, patience), watchNotices(context)]);
  const { requests } = activity;
  /** How long a page may take to draw an answer. */
  const drawing = quiet / 4;
  const held = new Set<{ tab: Page; check: Check; at: number; outlasts?: Outlasting }>();
  const looks: ((page: Page) => Promise<void>)[] = [];
  const accepted = new Set<Response | undefined>();

  const wait = (page: Page, wanted?: Wanted) => awaitAnswers(page, activity, patience, wanted);
  const statusOf = (page: Page) => {
    const response = requests.documentOf(page);
    if (!response || page.url().startsWith("about:")) return 200;
    // Some hosts serve a single-page app as their 404 page, and it then goes its own way.
    const hasMovedOn = /^http/.test(page.url()) && new URL(page.url()).pathname !== new URL(response.url()).pathname;
    return response.status() === 404 && hasMovedOn ? 200 : response.status();
  };
  const accept = (page: Page) => void accepted.add(requests.documentOf(page));
  const isMocked = (page: Page) => {
    const response = requests.documentOf(page);
    return Boolean(response && mockMarkOf(response.request()).isMocked);
  };
  const afterRefusal = async (page: Page): Promise<Doubt[]> => {
    const first = requests.refusedWrite();
    // The page needs a moment to take back what it had shown.
    const early = [...held].filter(({ tab, at }) => first && tab === page && at < first.at + quiet);
    if (!first || early.length === 0) return [];
    await activity.settled(page, quiet, { timers: early.some(({ at }) => at < first.at) });
    // Meanwhile the page may have tried again, with success.
    const refusal = requests.refusedWrite();
    if (!refusal) return [];
    await notices.forgetGone(page, refusal.at);
    for (const entry of early) held.delete(entry);
    return early.map(({ check }) => ({ check, since: refusal.description }));
  };
  const isPending = async (page: Page, timers: number) => {
    const isTimerDue = await activity.isTimerDue(page, timers);
    const sent = requests.sinceAction();
    const isLeft = sent.some(({ follows }) => follows === "document");
    // A mock delays a request so that the test can look at the page meanwhile.
    if (isLeft || requests.lastRelease() > 0) return false;
    return (
      isTimerDue ||
      sent.some(({ purpose, endedAt = Infinity }) => purpose !== "beacon" && Date.now() < endedAt + drawing)
    );
  };
  const afterAnswer = async (page: Page): Promise<Doubt[]> => {
    const own = [...held].filter(({ tab, outlasts }) => tab === page && outlasts);
    const early = own.flatMap(({ outlasts }) => outlasts ?? []);
    if (early.length === 0) return [];
    await wait(page, { reads: true, timers: early[0]?.timers });
    await activity.settled(page, drawing, { timeout: quiet });
    for (const entry of own) held.delete(entry);
    return early.map(({ check }) => ({ check, since: "the page had answered the last action" }));
  };
  return {
    activity,
    notices,
    wait,
    async begin(page) {
      for (const look of looks) await look(page);
      held.clear();
      // A form that comes back with 401 or 422 is there to be used.
      if (statusOf(page) < 500) accept(page);
      await notices.restart(page, { withTimers: true });
      requests.begin();
    },
    beforeEachAction: (look) => void looks.push(look),
    isPending,
    hold(tab, check, outlasts) {
      const entry = { tab, check, at: Date.now(), outlasts };
      held.add(entry);
      return () => held.delete(entry);
    },
    inDoubt: async (page) => [...(await afterRefusal(page)), ...(await afterAnswer(page))],
    holdsEarlyChecks: () => [...held].some(({ outlasts }) => outlasts),
    statusOf,
    accept,
    isMocked,
    unexpectedStatus: (page) =>
      statusOf(page) >= 400 && !accepted.has(requests.documentOf(page)) && !isMocked(page) ? statusOf(page) : undefined,
  };
}
