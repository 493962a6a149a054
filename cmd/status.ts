import { defineCommand } from "citty";
import { show } from "../src/base/cli/output";
import { envOf } from "../src/base/environment";
import { HubClient } from "../src/base/hub/client";
import { findCredentials, noHub } from "../src/base/hub/credentials";
import { messages } from "../src/base/messages";
import { loadProject } from "../src/base/project/project";
import { isNotFromDotEnv, readDotEnv } from "../src/base/project/root";
import { columns, counted, minute } from "../src/base/table";
import { HUB_FLAGS } from "../src/hub/client/flags";
import { dashboardLink } from "../src/hub/client/links";
import { waiting } from "../src/hub/client/outbox";
import { whoAmI } from "../src/hub/routes/logins";

export default defineCommand({
  meta: { description: "Show which hub you are signed in to, and as whom", example: "zibby status" },
  args: HUB_FLAGS,
  async run({ args }) {
    const realEnv = envOf(process.env);
    const project = await loadProject(process.cwd(), realEnv);
    for (const name of Object.keys(await readDotEnv(project.root, realEnv)))
      if (isNotFromDotEnv(name) && !realEnv[name])
        messages.warn(`${name} in the project's .env is ignored. Set it in the real environment.`);
    const credentials = findCredentials(realEnv, args.project ?? project.config.hub.project);
    const waitingRuns = (await waiting(project)).length;
    if (!credentials)
      return show({ signedIn: false, waitingRuns }, args.json, `Not signed in: nothing is uploaded.\n${noHub().hint}`);
    const { url, source } = credentials;
    const me = await new HubClient(credentials).call(whoAmI, { timeoutMs: 10_000 });
    const { user, role, expiresAt } = me;
    const dashboard = dashboardLink(credentials);
    const status = { signedIn: true, url, project: me.project, user, role, source, expiresAt, dashboard, waitingRuns };
    return show(
      status,
      args.json,
      columns([
        ["Hub", url],
        ["Project", me.project],
        ["User", `${user} (${role})`],
        ["Token", `${me.id}, from ${source}${expiresAt ? `, until ${minute(expiresAt)}` : ""}`],
        ["Dashboard", dashboard],
        ...(waitingRuns ? [["Waiting", `${counted(waitingRuns, "run")}. Send with: zibby hub upload`]] : []),
      ]),
    );
  },
});
