// The config's httpCredentials. A browser would give them to any server that asks, so they are tied to one origin.
import type { BrowserContext } from "playwright-core";
import type { Config } from "../base/project/config";

const untied = new WeakMap<BrowserContext, NonNullable<Config["httpCredentials"]>>();

/** For credentials that name no origin: the context gets them only once `tieHttpLogin` has been called. */
export function holdHttpLogin(context: BrowserContext, { httpCredentials }: Config): void {
  if (httpCredentials && !httpCredentials.origin) untied.set(context, httpCredentials);
}

/** The first address that is given decides: the base URL, or else the first that the test opens. */
export async function tieHttpLogin(context: BrowserContext, address: string | undefined): Promise<void> {
  const [login, url] = [untied.get(context), URL.parse(address ?? "")];
  if (!login || !url?.protocol.startsWith("http")) return;
  untied.delete(context);
  await context.setHTTPCredentials({ ...login, origin: url.origin });
}
