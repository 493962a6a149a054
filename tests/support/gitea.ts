// A real Gitea with no data but its administrator, for the example suite in specs/gitea.
import { chmodSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { $ } from "bun";
import { AS_PLAIN_USER } from "./plain-user";
import { ask, freePorts, fromCondaForge, HOST, startProgram } from "./programs";

export const ADMIN = { name: "keeper", password: "keeper-Pass-123" } as const;

export interface Gitea extends AsyncDisposable {
  url: string;
}

/** Gitea will not run as root, and no other user can enter root's cache. */
export function ensureGitea(): Promise<string> {
  return fromCondaForge("gitea", "gitea=1.25.5", join(tmpdir(), "zibby-programs"));
}

function settings(user: string, port: number, smtpPort: number): string {
  return `RUN_USER = ${user}
[server]
HTTP_ADDR = ${HOST}
HTTP_PORT = ${port}
ROOT_URL = http://${HOST}:${port}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 20000
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2_v1
[cron.update_checker]
ENABLED = false
; The default index is filled in the background, and may not yet have the issues that a test has just made.
[indexer]
ISSUE_INDEXER_TYPE = db
[actions]
ENABLED = false
[openid]
ENABLE_OPENID_SIGNIN = false
[picture]
DISABLE_GRAVATAR = true
[mailer]
ENABLED = true
PROTOCOL = smtp
SMTP_ADDR = ${HOST}
SMTP_PORT = ${smtpPort}
FROM = git@acme.test
`;
}

/** It sends its mail to `smtpPort`. */
export async function startGitea(smtpPort: number): Promise<Gitea> {
  const program = await ensureGitea();
  const [port = 0] = freePorts(1);
  const url = `http://${HOST}:${port}`;
  const user = (await $`${AS_PLAIN_USER} id -un`.text()).trim();
  const install = async (folder: string): Promise<string[]> => {
    chmodSync(folder, 0o777);
    const config = join(folder, "app.ini");
    await Bun.write(config, settings(user, port, smtpPort));
    // Gitea adds its keys to the file.
    chmodSync(config, 0o666);
    const environment = [`USER=${user}`, `HOME=${folder}`, `PATH=${dirname(program)}:${process.env.PATH}`];
    const gitea = [...AS_PLAIN_USER, "env", ...environment, program, "--work-path", folder, "--config", config];
    const admin = ["--username", ADMIN.name, "--password", ADMIN.password, "--email", `${ADMIN.name}@acme.test`];
    await $`${gitea} migrate`.cwd(folder).quiet();
    await $`${gitea} admin user create --admin --must-change-password=false ${admin}`.cwd(folder).quiet();
    return [...gitea, "web"];
  };
  return { ...(await startProgram(install, () => ask(`${url}/api/healthz`))), url };
}
