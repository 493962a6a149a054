// The little that a graph knows of skills. Their tools are the business of whoever starts the agent.
import { messageOf, ZibbyError } from "../base/errors";
import type { Middleware } from "./middleware";

export interface GraphSkill {
  promptFragment?: string | (() => string | undefined | Promise<string | undefined>);
  /** Called once for each run. Null means that there is none this time. */
  middleware?(): Middleware | null | Promise<Middleware | null>;
}

/** A Map will do. */
export interface Skills {
  get(id: string): GraphSkill | null | undefined;
  keys(): Iterable<string>;
}

export function requireSkill(skills: Skills | undefined, id: string, nodeName: string): GraphSkill {
  const skill = skills?.get(id);
  if (skill) return skill;
  const known = [...(skills?.keys() ?? [])].join(", ") || "none";
  throw new ZibbyError(`Node '${nodeName}' uses the unknown skill '${id}'.`, `The skills are: ${known}.`);
}

export async function fragmentOf(skill: GraphSkill): Promise<string | undefined> {
  return typeof skill.promptFragment === "function" ? skill.promptFragment() : skill.promptFragment;
}

/** The middleware of those skills that have one, by id. */
export async function loadMiddleware(skills: Skills | undefined, ids: string[]): Promise<Map<string, Middleware>> {
  const loaded = new Map<string, Middleware>();
  for (const id of new Set(ids)) {
    const skill = skills?.get(id);
    if (!skill?.middleware) continue;
    try {
      const middleware = await skill.middleware();
      if (typeof middleware === "function") loaded.set(id, middleware);
      else if (middleware !== null) throw new TypeError("it gave no function.");
    } catch (cause) {
      const hint = "Its middleware() must return (nodeName, next, stateValues, state) => result, or null for none.";
      throw new ZibbyError(`The middleware of skill '${id}' failed to load: ${messageOf(cause)}`, hint, { cause });
    }
  }
  return loaded;
}
