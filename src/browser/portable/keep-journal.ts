import type { BrowserContext, Page } from "playwright-core";
import { type Gesture, type Glance, glanceAtWork } from "./glance-at-work";
import { messageBrought } from "./message-brought";
import { reread } from "./reread";
import { shownText } from "./shown-text";
import type { Answers } from "./watch-answers";

/** Something that the page sent in order to change the app's data. `isTaken` is left out where no answer can be seen. */
export type Write = { body?: string; isTaken?: boolean; status?: number; description: string };

/** One action: the page before it, and what came of it. */
export type Noted = Gesture & {
  before: Glance;
  text: string;
  writes: Write[];
  hasLoaded: boolean;

  /** The path that was asked for, where the server led on to another. */
  redirectedFrom?: string;
  notices: string;
};

/** All that an outcome is judged by. */
export type Aftermath = {
  actions: Noted[];
  now: Glance;
  text: string;
  /** What the last action's messages are marked as. */
  marked: { success: boolean; error: boolean; oldError: boolean; anyError: boolean };
  /** A request for the page's data that got 500 or more, or no answer. */
  lost?: string;
  status: number;
};

export type Journal = { aftermath(page: Page): Promise<Aftermath> };

/** Notes, for each action from now on, what the page showed before it and what it sent. */
export async function keepJournal(context: BrowserContext, answers: Answers): Promise<Journal> {
  const { requests } = answers.activity;
  const actions: Noted[] = [];
  let frames: string[] = [];
  await context.exposeFunction(
    "reportGesture",
    (gesture: Gesture) => void Object.assign(actions.at(-1) ?? {}, gesture),
  );
  const follow = (page: Page) =>
    page.on("websocket", (socket) => socket.on("framesent", ({ payload }) => frames.push(String(payload))));
  context.on("page", follow).pages().forEach(follow);

  const writes = (): Write[] => {
    const own = requests.sinceAction();
    const sent = own.filter(
      ({ purpose, request }) => purpose === "write" || (purpose === "page" && request.method() !== "GET"),
    );
    const foreign = requests
      .sent()
      .filter(
        ({ action, request }) =>
          action === requests.actions() && request.postData() && !own.some((one) => one.request === request),
      );
    return [
      ...sent.map(({ request, status, end }) => ({
        body: /multipart/.test(request.headers()["content-type"] ?? "")
          ? undefined
          : `${request.url()} ${request.postData() ?? ""}`,
        isTaken: end === "left" && !status ? undefined : (status ?? 400) < 400 && end !== "refused" && end !== "broken",
        status,
        description: `${request.method()} ${new URL(request.url()).pathname}`,
      })),
      ...foreign.map(({ request }) => ({ body: request.postData() ?? "", description: "a request to another site" })),
      ...frames.map((body) => ({ body, description: "a message on a socket" })),
    ];
  };
  const completeLast = () =>
    Object.assign(actions.at(-1) ?? {}, {
      writes: writes(),
      hasLoaded: requests.sinceAction().some(({ follows }) => follows === "document"),
      redirectedFrom: URL.parse(
        requests
          .sinceAction()
          .find(({ isNavigation, request }) => isNavigation && request.redirectedTo())
          ?.request.url() ?? "",
      )?.pathname,
      notices: answers.notices.text(),
    });
  // A script's first page was open before its watchers began.
  const look = (page: Page) =>
    Promise.all([page.evaluate(glanceAtWork), page.url() === "about:blank" ? "" : shownText(page)]);
  answers.beforeEachAction(async (page) => {
    completeLast();
    const [before, text] = await reread(() => look(page));
    actions.push({ before, text, writes: [], hasLoaded: false, notices: "" });
    frames = [];
  });

  return {
    async aftermath(page) {
      const [now, text] = await look(page);
      completeLast();
      const { text: before, notices = "" } = actions.at(-1) ?? {};
      const isBrought = async (sort: "success" | "error", since?: string) =>
        (await messageBrought(sort, page, since, notices)) === "marked";
      const hasError = (await messageBrought("error", page, text, "")) === "unmarked";
      const marked = {
        success: await isBrought("success", before),
        error: await isBrought("error", before),
        oldError: text === before && hasError,
        anyError: hasError,
      };
      return { actions, now, text, marked, lost: requests.lostData()?.description, status: answers.statusOf(page) };
    },
  };
}
