import { ZibbyError } from "../base/errors";
import { MEMORY_FORMAT } from "./schema";

export class NewerFormat extends ZibbyError {
  constructor(store: string, format: number, known: number = MEMORY_FORMAT) {
    super(
      `${store} has format ${format}, and this zibby reads up to ${known}.`,
      "Use the newer zibby that wrote it. Nothing was changed.",
    );
  }
}

export function noMemory(root: string): ZibbyError {
  return new ZibbyError(
    `There is no test memory in ${root}.`,
    "Start one with `zibby memory init` or `zibby test -m`.",
  );
}
