import { ZibbyError } from "../base/errors";
import type { Project } from "../base/project/project";
import type { StateValues } from "../graph/state";
import { FILES } from "../sessions/format";
import { MaskedState, maskedInputsOf } from "../sessions/graph-record";
import type { Secrets } from "../sessions/secrets";
import type { Session } from "../sessions/session";
import { Variables } from "../sessions/variables";

/** Shorter values under a telling name are settings, such as MAX_TOKENS=1000. */
const SHORTEST_SECRET = 8;

/** Adds the declared secrets, and the variables and inputs whose names give them away. */
export function addSecrets(secrets: Secrets, { config, env }: Project, input: StateValues): void {
  const flags = Object.fromEntries(
    Object.entries(input).filter((entry): entry is [string, string] => typeof entry[1] === "string"),
  );
  const variables = new Variables({ flags, data: {}, config: config.variables, env, secret: config.secrets }, secrets);
  for (const [name, value = ""] of Object.entries({ ...env, ...config.variables, ...flags }))
    if (value.length >= SHORTEST_SECRET || /pass/i.test(name)) variables.peek(name);
}

/** The secret inputs of a session that runs again: as given, or from the variables that they are named after. */
export function secretInputsOf(session: Session, given: StateValues, { config, env }: Project): StateValues {
  const variables = { ...env, ...config.variables };
  const masked = session.json(FILES.checkpoint, MaskedState);
  const values = (masked ? maskedInputsOf(masked) : []).map(({ key, name = "" }) => {
    const value = Object.hasOwn(given, key) ? given[key] : variables[name];
    if (value !== undefined) return [key, value];
    throw new ZibbyError(
      `The input "${key}" holds a secret, which session ${session.id} did not store.`,
      `Give it again with --input ${key}=…${name && `, or set the variable ${name}`}.`,
    );
  });
  return Object.fromEntries(values);
}
