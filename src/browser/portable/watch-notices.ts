import type { BrowserContext, Page } from "playwright-core";
import { perceive } from "./perceive";

export type Notices = {
  /** The text of every notice that appeared since `restart`, even if it has gone, unless other words took its place. */
  text(options?: { watched?: boolean }): string;
  restart(page: Page): Promise<void>;
  /** Logs a message with these words too, though nothing marks it as a notice. `text` gives it when asked for `watched`. */
  watch(page: Page, words: RegExp): Promise<void>;
};

/** Logs toasts and live regions as they appear, so that a short-lived one is not missed and an old one not taken for new. */
export async function watchNotices(context: BrowserContext): Promise<Notices> {
  let log: { text: string; isMarked: boolean }[] = [];
  await context.exposeFunction("reportNotice", (text: string, isMarked: boolean, replaced?: string) => {
    log = [...log.filter((earlier) => earlier.text !== replaced), { text, isMarked }];
  });
  const inPage = (see: typeof perceive) => {
    const names = ["toast", "snack", "notif", "notice", "flash", "growl", "alert"].map(
      (name) => `[class*=${name} i], [id*=${name} i]`,
    );
    const selector = `[role=alert], [role=status], [aria-live]:not([aria-live=off]), output, ${names}`;
    const showing = new Map<Element, string>();
    const watched: RegExp[] = [];
    const isWatched = (element: Element) =>
      !element.firstElementChild &&
      watched.slice(-3).some((words) => words.test(element.textContent)) &&
      !element.closest("li, tr, a, button, h1, h2");
    const find = (root: Document | ShadowRoot): Element[] =>
      [...root.querySelectorAll("*")].flatMap((element) => [
        ...(element.matches(selector) || isWatched(element) ? [element] : []),
        ...(element.shadowRoot ? find(element.shadowRoot) : []),
      ]);
    const look = () => {
      const all = find(document).filter((element) => element.textContent.length < 2_000);
      // A container's text changes with each new toast, which must not renew the others.
      const notices = all.filter(
        (element) =>
          !all.some(
            (inner) =>
              inner !== element &&
              element.contains(inner) &&
              inner.textContent.trim() &&
              element.matches("[class*=container i], [id*=container i], [aria-live]:not([role])"),
          ),
      );
      const before = new Map(showing);
      showing.clear();
      for (const [index, { text, drawn }] of see(notices).entries()) {
        const [notice, both] = [notices[index] as Element, text === drawn ? text : `${text}\n${drawn}`];
        if (text) showing.set(notice, both);
        if (text && before.get(notice) !== both)
          window.reportNotice(both, notice.matches(selector), before.get(notice));
      }
    };
    // Writing the same words again is a new notice.
    new MutationObserver((changes) => {
      for (const [notice, text] of showing) {
        const isRewrite = ({ target, addedNodes }: MutationRecord) =>
          notice.contains(target) && [...addedNodes].some((node) => node.textContent?.trim() === text.split("\n")[0]);
        if (changes.some(isRewrite)) showing.delete(notice);
      }
    }).observe(document, { subtree: true, childList: true });
    window.pageNotices = { look, showing, watched, selector };
    setInterval(look, 100);
  };
  await context.addInitScript(`(${inPage})(${perceive})`);
  return {
    text: ({ watched = false } = {}) =>
      log.flatMap(({ text, isMarked }) => (isMarked || watched ? [text] : [])).join("\n"),
    async restart(page) {
      await page.evaluate(() => window.pageNotices?.look());
      log = [];
    },
    async watch(page, { source }) {
      await page.evaluate((source) => {
        window.pageNotices?.watched.push(new RegExp(source, "v"));
        window.pageNotices?.look();
      }, source);
    },
  };
}
