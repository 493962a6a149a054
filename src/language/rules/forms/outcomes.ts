// What has become of the thing that the test worked on: it was saved, sent, refused or deleted.

import { describeStep, enters, type Step } from "../../../model/step";
import type { OutcomeSort } from "../../../model/steps/outcomes";
import type { Context } from "../context";
import { type Filled, type Form, form } from "../form";
import { type DoneTo, lastSubject } from "../slots/outcomes";
import type { Showing } from "../slots/things";
import { CART, groupOf, isDenied } from "./shared";

/** The sort of evidence that each verb takes. */
const SORTS: [OutcomeSort, string][] = [
  ["saved", "saved stored created updated modified recorded registered persisted posted"],
  ["added", "added changed edited renamed inserted"],
  ["sent", "submitted sent placed accepted processed"],
  ["refused", "rejected refused blocked prevented denied declined"],
  ["deleted", "deleted erased"],
  ["removed", "removed"],
  [
    "marked",
    "approved cancelled canceled archived unarchived restored published unpublished activated deactivated reactivated " +
      "assigned completed confirmed resolved reopened locked unlocked imported booked paid subscribed unsubscribed " +
      "duplicated merged scheduled suspended",
  ],
];
const sortOf = (verb: string): OutcomeSort | undefined =>
  SORTS.find(([, verbs]) => verbs.split(" ").includes(verb))?.[0];
const isGone = (is?: OutcomeSort): boolean => is === "deleted" || is === "removed";

export const WELL =
  "[successfully|correctly|properly|as expected|with success|ok|without [any] (error*|problem*|issue*)]";
const STORE = "(in|into|to|from) [the] (system|database|db|app|application|server)";
const LIST = "[the|a|my|their|your] [{listNoun}] (list|table|grid|listing|overview) [of {listNoun}]";
const AFTER_RELOAD = "after [a|the] [page|browser] (reload|refresh|reloading|refreshing) [[of] the page]";
export const ABLE = "(can|(am|is|are|(should|must|will) be) (able|allowed) to)";
export const UNABLE =
  "((can|could) not|(am|is|are|(should|must|will) be) (unable|not able|not allowed) to|(should|must|will) not be (able|allowed) to)";

type Saying = {
  verb: string;
  is?: OutcomeSort;
  inList?: true;
  isOpposite?: boolean;
  isTerse?: boolean;
  alike?: string;
};

export const about = (noun: string): DoneTo => ({ noun });
const ALIKE = "[with [all] [the] (same|entered|given|correct|new|updated) {fieldNames}]";

const isDeleting = ({ done = [] }: Context): boolean =>
  done.slice(-3).some((step) => /delet|remov|trash/i.test(describeStep(step)));

/** A link that "is saved" is one of the app's records. One that "is removed" may just be gone from the page. */
function isOfRecord(noun: string, { verb }: Saying, context: Context): boolean {
  if (/^(deleted|removed)$/.test(verb)) return isDeleting(context);
  if (/(title|mail|address)$/.test(noun)) return /^(saved|updated|changed|shown)$/.test(verb);
  return /^(saved|created|renamed|posted)$/.test(verb) || (noun === "message" && /^(sent|submitted|added)$/.test(verb));
}

/** In a precondition the same words say what is there already. */
export function outcome(
  subject: DoneTo | undefined,
  saying: Saying,
  said: Showing | undefined,
  context: Context,
): Step[] | false {
  const { verb, is = sortOf(verb), inList, isOpposite, isTerse, alike } = saying;
  const negations = [said?.not, subject?.isNone, isOpposite].filter(Boolean).length;
  if (!subject || !is || context.isSetUp === true || negations > 1) return false;
  if ((said?.still || said?.fades) && !/^(stayed|closed|held|persisted)$/.test(is)) return false;
  const [{ noun, name, isBad }, not] = [subject, negations === 1 || undefined];
  if (not && !/^(saved|added|sent|deleted|removed|stayed|closed)$/.test(is)) return false;
  if (subject.isElement && !isOfRecord(noun, saying, context)) return false;
  // What is said to be invalid is the test's own input, which the app is to refuse.
  if (isBad)
    return (
      (is === "refused" || (not === true && !isGone(is))) && [
        { kind: "outcome", is: "refused", noun: "input", verb: "refused" },
      ]
    );
  const check: Step = { kind: "outcome", is, noun, verb, inList, alike, not, isTerse: isTerse || undefined };
  // Whether a thing with a name was added or removed, the page's text tells.
  return name ? !not && /^(saved|sent)$/.test(is) && [check, { kind: "text", text: name }] : [check];
}

/** "The list of orders" must be one of those. */
function listed({ doneTo, listNoun }: Filled, context: Context): DoneTo | undefined {
  const subject = doneTo ?? lastSubject(context);
  return subject && listNoun && !listNoun.startsWith(subject.noun)
    ? { ...subject, noun: `${listNoun} ${subject.noun}` }
    : subject;
}

function refusal(subject: DoneTo, verb: string, context: Context): Step[] | false {
  if (isGone(sortOf(verb))) return outcome(subject, { verb, isOpposite: true }, {}, context);
  const isOfEntry = /^(saved|added|sent)$/.test(sortOf(verb) ?? "") || /^(proceeded|continued|allowed)$/.test(verb);
  return isOfEntry && outcome(subject, { verb: "refused" }, {}, context);
}

const hasEntered = ({ done = [] }: Context): boolean => done.some((step) => enters(step, "text", "option"));

export const OUTCOME_CHECKS: Record<string, Form[]> = {
  "What has happened": [
    form(["The deletion is cancelled"], "{attempt} {be} (cancelled|canceled|aborted)", ({ attempt, be }, context) => {
      const isDeed = attempt.is !== "sent" || attempt.noun === "action";
      return (
        isDeed &&
        outcome(attempt, { verb: attempt.is === "deleted" ? "deleted" : "saved", isOpposite: true }, be, context)
      );
    }),
    form(
      ["Registration succeeds"],
      [
        `{attempt} ([{be}] (successful|completed [successfully])|[{aux}] (succeed*|succeeded|work*|go* through|went through|complete* successfully)) ${WELL}`,
        "[a] successful {attempt}",
      ],
      (slots, context) =>
        outcome(
          slots.attempt,
          { verb: "successful", is: slots.attempt.is, isTerse: !groupOf(slots) },
          groupOf(slots),
          context,
        ),
    ),
    form(
      "The submission fails",
      "{attempt} ([{be}] (unsuccessful|rejected|refused|blocked|prevented|denied)|[{perfect}] (fail*|failed))",
      (slots, context) =>
        !isDenied(slots) && refusal(slots.attempt, slots.attempt.is === "deleted" ? "deleted" : "sent", context),
    ),
    form(
      [
        "The order is saved successfully",
        "The form is not submitted",
        "No account is created",
        "The task is deleted",
        "The invoice is approved",
      ],
      [
        `({doneTo} {be} [successfully|correctly|permanently] {participle}|{doneTo:kindOfThing} [successfully] {participle:past}) ${WELL} [${STORE}] ${WELL} ${ALIKE}`,
        `(<page>|it) [{aux}|{be}] [successfully] {doing} {doneTo} ${WELL}`,
        `{doneTo} [{aux}] {doing:saving} ${WELL}`,
      ],
      (slots, context) => {
        const { doneTo, participle, doing: verb = participle, be } = slots;
        return outcome(
          doneTo,
          { verb, alike: slots.fieldNames, isTerse: participle !== undefined && !be },
          groupOf(slots),
          context,
        );
      },
    ),
    form(
      [],
      ["{doneTo} {be} (allowed|permitted)", "<page> {aux} (allow|permit) {doneTo}"],
      (slots, context) => isDenied(slots) && refusal(slots.doneTo, "allowed", context),
    ),
    form(
      [],
      [
        "{doneTo} (can|could) not be {doing:participle}",
        `${UNABLE} {doing} [{doneTo}]`,
        "<page> (does|should|must|will) not (allow|let) [[the] user|me] [to] {doing} [{doneTo}]",
      ],
      ({ doneTo = about("form"), doing: verb }, context) => context.isResult && refusal(doneTo, verb, context),
    ),
    form(
      [],
      `${ABLE} [successfully] {doing} [{doneTo}] ${WELL}`,
      ({ doing: verb, doneTo = about(verb === "registered" ? "account" : "form") }, context) =>
        context.isResult && sortOf(verb) !== "refused" && outcome(doneTo, { verb }, {}, context),
    ),
    form([], `(successfully {participle:past}|{participle:past} successfully)`, ({ participle: verb }, context) =>
      outcome(about("item"), { verb, isTerse: true }, {}, context),
    ),
    form([], `[the|my] changes ({be} applied|[{aux}] take* effect) ${WELL}`, (slots, context) =>
      outcome(about("changes"), { verb: "saved" }, groupOf(slots), context),
    ),
    form(
      [],
      [
        `(<page>|the browser|[the] [form] validation) [{aux}] (block*|prevent*|reject*|refuse*) ({attempt}|{doneTo}|to {doing} [{doneTo}])`,
        "{attempt} is not possible",
        "[the] [form] validation fails",
      ],
      (
        { attempt, doneTo = attempt ?? about("form"), doing = attempt?.is === "deleted" ? "deleted" : "sent", aux },
        context,
      ) => !aux?.not && refusal(doneTo, doing, context),
    ),
    // That nothing has changed is said of the whole page.
    form(
      [],
      ["nothing {be} {participle}", "no changes [{be}] (made|applied)"],
      ({ be, participle: verb = "saved" }, context) =>
        verb !== "changed" && outcome({ noun: "data", isNone: true }, { verb }, be, context),
    ),
    form([], "{doneTo} {be} (discarded|thrown away)", ({ doneTo, be }, context) =>
      outcome(doneTo, { verb: "saved", isOpposite: true }, be, context),
    ),
    form(
      [],
      `{doneTo} ([{aux}] persist*|{be} (kept|retained|preserved|persisted|saved|there)) ${AFTER_RELOAD}`,
      (slots, context) =>
        context.isResult &&
        outcome(slots.doneTo, { verb: "kept after a reload", is: "persisted" }, groupOf(slots), context),
    ),
    form(
      [],
      "{doneTo} [{aux}] persist*",
      ({ doneTo, aux }, context) =>
        !aux?.not && outcome(doneTo, { verb: "kept after a reload", is: "persisted" }, aux, context),
    ),
    form(
      "The user is added to the table",
      [
        `{doneTo} [{be}] [successfully] (added|appended) ${WELL} (to|in|into) ${LIST} ${WELL} ${ALIKE}`,
        `{doneTo} {be} (reflected|updated|saved|created) ${WELL} (in|on) ${LIST}`,
      ],
      (slots, context) =>
        outcome(listed(slots, context), { verb: "added", inList: true, alike: slots.fieldNames }, slots.be, context),
    ),
    form(
      [],
      `{doneTo} {be} reflected ${WELL} [<onPage>]`,
      ({ doneTo, be }, context) => !be.not && outcome(doneTo, { verb: "shown", is: "added" }, be, context),
    ),
    form([], `${LIST} ({be} updated|[{aux}] update*) [accordingly]`, (slots, context) => {
      const subject = listed(slots, context) ?? (hasEntered(context) ? about("entry") : undefined);
      const verb = subject?.was === "deleted" ? "removed" : "added";
      return !isDenied(slots) && outcome(subject, { verb, inList: true }, groupOf(slots), context);
    }),
    form(
      "The task is removed from the list",
      [
        `[{doneTo}] [{be}] [successfully] (removed|deleted) ${WELL} from (${LIST}|${CART}) ${WELL}`,
        `[{doneTo:theThing}] ({be} gone|[{aux}] <disappear>) [from (${LIST}|${CART})]`,
      ],
      (slots, context) => outcome(listed(slots, context), { verb: "removed", inList: true }, groupOf(slots), context),
    ),
    form(
      "The new task appears in the list",
      [
        `[{doneTo:theThing}] ([{be}] <shown>|[{aux}] (appear*|exist*|show* [up])|{be}) (in|on) ${LIST} ${ALIKE}`,
        `[{doneTo:theThing}] [{be}] listed ${ALIKE}`,
        `${LIST} [{aux}] <show> {doneTo}`,
      ],
      (slots, context) => {
        const [subject, { not, fades, still } = {}] = [listed(slots, context), groupOf(slots)];
        if (still && slots.doneTo && !subject?.was)
          return outcome(subject, { verb: "removed", isOpposite: !not }, {}, context);
        if (not && (fades || subject?.was === "deleted"))
          return outcome(subject, { verb: "removed", inList: true }, {}, context);
        return (
          subject?.was === "made" &&
          outcome(subject, { verb: "added", inList: true, alike: slots.fieldNames }, groupOf(slots), context)
        );
      },
    ),
    form(
      [],
      [
        "[{doneTo:theThing}] ({be} (<shown>|<onPage>)|[{aux}] (appear*|exist*)) [<onPage>]",
        "[{doneTo:theThing}] shown",
        "([{aux}] see*|(<page>|{pageName}) [{aux}] <show>) {doneTo:theThing}",
      ],
      (slots, context) => {
        const [subject, { not, fades, still } = {}] = [slots.doneTo ?? lastSubject(context), groupOf(slots)];
        if (still || fades || subject?.was === "deleted")
          return (
            Boolean(still || not) &&
            !slots.pageName &&
            isDeleting(context) &&
            outcome(subject, { verb: "removed", isOpposite: !not }, {}, context)
          );
        const isMade = subject?.was === "made" && !not && hasEntered(context);
        const shown = isMade && outcome(subject, { verb: "shown", is: "added" }, {}, context);
        return shown && (slots.pageName ? [{ kind: "page", name: slots.pageName }, ...shown] : shown);
      },
    ),
    form(
      "The product is added to the cart",
      `{doneTo} [{be}] [successfully] added ${WELL} (to|in|into) ${CART} ${WELL}`,
      ({ doneTo, be }, context) =>
        !/s$/.test(doneTo.noun) && outcome(doneTo, { verb: "added to the cart", is: "carted" }, be, context),
    ),
  ],
};
