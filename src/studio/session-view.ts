import { historyOf } from "../suite/history/listing";
import type { Detail, Row, SessionView } from "./views";

/** A session among the others, which are newest first. */
export function sessionView(detail: Detail, all: Row[]): SessionView {
  const others = all.filter(({ id, testId }) => testId === detail.testId && id !== detail.id);
  const ofTest = [detail, ...others].sort((a, b) => (a.id < b.id ? 1 : -1)) as [Row, ...Row[]];
  return {
    ...detail,
    history: historyOf(ofTest),
    children: all.filter(({ parent }) => parent?.sessionId === detail.id),
  };
}
