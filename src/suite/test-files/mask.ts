// A command sees the whole environment, so every secret in it is masked, used or not.
import type { Env } from "../../base/environment";
import type { Handles } from "../../runner/handles";
import type { Secrets } from "../../sessions/secrets";
import { Variables } from "../../sessions/variables";
import type { FileTest } from "./model";
import { argumentsIn, show } from "./text";

/** What a setting such as MAX_TOKENS=1 holds. Masking it would garble every message. */
const SETTING = /^(true|false|\d{1,3})$/i;

type Masker = Pick<Handles, "project"> & { settings: { secrets: string[] }; session: { secrets: Secrets } };

/** Adds those of the values that are declared secret, or named like a secret, to the session's. */
export function mask(values: Env, { project, settings, session }: Masker): void {
  const secret = [...project.config.secrets, ...settings.secrets];
  const variables = new Variables({ flags: {}, data: {}, config: {}, env: values, secret }, session.secrets);
  for (const [name, value = ""] of Object.entries(values)) if (!SETTING.test(value)) variables.peek(name);
}

export function maskAll({ program }: FileTest, values: Env, masker: Masker): void {
  mask(values, masker);
  for (const { name, value } of program.steps.flatMap((step) => argumentsIn([...step.name, ...step.body])))
    if (value) mask({ [name]: show(value) }, masker);
}
