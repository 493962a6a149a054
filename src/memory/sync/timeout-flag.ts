import { ZibbyError } from "../../base/errors";
import { PATIENT_MS } from "./deadline";

/** Less than the hour after which a bucket's unnamed blobs are swept. */
const LONGEST_SECONDS = 3000;

export const timeout = {
  type: "string",
  valueHint: "seconds",
  default: String(PATIENT_MS / 1000),
  description: "How long to wait for the remote",
} as const;

export function timeoutIn(given: string): { timeoutMs: number } {
  const seconds = Number(given);
  if (Number.isInteger(seconds) && seconds >= 1 && seconds <= LONGEST_SECONDS) return { timeoutMs: seconds * 1000 };
  throw new ZibbyError(`--timeout cannot be "${given}".`, `Give whole seconds, from 1 to ${LONGEST_SECONDS}.`);
}
