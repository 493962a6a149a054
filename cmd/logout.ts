import { explain, printable } from "../src/base/errors";
import { HubClient } from "../src/base/hub/client";
import {
  addressFrom,
  forgetLogin,
  hubAddress,
  type Login,
  storedLogins,
  withConsent,
} from "../src/base/hub/credentials";
import { Refusal } from "../src/base/hub/refusal";
import { revokeOwnToken, whoAmI } from "../src/hub/routes/logins";
import { command } from "./command";
import { json, show } from "./memory/output";

const BRIEFLY = { timeoutMs: 5_000 };

/** A pasted token may be in use elsewhere, so only one that `zibby login` made is revoked. */
async function end(login: Login): Promise<{ isRevoked: boolean; note: string }> {
  const hub = new HubClient(login);
  try {
    const { kind, id } = await hub.call(whoAmI, BRIEFLY);
    if (kind !== "login") return { isRevoked: false, note: `The pasted token (${id}) stays valid.` };
    await hub.call(revokeOwnToken, BRIEFLY);
    return { isRevoked: true, note: "Its token is revoked." };
  } catch (error) {
    if (error instanceof Refusal && error.status === 401) return { isRevoked: true, note: "Its token had ended." };
    return { isRevoked: false, note: `${explain(error).message} Its token is forgotten, but not revoked.` };
  }
}

export default command({
  meta: { name: "logout", description: "Sign out of every hub, or of one", example: "zibby logout" },
  args: {
    address: { type: "positional", required: false, description: "Only this hub (default: ZIBBY_API_URL, or all)" },
    project: { type: "string", valueHint: "name", description: "Only this project" },
    json,
  },
  async run({ args }) {
    const { env } = process;
    const only = args.address ? hubAddress(args.address, "The argument") : addressFrom(env);
    const logins = storedLogins(env)
      .filter(({ url, project }) => url === (only ?? url) && project === (args.project ?? project))
      .map((login) => withConsent(env, login));
    for (const login of logins) forgetLogin(env, login);
    const signedOut = await Promise.all(
      logins.map(async (login) => ({ url: login.url, project: login.project, ...(await end(login)) })),
    );
    if (env.ZIBBY_USER_TOKEN) console.error("ZIBBY_USER_TOKEN is still set.");
    const lines = signedOut.map(({ url, project, note }) => `Signed out of ${project} at ${url}. ${note}`);
    return show({ signedOut }, args.json, () => printable(lines.join("\n")) || "You were not signed in.");
  },
});
