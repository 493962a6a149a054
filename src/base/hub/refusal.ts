import { z } from "zod";
import { ZibbyError } from "../errors";

export const RefusalBody = z.object({ error: z.object({ message: z.string(), hint: z.string() }) });

/** Thrown by a hub or by Studio, sent as a `RefusalBody`, and thrown again by the client. */
export class Refusal extends ZibbyError {
  constructor(
    readonly status: number,
    message: string,
    hint: string,
    readonly retryAfterSeconds?: number,
  ) {
    super(message, hint);
  }
}

export function tooLarge(what: string, mostBytes: number): Refusal {
  return new Refusal(
    413,
    `${what} is larger than the hub's limit of ${mostBytes / 1e6} MB.`,
    "Send less. docs/reference/hub-api.md lists the limits.",
  );
}
