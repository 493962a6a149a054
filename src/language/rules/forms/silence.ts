// That the last action has brought no message of some sort, whatever its words would be.
import { cued, type Form, form } from "../form";
import { isDenied } from "./shared";

const NOUNS = {
  error: "[validation] error* [message*]|validation message*",
  success: "(success|confirmation) (message*|notification*)",
};
const ANYWHERE = "[<onPage>|to the user]";

function without(sort: keyof typeof NOUNS): Form {
  const noun = `[any|a|an|the] (${NOUNS[sort]})`;
  return form(
    `No ${sort} message is shown`,
    [
      `no ${noun} [{be} <shown>|[{aux}] (<appear>|occur*)] ${ANYWHERE}`,
      `(there {be}|<page> [{aux}] <show>|[{aux}] (see*|get*)) no ${noun} [<shown>] ${ANYWHERE}`,
      `${noun} ({denial:be} <shown>|{denial:aux} <appear>) ${ANYWHERE}`,
      `(there {denial:be}|[<page>] {denial:aux} (<show>|see|get)) ${noun} ${ANYWHERE}`,
    ],
    (slots) => {
      const { denial } = slots;
      const isDeniedOnce = denial ? denial.not && !denial.fades : !isDenied(slots);
      return isDeniedOnce && { kind: "outcome", is: "told", noun: `${sort} message`, verb: "shown", not: true };
    },
  );
}

export const SILENCE: Record<string, Form[]> = {
  "No message": cued(/error|validation|success|confirmation/, [without("error"), without("success")]),
};
