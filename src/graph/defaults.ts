// What a run gets without asking. It belongs to the process, since a user's script calls run() itself.
import type { RunOptions } from "./definition";
import type { StateValues } from "./state";

export type RunArguments = [input: StateValues, options: RunOptions<unknown>];

let complete = (...given: RunArguments): RunArguments => given;

export function setRunDefaults(fill: typeof complete): void {
  complete = fill;
}

export function completeRun(...given: RunArguments): RunArguments {
  return complete(...given);
}
