import { EXIT } from "../src/base/errors";
import { loadProject } from "../src/base/project/project";
import { ensureBrowser } from "../src/browser/install";
import { describeHealth } from "../src/suite/doctor/describe";
import { examine } from "../src/suite/doctor/examine";
import { command } from "./command";

export default command({
  meta: {
    name: "doctor",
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
    if (args.install) await ensureBrowser({ ...browser, log: (message) => process.stderr.write(`${message}\n`) });
    const health = await examine(browser);
    console.log(args.json ? JSON.stringify(health, null, 2) : describeHealth(health));
    return health.status === "ok" ? EXIT.passed : EXIT.error;
  },
});
