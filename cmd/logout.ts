import { defineCommand } from "citty";
import { json, show } from "../src/base/cli/output";
import { messages } from "../src/base/messages";
import { signOut } from "../src/hub/client/login";

export default defineCommand({
  meta: { description: "Sign out of every hub, or of one", example: "zibby logout" },
  args: {
    address: { type: "positional", required: false, description: "Only this hub (default: ZIBBY_API_URL, or all)" },
    project: { type: "string", valueHint: "name", description: "Only this project" },
    json,
  },
  async run({ args }) {
    const { env } = process;
    const signedOut = await signOut(env, args);
    if (env.ZIBBY_USER_TOKEN) messages.warn("ZIBBY_USER_TOKEN is still set.");
    const lines = signedOut.map(({ url, project, note }) => `Signed out of ${project} at ${url}. ${note}`);
    return show({ signedOut }, args.json, lines.join("\n") || "You were not signed in.");
  },
});
