import type { Browser } from "playwright-core";
import { messageOf, ZibbyError } from "../../base/errors";
import type { Project } from "../../base/project/project";
import { openContext } from "../../browser/context";
import { tieHttpLogin } from "../../browser/http-login";
import { type State, stateOf } from "./state";

/** Opens `url` for a person, and takes what the browser holds once they say that they have logged in. */
export async function captureLogin(
  browser: Browser,
  project: Project,
  url: string,
  isDone: () => Promise<boolean>,
): Promise<State> {
  const context = await openContext(browser, project);
  await tieHttpLogin(context, project.config.baseUrl ?? url);
  const page = await context.newPage();
  await page.goto(url, { waitUntil: "commit" }).catch((error) => {
    throw new ZibbyError(`Cannot open ${url}: ${messageOf(error).split("\n")[0]}`, "Check that the app is running.");
  });
  if (!(await isDone())) throw new ZibbyError("The login was not saved.", "Answer y once you have logged in.");
  if (!browser.isConnected()) throw new ZibbyError("The browser was closed.", "Leave it open until you have answered.");
  const state = await stateOf(context);
  if (state.cookies.length + state.origins.length > 0) return state;
  throw new ZibbyError("The browser holds no cookie and no storage.", "Finish logging in before you answer.");
}
