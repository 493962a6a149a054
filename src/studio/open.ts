import type { Env } from "../base/environment";

const OPENERS: Partial<Record<NodeJS.Platform, string[]>> = {
  darwin: ["open"],
  win32: ["rundll32", "url.dll,FileProtocolHandler"],
};

/** Where nothing can open it, the address that was printed must do. */
export function openInBrowser(url: string, env: Env): void {
  const [name = "", ...args] = OPENERS[process.platform] ?? ["xdg-open"];
  const program = Bun.which(name, { PATH: env.PATH ?? "" });
  if (program) Bun.spawn([program, ...args, url], { stdio: ["ignore", "ignore", "ignore"], detached: true }).unref();
}
