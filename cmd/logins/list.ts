import { defineCommand } from "citty";
import { json, show } from "../../src/base/cli/output";
import { loadProject } from "../../src/base/project/project";
import { storedLogins } from "../../src/suite/logins/store";

export default defineCommand({
  meta: { description: "Show the config's logins, and which are stored", example: "zibby logins list" },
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
    return show({ logins }, args.json, rows.join("\n") || "The config has no logins.");
  },
});
