import { Browsing, type BrowsingOptions } from "../browser/browsing";
import { openContext } from "../browser/context";
import { tieHttpLogin } from "../browser/http-login";
import { Evidence } from "./evidence";
import type { Handles } from "./handles";

export async function openBrowsing(
  title: string,
  handles: Handles,
  options: Omit<BrowsingOptions, "timeouts" | "onFront" | "secrets"> = {},
): Promise<{ browsing: Browsing; evidence: Evidence }> {
  const { browser, project, settings, session, login, spare } = handles;
  const { timeouts } = project.config;
  const browsing =
    (login?.state ? undefined : await spare?.take()) ??
    (await Browsing.open(await openContext(await browser.get(), project, login?.state), { timeouts }));
  const evidence = await Evidence.start(browsing, handles);
  browsing.handTo({ ...options, timeouts, secrets: session.secrets, onFront: evidence.film });
  await tieHttpLogin(browsing.context, settings.baseUrl ?? project.config.baseUrl);
  await evidence.startTrace(title);
  return { browsing, evidence };
}
