import { defineCommand } from "citty";
import { show } from "../src/base/cli/output";
import { EXIT } from "../src/base/errors";
import { messages } from "../src/base/messages";
import { loadProject } from "../src/base/project/project";
import { ensureBrowser } from "../src/browser/install";
import { describeHealth } from "../src/suite/doctor/describe";
import { examine } from "../src/suite/doctor/examine";

export default defineCommand({
  meta: {
    description: "Check the browser, the display, coding agents and Dolt",
    example: "zibby doctor --install",
  },
  args: {
    install: { type: "boolean", description: "Install a browser if there is none" },
    json: { type: "boolean", description: "Print the report as one JSON document" },
  },
  async run({ args }) {
    const { root, config, env } = await loadProject(process.cwd(), process.env);
    const browser = { env, root, setting: config.browser.path, args: config.browser.args };
    if (args.install) await ensureBrowser({ ...browser, log: messages.log });
    const health = await examine(browser);
    show(health, args.json, describeHealth(health));
    return health.status === "ok" ? EXIT.passed : EXIT.error;
  },
});
