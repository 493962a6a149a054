import { defineCommand } from "citty";
import { json, show } from "../../src/base/cli/output";
import { loadProject } from "../../src/base/project/project";
import { parseBaseUrl } from "../../src/suite/flags";
import { captureByHand } from "../../src/suite/logins/capture";

export default defineCommand({
  meta: {
    description: "Log in by hand in a browser window, and store the login",
    example: "zibby logins capture sso",
  },
  args: {
    name: { type: "positional", required: true, description: "A login of the config that has `manual`" },
    "base-url": { type: "string", valueHint: "url", description: "Where the app is, in place of the config's baseUrl" },
    json,
  },
  async run({ args }) {
    const project = await loadProject(process.cwd(), process.env);
    const { name } = args;
    const path = await captureByHand(project, name, parseBaseUrl(args["base-url"]));
    return show({ name, path }, args.json, `The login "${name}" is stored in ${path}`);
  },
});
