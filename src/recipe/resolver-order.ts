import { replay } from "../recording/replay";
import type { Test } from "../spec/model";
import type { Setting } from "../steps/stage";
import type { Handles } from "./handles";
import { type Resolver, rules } from "./resolvers";

/** Cheapest first. */
export function resolversFor(
  test: Test,
  setting: Omit<Setting, "folders">,
  handles: Handles,
  agent?: Resolver,
): Resolver[] {
  const { settings, remembering } = handles;
  const own = settings.rules === false ? [] : [replay(test, setting, handles), rules, remembering?.recall.resolver()];
  return [...own, agent].filter((resolver) => resolver !== undefined);
}
