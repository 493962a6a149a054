// Values that a tester makes up, where a line says only what sort it wants.

import { describeStep, enters, isGoal, targetsOf } from "../../../model/step";
import { describeTarget } from "../../../model/target";
import { showValue, type Value } from "../../../model/value";
import { type Context, dataValue } from "../context";

const unique = (noun: string): Value => [{ variable: `unique.${noun}` }];

/** Any such value will do in most forms. The telephone number is one of those kept for fiction. */
const USUAL: [RegExp, string][] = [
  [/^(first|given) ?name$/, "Robin"],
  [/^(last|family) ?name$|^surname$/, "Tester"],
  [/^(full )?name$|^name on (the )?card$|^card ?holder( name)?$/, "Robin Tester"],
  [/^(zip|postal|zip postal|postal zip)( ?code)?$|^post ?code$/, "10001"],
  [/^(tele|mobile )?phone( number)?$|^mobile( number)?$/, "2025550143"],
  [/^((street|current|permanent|shipping|billing|delivery) )?address( line)?( 1)?$|^street$/, "12 Test Street"],
  [/^(city|town|state)$/, "New York"],
  [/^country$/, "United States"],
  [/^company( name)?$/, "Test Company"],
  [/^(subject|message|comments?|notes?|description|enquiry|inquiry)$/, "This is a test."],
];
/** These are valid only where the app need not know them already. */
const OF_NEW_ACCOUNT: [RegExp, Value][] = [
  [/^((confirm|repeat) )?e ?mail( address| id)?$/, unique("email")],
  [/^user ?name$/, unique("username")],
  [/^((confirm|repeat|retype) )?password( confirmation| again)?$/, unique("password")],
];

/** A valid value for the field with this label. */
export function madeUpFor(label: string, isNewAccount: boolean): Value | undefined {
  const key = (label.toLowerCase().match(/[\p{L}\d]+/gu) ?? []).join(" ").replace(/^(enter )?(your )?/, "");
  const usual = USUAL.find(([labels]) => labels.test(key))?.[1];
  return usual ? [usual] : isNewAccount ? OF_NEW_ACCOUNT.find(([labels]) => labels.test(key))?.[1] : undefined;
}

/** What the form that the test has come to is for, by the last of its deeds that tells. */
export function purposeOfForm({ done = [] }: Context): "signIn" | "signUp" | undefined {
  const purposes = done.map((step) => {
    const words = enters(step, "text") && !isGoal(step) ? describeTarget(targetsOf(step)[0] ?? {}) : describeStep(step);
    const [signsUp, signsIn] = [/regist|sign[ -]?up|create (an? )?account/i, /log[ -]?in|sign[ -]?in/i].map((cue) =>
      cue.test(words),
    );
    return signsUp === signsIn ? undefined : signsUp ? "signUp" : "signIn";
  });
  return purposes.findLast(Boolean);
}

const UNKNOWN = "unregistered|unknown|non-?exist(ent|ing)";
const WRONG = `invalid|incorrect|wrong|${UNKNOWN}`;
const EMAIL = "e-?mail( address| id)?";

/** A value that the app must refuse: "an unknown username", "an invalid e-mail format". */
export function madeUpWrong(words: string, context: Context): Value | undefined {
  const is = (pattern: string): boolean => new RegExp(`^(${pattern})$`).test(words);
  const purpose = purposeOfForm(context);
  // The test's own address is the one that is meant, if it is plainly none.
  const own = dataValue(context, "email");
  const noAddress = own && !/^[^@\s]+@[^@\s]+\.\w+$|\{\{/.test(showValue(own)) ? own : ["not-an-address"];
  if (is(`(malformed|(badly|incorrectly|improperly) formatted) ${EMAIL}|invalid ${EMAIL} format`)) return noAddress;
  if (is(`invalid ${EMAIL}`) && purpose !== "signIn") return noAddress;
  // A new account may have any name, and what makes its password invalid only the app knows.
  if (purpose === "signUp") return;
  if (is(`(${WRONG}) user ?name`)) return unique("username");
  if (is(`(${WRONG}) ${EMAIL}`)) return unique("email");
  if (is("any password")) return unique("password");
  const followsName = /user|mail|login/i.test(describeTarget(context.field ?? {}));
  return is("invalid password") && followsName ? unique("password") : undefined;
}
