import { ZibbyError } from "../base/errors";

export function noMemory(root: string): ZibbyError {
  return new ZibbyError(
    `There is no test memory in ${root}.`,
    "Start one with `zibby memory init` or `zibby test -m`.",
  );
}
