import { Config } from "../../base/project/config";
import { Secrets } from "../../sessions/secrets";
import { addSecrets } from "../../workflows/secrets";
import type { JobRequest } from "./protocol";

const SHORTEST_LINE = 8;

/** What a local run would hide, worked out without running the project's config. */
export function secretsOf({ secrets: declared, variables, input }: JobRequest): Secrets {
  const secrets = new Secrets();
  addSecrets(secrets, { root: "", config: { ...Config.parse({}), secrets: declared }, env: variables }, input);
  // A log is redacted as it comes, so the lines of a private key may not arrive together.
  for (const value of secrets.values)
    for (const line of value.split(/\r?\n/)) if (line.length >= SHORTEST_LINE) secrets.add("secret", line);
  return secrets;
}
