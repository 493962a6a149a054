// Keeps `Browsing` up to date while agent-browser acts in it, so that an English line after it judges what that action brought.

import { join } from "node:path";
import type { Download, Page } from "playwright-core";
import type { Browsing } from "../../../browser/browsing";
import type { History } from "../../../browser/steps/history";
import type { Command, Message } from "./cdp-bridge";
import { keepMetrics } from "./metrics";

type Identity = { targetId: string; browserContextId?: string };

const ACTS = /^(Page\.(navigate|reload|navigateToHistoryEntry)|Input\.insertText|DOM\.setFileInputFiles)$/;
const PRESSES = /^(mousePressed|keyDown|rawKeyDown|touchStart)$/;
const SCRIPT_ACTS = /\.(click|submit|requestSubmit|dispatchEvent)\(/;

function isAction({ method, params }: Command): boolean {
  if (method.startsWith("Runtime.")) return SCRIPT_ACTS.test(String(params.expression ?? params.functionDeclaration));
  return ACTS.test(method) || (method.startsWith("Input.") && PRESSES.test(String(params.type)));
}

export class CdpGuard {
  readonly #identities = new WeakMap<Page, Promise<Identity>>();
  /** The download that agent-browser waits for, and the folder in which it will look. */
  #awaited?: { folder: string; download: Promise<Download | undefined> };

  constructor(
    private readonly browsing: Browsing,
    private readonly history: History,
  ) {
    browsing.context.on("dialogclosed", (dialog) => {
      if (browsing.question === dialog) browsing.question = undefined;
    });
  }

  async contextId(): Promise<string> {
    return (await this.#identify(this.browsing.page)).browserContextId as string;
  }

  before = async (command: Command, targetId?: string): Promise<void> => {
    const { browsing, history } = this;
    const { method } = command;
    if (method === "Browser.setDownloadBehavior") {
      const download = browsing.context.waitForEvent("download", { timeout: 0 }).catch(() => undefined);
      this.#awaited = { folder: String(command.params.downloadPath), download };
    }
    if (method === "Emulation.setDeviceMetricsOverride") {
      const page = await this.#pageOf(targetId);
      if (page) await keepMetrics(page, command.params);
    }
    const acts = isAction(command);
    if (acts || method === "Page.bringToFront") await this.#bringForward(targetId);
    if (method === "Page.handleJavaScriptDialog")
      for (const dialog of browsing.recent.dialogs) dialog.isAnswered = true;
    if (acts) {
      await browsing.beginAction().catch(() => {});
      history.checked.clear();
      const typed = /Key|Text|Runtime/.test(method);
      history.lastAction = { step: JSON.stringify([method, command.params]), at: Date.now(), typed };
    } else if (/^(Input\.|Runtime\.evaluate|Page\.handleJavaScriptDialog)/.test(method)) {
      // Any script may have changed the page, so an absence waits for it to settle again.
      history.lastAction.at = Date.now();
    }
  };

  admits = async ({ method, params = {} }: Message): Promise<boolean> => {
    const awaited = this.#awaited;
    if (awaited && method === "Page.downloadProgress" && params.state === "completed") {
      this.#awaited = undefined;
      const saving = awaited.download.then((download) => download?.saveAs(join(awaited.folder, String(params.guid))));
      // agent-browser itself reports a file that is not there.
      await this.browsing.race(saving).catch(() => {});
    }
    // zibby accepts these at once, as agent-browser would.
    return !(method === "Page.javascriptDialogOpening" && /alert|beforeunload/.test(String(params.type)));
  };

  async #bringForward(targetId?: string): Promise<void> {
    const { tabs } = this.browsing;
    if (tabs.open.length < 2) return;
    const page = await this.#pageOf(targetId);
    if (page && page !== tabs.front) tabs.show(page);
  }

  async #pageOf(targetId?: string): Promise<Page | undefined> {
    for (const page of this.browsing.tabs.open) {
      const identity = await this.#identify(page).catch(() => undefined);
      if (identity && identity.targetId === targetId) return page;
    }
  }

  #identify(page: Page): Promise<Identity> {
    const identity =
      this.#identities.get(page) ??
      this.browsing.context
        .newCDPSession(page)
        .then(async (session) => (await session.send("Target.getTargetInfo")).targetInfo);
    this.#identities.set(page, identity);
    return identity;
  }
}
