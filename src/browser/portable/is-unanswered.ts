/** Runs in the page. Whether the user has changed a field, and the page has neither written nor sent anything since. */
export function isUnanswered(field: Element): boolean {
  const { changedAt, wroteAt = 0 } = window.pageView ?? {};
  const at = changedAt?.get(field);
  if (at === undefined || wroteAt >= at) return false;
  const requests = performance.getEntriesByType("resource") as PerformanceResourceTiming[];
  return !requests.some(({ startTime, initiatorType }) => startTime >= at && /fetch|xmlhttp/.test(initiatorType));
}
