// What a session notes so that memory, now or at a later import, can keep a test's values out.

import { BASE_URL } from "../model/address";
import type { Event } from "../model/event";
import { HiddenValues } from "../sessions/hidden-values";
import type { Session } from "../sessions/session";
import type { Variables } from "../sessions/variables";

/** Unique and remembered values too, which nothing else keeps. */
export function valuesInUse(variables: Variables): string[] {
  return [...variables.inUse()].flatMap(([name, value]) => (name === BASE_URL ? [] : value));
}

/** Redaction knows a secret's encodings, but not its slug or its first letters. Only the run can still tell those. */
export function markSecretEchoes(events: Event[], session: Session): void {
  if (session.secrets.size === 0) return;
  const hidden = new HiddenValues(session.secrets.values);
  for (const event of events) {
    const { url = "", step, performed } = session.redact(event);
    const { calls, bindings, found } = performed ?? {};
    if (hidden.areIn([url.replace(/^\w+:\/\/[^/]*/, ""), step, calls, bindings, found])) event.echoesSecret = true;
  }
}
