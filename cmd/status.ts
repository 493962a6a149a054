import { envOf } from "../src/base/environment";
import { HubClient } from "../src/base/hub/client";
import { findCredentials, noHub } from "../src/base/hub/credentials";
import { loadProject } from "../src/base/project/project";
import { isNotFromDotEnv, readDotEnv } from "../src/base/project/root";
import { counted } from "../src/base/table";
import { dashboardLink } from "../src/hub/client/links";
import { waiting } from "../src/hub/client/outbox";
import { whoAmI } from "../src/hub/routes/logins";
import { command } from "./command";
import { COMMON, columns, minute } from "./hub/shared";
import { show } from "./memory/output";

export default command({
  meta: { name: "status", description: "Show which hub you are signed in to, and as whom", example: "zibby status" },
  args: COMMON,
  async run({ args }) {
    const realEnv = envOf(process.env);
    const project = await loadProject(process.cwd(), realEnv);
    for (const name of Object.keys(await readDotEnv(project.root, realEnv)))
      if (isNotFromDotEnv(name) && !realEnv[name])
        console.error(`${name} in the project's .env is ignored. Set it in the real environment.`);
    const credentials = findCredentials(realEnv, args.project ?? project.config.hub.project);
    const waitingRuns = (await waiting(project)).length;
    if (!credentials)
      return show(
        { signedIn: false, waitingRuns },
        args.json,
        () => `Not signed in: nothing is uploaded.\n${noHub().hint}`,
      );
    const { url, source } = credentials;
    const me = await new HubClient(credentials).call(whoAmI, { timeoutMs: 10_000 });
    const { user, role, expiresAt } = me;
    const dashboard = dashboardLink(credentials);
    const status = { signedIn: true, url, project: me.project, user, role, source, expiresAt, dashboard, waitingRuns };
    return show(status, args.json, () =>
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
