import { ZibbyError } from "../../base/errors";
import type { SyncDeadline } from "./deadline";

/** The remote did not answer, or did not let us in. Nothing is lost, and a later sync may work. */
export class Unreachable extends ZibbyError {
  constructor(
    remote: string,
    reason: string,
    readonly remedy = "Check the address, the network and your login.",
  ) {
    super(
      `The memory remote ${remote} cannot be reached: ${reason.replace(/\.$/, "")}.`,
      `${remedy} Nothing is lost: what was not sent goes with the next sync.`,
    );
  }
}

export function tooSlow(remote: string, { seconds }: SyncDeadline): Unreachable {
  const remedy =
    "Check the network. For a large transfer, give zibby memory pull, push or remote add a longer --timeout.";
  return new Unreachable(remote, `the sync did not end within ${seconds} s`, remedy);
}

export function noRemote(): ZibbyError {
  return new ZibbyError(
    "This project's memory has no remote.",
    "Add one with zibby memory remote add <address>, or set memorySync.remote in the config and run zibby init.",
  );
}

export function holdsOtherData(remote: string): ZibbyError {
  return new ZibbyError(
    `${remote} already holds other data.`,
    "Give an empty place, or the exact address of the team's memory, to zibby memory remote add.",
  );
}

export function newerFormat(remote: string): ZibbyError {
  return new ZibbyError(
    `The memory at ${remote} was written by a newer zibby.`,
    "Update zibby. Nothing was changed, here or there.",
  );
}
