import type { Setting } from "../browser/steps/step-driver";
import type { Test } from "../model/test";
import type { Handles } from "./handles";
import { replay } from "./recordings/replay";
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
