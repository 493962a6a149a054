// A screenshot as evidence: of one element, wherever on the page that is.
import type { Locator } from "playwright-core";
import { raceDeadline } from "../base/race-deadline";
import type { Browsing } from "./browsing";
import { ask, type Spot } from "./find";
import type { Box } from "./probe/boxes";
import { secretHolders } from "./screenshot";

const LOOK_MS = 2_000;
/** A busy machine is slow to paint. */
const SCREENSHOT_MS = 5_000;

/** An element, or a text that one element holds. */
export type Subject = Spot | string;
export type Photograph = { png: Buffer; box?: Box };

/** Masks for whatever shows a secret. Undefined where the page does not say, and so must not be pictured. */
export function masksFor(browsing: Browsing): Promise<Locator[] | undefined> {
  const secrets = browsing.options.secrets?.exceptLiterals.values ?? [];
  const finding = browsing.unlogged(() => secretHolders(browsing.page, secrets));
  return raceDeadline(finding, SCREENSHOT_MS).catch(() => undefined);
}

/** It leaves the page scrolled as it was. It has no say in a verdict, so it never throws. */
export async function photograph(browsing: Browsing, subject?: Subject): Promise<Photograph | undefined> {
  const { page } = browsing;
  if (page.url() === "about:blank") return;
  const frame = typeof subject === "object" ? subject.frame : page.mainFrame();
  const look = async <Result>(question: () => Promise<Result>): Promise<Result | undefined> =>
    raceDeadline(browsing.read(question), LOOK_MS).catch(() => undefined);
  const box =
    subject === undefined
      ? undefined
      : await look(() =>
          typeof subject === "string" ? ask(frame, "revealText", subject) : ask(frame, "reveal", subject.id),
        );
  const mask = await masksFor(browsing);
  const options = { mask, timeout: SCREENSHOT_MS, caret: "initial" } as const;
  const png = mask && (await page.screenshot(options).catch(() => undefined));
  if (subject !== undefined) await look(() => ask(frame, "scrollBack"));
  return png && { png, box };
}
