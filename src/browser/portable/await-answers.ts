import type { Page } from "playwright-core";
import { mockMarkOf } from "./mock-mark-of";
import type { Activity } from "./watch-activity";
import type { Exchange } from "./watch-requests";

export type Wanted = {
  /** Also the scripts and data that wire up a new document or, with "route", any new view. */
  wiring?: "document" | "route";
  /** Also its requests for data. */
  reads?: boolean;
  /** Also the action's timers of up to this length, behind which a save may be waiting. */
  timers?: number;
  /** When the page was last given a turn, if that was after the action. */
  turnAt?: number;
};

/** Waits until the app has answered the writes and navigations that the last action began, or for `patience` ms. */
export async function awaitAnswers(
  page: Page,
  { requests, isTimerDue }: Activity,
  patience: number,
  { wiring, reads, timers, turnAt = 0 }: Wanted = {},
): Promise<void> {
  const isDue = ({ purpose, request, isNavigation, follows, sentAt, answeredAt, isJson, end }: Exchange) => {
    const { heldUntil = sentAt } = mockMarkOf(request);
    // A write is held so that the test can use the page meanwhile.
    if (end || heldUntil === Infinity || (wiring && purpose === "write" && heldUntil > Date.now())) return false;
    const isWiring = wiring && (follows === "document" || follows === wiring);
    const isLoading = purpose === "script" || purpose === "page";
    // A body that goes on is a stream, or one that the page does not read.
    if (answeredAt && !(isWiring && isLoading)) return Date.now() - answeredAt < (isJson ? 250 : 10);
    // A slow request of a page that has just loaded may as well be a long poll, and no page heeds a beacon's answer.
    const isDoubtful = purpose === "beacon" || (!isLoading && (follows === "document" || purpose === "read"));
    if (isDoubtful && Date.now() - heldUntil > 3_000) return false;
    if (purpose === "read" && reads) return true;
    return isWiring || isNavigation || purpose === "write" || (purpose !== "read" && request.method() === "POST");
  };
  const deadline = Math.max(Date.now(), requests.lastRelease()) + patience;
  const timersDeadline = Date.now() + (timers ?? 0) + 100;
  for (let before = Date.now(); before < deadline; before = Date.now()) {
    const isWaiting = timers && before < timersDeadline && (await isTimerDue(page, timers));
    if (isWaiting || requests.sinceAction().some(isDue)) {
      turnAt = 0;
      // A timer that runs out, or an answer that goes on, gives no sign.
      await requests.nextChange(isWaiting ? 25 : 10);
      continue;
    }
    if (turnAt && requests.sinceAction().every(({ endedAt = Infinity }) => endedAt < turnAt)) return;
    // An answer may lead to the next request, so the page gets a turn in which to send that.
    await page.evaluate(() => new Promise((resolve) => setTimeout(resolve))).catch(() => {});
    const isNew = ({ purpose, sentAt }: Exchange) => purpose === "write" && sentAt >= before;
    if (!requests.sinceAction().some((exchange) => isDue(exchange) || isNew(exchange))) return;
  }
}
