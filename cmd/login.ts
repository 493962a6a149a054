import { defineCommand } from "citty";
import { json, show } from "../src/base/cli/output";
import { messages } from "../src/base/messages";
import { dashboardLink } from "../src/hub/client/links";
import { approvedToken, pastedToken, signIn } from "../src/hub/client/login";
import { openInBrowser } from "../src/studio/open";

export default defineCommand({
  meta: {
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
    const announce = (address: string, code: string): void => {
      messages.log(`Approve this login at ${address}\nThe page must show the code ${code}. Waiting…`);
      if (args.open) openInBrowser(address, env);
    };
    const { login, me } = await signIn(
      env,
      { address: args.address, allowsHttp: args["allow-http"] },
      async (url) => args.token ?? (args.paste ? pastedToken() : approvedToken(url, announce)),
    );
    if (env.ZIBBY_USER_TOKEN) messages.warn("ZIBBY_USER_TOKEN is set, and is used in place of this login.");
    const { project, user, role } = me;
    return show({ url: login.url, project, user, role }, args.json, [
      `Signed in as ${user}, ${role} of the project ${project}.`,
      `Runs now go to ${dashboardLink(login)}`,
    ]);
  },
});
