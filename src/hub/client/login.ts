import { hostname } from "node:os";
import { ZibbyError } from "../../base/errors";
import { HubClient, Unreachable } from "../../base/hub/client";
import { beginLogin, claimLogin } from "../routes/logins";

const POLL_MS = 500;

/** Has a person approve a login at the address that `show` is given, and resolves to its token. */
export async function approvedToken(url: string, show: (address: string, code: string) => void): Promise<string> {
  const hub = new HubClient({ url });
  const { code, secret, expiresInSeconds } = await hub.call(beginLogin, { body: { machine: hostname() || "unnamed" } });
  show(`${url}/approve/${code}`, code);
  for (const deadline = Date.now() + expiresInSeconds * 1000; Date.now() < deadline; await Bun.sleep(POLL_MS)) {
    const claimed = await hub.call(claimLogin, { body: { secret } }).catch((error) => {
      if (!(error instanceof Unreachable)) throw error;
    });
    if (claimed?.issued) return claimed.issued.token;
  }
  throw new ZibbyError("Nobody approved the login in time.", "Run zibby login again.");
}
