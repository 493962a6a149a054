import { ZibbyError } from "../../base/errors";
import type { Config, LoginConfig } from "../../base/project/config";
import type { Test } from "../../model/test";

export function loginNamed(name: string, { logins }: Config, place = ""): LoginConfig {
  if (Object.hasOwn(logins, name)) return logins[name] as LoginConfig;
  const known = Object.keys(logins);
  throw new ZibbyError(
    `${place}The config has no login "${name}".`,
    known.length ? `Its logins are ${known.join(", ")}.` : "Add it under logins in .zibby.config.mjs.",
  );
}

/** The login that a test's `@login:name` tag asks for. */
export function loginOf({ tags, spec }: Test, config: Config): string | undefined {
  const [name, other] = tags.flatMap((tag) => /^login:(.*)$/i.exec(tag)?.[1]?.trim() ?? []);
  if (other !== undefined)
    throw new ZibbyError(`${spec}: a test asks for two logins, ${name} and ${other}.`, "Keep one @login tag.");
  if (name !== undefined) loginNamed(name, config, `${spec}: `);
  return name;
}
