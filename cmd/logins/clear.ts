import { defineCommand } from "citty";
import { json, show } from "../../src/base/cli/output";
import { loadProject } from "../../src/base/project/project";
import { loginNamed } from "../../src/suite/logins/choice";
import { clearLogins } from "../../src/suite/logins/store";

export default defineCommand({
  meta: { description: "Delete a stored login, or all of them", example: "zibby logins clear sso" },
  args: { name: { type: "positional", required: false, description: "The login (default: all)" }, json },
  async run({ args }) {
    const { root, config } = await loadProject(process.cwd(), process.env);
    const deleted = clearLogins(root, args.name);
    if (deleted === 0 && args.name) loginNamed(args.name, config);
    return show({ deleted }, args.json, `Stored logins deleted: ${deleted}`);
  },
});
