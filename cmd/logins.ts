import { EXIT, ZibbyError } from "../src/base/errors";
import { branchUrl } from "../src/base/project/branch-url";
import { loadProject } from "../src/base/project/project";
import { resolveAddress, trimmed } from "../src/model/address";
import { fillValue } from "../src/model/value";
import { loginNamed } from "../src/suite/logins/choice";
import { clearLogins, saveLogin, siteOf, storedLogins } from "../src/suite/logins/store";
import { command, group } from "./command";
import { parseBaseUrl } from "./test-flags";

const json = { type: "boolean", description: "Print one JSON document" } as const;

const list = command({
  meta: { name: "list", description: "Show the config's logins, and which are stored", example: "zibby logins list" },
  args: { json },
  async run({ args }) {
    const { root, config } = await loadProject(process.cwd(), process.env);
    const all = await storedLogins(root);
    const logins = Object.entries(config.logins).map(([name, { spec, manual }]) => ({
      name,
      kind: spec ? "spec" : manual ? "manual" : "storageState",
      stored: all
        .filter((login) => login.name === name)
        .map(({ site, savedAt }) => ({ site, savedAt: new Date(savedAt).toISOString() })),
    }));
    const rows = logins.flatMap(({ name, kind, stored }) => [
      `${name} (${kind})`,
      ...stored.map(({ site, savedAt }) => `  stored ${savedAt}${site && ` for ${site}`}`),
    ]);
    console.log(args.json ? JSON.stringify({ logins }, null, 2) : rows.join("\n") || "The config has no logins.");
    return EXIT.passed;
  },
});

const capture = command({
  meta: {
    name: "capture",
    description: "Log in by hand in a browser window, and store the login",
    example: "zibby logins capture sso",
  },
  args: {
    name: { type: "positional", description: "A login of the config that has `manual`" },
    "base-url": { type: "string", valueHint: "url", description: "Where the app is, in place of the config's baseUrl" },
    json,
  },
  async run({ args }) {
    const project = await loadProject(process.cwd(), process.env);
    const { root, config, env } = project;
    const name = args.name as string;
    const { manual } = loginNamed(name, config);
    if (!manual)
      throw new ZibbyError(
        `The login "${name}" needs no person.`,
        'To log in by hand, write it as { manual: "/login" }.',
      );
    const active = parseBaseUrl(args["base-url"]) ?? branchUrl(project) ?? config.baseUrl;
    const base = (): string => trimmed(active ?? "");
    const url = fillValue(resolveAddress([manual], { active, configured: config.baseUrl }, "", base), base);
    const [{ hasDisplay, launchBrowser }, { captureLogin }, { confirmer }] = await Promise.all([
      import("../src/browser/launch"),
      import("../src/suite/logins/capture"),
      import("../src/base/confirm"),
    ]);
    if (!hasDisplay(env))
      throw new ZibbyError(
        "There is no display to show a browser on.",
        "Capture the login on another machine, and name its file as the login's storageState.",
      );
    await using browser = await launchBrowser({
      env,
      root,
      headless: false,
      setting: config.browser.path,
      args: config.browser.args,
    });
    const ask = confirmer(process.stdin, process.stderr);
    const state = await captureLogin(browser, project, url, () =>
      ask("Log in in the browser window, and leave it open. Are you logged in?"),
    );
    const path = saveLogin(root, { name, site: siteOf(active), savedAt: Date.now(), state });
    console.log(args.json ? JSON.stringify({ name, path }, null, 2) : `The login "${name}" is stored in ${path}`);
    return EXIT.passed;
  },
});

const clear = command({
  meta: { name: "clear", description: "Delete a stored login, or all of them", example: "zibby logins clear sso" },
  args: { name: { type: "positional", required: false, description: "The login (default: all)" }, json },
  async run({ args }) {
    const { root, config } = await loadProject(process.cwd(), process.env);
    const deleted = clearLogins(root, args.name);
    if (deleted === 0 && args.name) loginNamed(args.name, config);
    console.log(args.json ? JSON.stringify({ deleted }) : `Stored logins deleted: ${deleted}`);
    return EXIT.passed;
  },
});

export default group(
  {
    name: "logins",
    description: "List, capture and clear the logins that tests share",
    example: "zibby logins capture sso",
  },
  {
    list: async () => ({ default: list }),
    capture: async () => ({ default: capture }),
    clear: async () => ({ default: clear }),
  },
);
