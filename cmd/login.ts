import { createInterface } from "node:readline";
import { printable, ZibbyError } from "../src/base/errors";
import { HubClient } from "../src/base/hub/client";
import * as credentials from "../src/base/hub/credentials";
import { raceDeadline } from "../src/base/race-deadline";
import { dashboardLink } from "../src/hub/client/links";
import { approvedToken } from "../src/hub/client/login";
import { health, whoAmI } from "../src/hub/routes/logins";
import { openInBrowser } from "../src/studio/open";
import { command } from "./command";
import { json, show } from "./memory/output";

const PATIENCE_MS = 300_000;

/** With no output to echo to, a terminal does not show what is pasted. */
async function pastedToken(): Promise<string> {
  const terminal = process.stdin.isTTY === true;
  if (terminal) process.stderr.write("Paste the token, and press Enter: ");
  const lines = createInterface({ input: process.stdin, terminal });
  const first = await raceDeadline(lines[Symbol.asyncIterator]().next(), PATIENCE_MS).catch(() => undefined);
  lines.close();
  if (terminal) process.stderr.write("\n");
  if (first?.value?.trim()) return first.value;
  throw new ZibbyError("No token was given.", "Paste one at the prompt, or pipe it in.");
}

export default command({
  meta: {
    name: "login",
    description: "Sign in to a hub",
    example: ["zibby login https://hub.example.com", "zibby login https://hub.example.com --paste"],
  },
  args: {
    address: { type: "positional", required: false, description: "The hub (default: ZIBBY_API_URL, or the last one)" },
    paste: { type: "boolean", description: "Read a token from the terminal or a pipe, with no browser" },
    token: { type: "string", description: "The token itself. Other users of the machine can see arguments." },
    "allow-http": { type: "boolean", description: "Send the token unencrypted to a hub that has no TLS" },
    open: {
      type: "boolean",
      default: true,
      description: "Open the page that approves the login",
      negativeDescription: "Only print its address",
    },
    json,
  },
  async run({ args }) {
    const { env } = process;
    const [last] = credentials.storedLogins(env);
    const url = args.address
      ? credentials.hubAddress(args.address, "The argument")
      : (credentials.addressFrom(env) ?? last?.url);
    if (!url) throw credentials.noHub();
    const allowsHttp = credentials.isExposed(url) || undefined;
    if (allowsHttp && !args["allow-http"] && !credentials.allowsHttpTo(env, url)) throw credentials.exposedToken(url);
    await new HubClient({ url }).call(health, { timeoutMs: 10_000 });
    const announce = (address: string, code: string): void => {
      console.error(`Approve this login at ${address}\nThe page must show the code ${code}. Waiting…`);
      if (args.open) openInBrowser(address, env);
    };
    const token = args.token ?? (await (args.paste ? pastedToken() : approvedToken(url, announce)));
    const login = { ...credentials.loginWith(url, token, "That"), allowsHttp };
    const { project, user, role } = await new HubClient(login).call(whoAmI);
    credentials.saveLogin(env, login);
    if (env.ZIBBY_USER_TOKEN) console.error("ZIBBY_USER_TOKEN is set, and is used in place of this login.");
    return show({ url, project, user, role }, args.json, () =>
      printable(`Signed in as ${user}, ${role} of the project ${project}.\nRuns now go to ${dashboardLink(login)}`),
    );
  },
});
