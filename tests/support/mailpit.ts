// A real Mailpit, as a team would run it.
import { ask, freePorts, fromCondaForge, HOST, startProgram } from "./programs";

export interface Mailpit extends AsyncDisposable {
  url: string;
  smtpPort: number;
}

export function ensureMailpit(): Promise<string> {
  return fromCondaForge("mailpit", "mailpit=1.30.1");
}

export async function startMailpit(): Promise<Mailpit> {
  const program = await ensureMailpit();
  const [webPort, smtpPort = 0] = freePorts(2);
  const url = `http://${HOST}:${webPort}`;
  const addresses = ["--listen", `${HOST}:${webPort}`, "--smtp", `${HOST}:${smtpPort}`];
  const server = await startProgram(
    () => [program, ...addresses, "--disable-version-check", "--smtp-disable-rdns"],
    () => ask(`${url}/readyz`),
  );
  return { ...server, url, smtpPort };
}
