// Deeds that a control of their own name does: "Publish the post", "Archive Apollo", "Export to CSV".

import { oneOf } from "../../../model/readings";
import type { Step } from "../../../model/step";
import type { Target } from "../../../model/target";
import { showValue, type Value } from "../../../model/value";
import { type Form, form } from "../form";
import { BELOW, ENTER, FOLLOWING } from "../slots/entries";
import type { DeedObject } from "../slots/objects";
import { isItemNoun } from "../statements/vocabulary";
import { isEntry } from "../unsaid";

/** One control does each of these, perhaps with a question after it. */
const AT_ONCE =
  "accept activate apply approve archive ban block bookmark cancel clear clone close collapse continue copy deactivate decline " +
  "delete disable discard dismiss downvote download duplicate edit empty enable expand export favorite favourite flag follow " +
  "hide join leave like lock merge modify pause pin preview print proceed publish purge reactivate redo reject remove reopen " +
  "resend reset resolve restore resume retry revert revoke show star start stop subscribe suspend trash unarchive " +
  "unblock undo unfollow unlike unlock unpin unpublish unstar unsubscribe unwatch upvote watch";
/** These take a form first. Once that is filled in, they send it. */
const AFTER_ENTRIES =
  "add book complete create finish generate import invite pay post register run send share update upload";
const ON_A_RECORD = "complete finish update";
const IN_GROUP = "[from (the|this|that|my|your) {store}]";
const IN_LIST = "[(from|in|on) (the|my|your) {listing}]";
const BY_MENU =
  "[(from|via|using|through) (its|the) [row|actions|action|context|options|more] (menu|dropdown|actions)]";

const wordsIn = (words: string): string[] => words.split(" ");
const DEED_VERBS = wordsIn(`${AT_ONCE} ${AFTER_ENTRIES}`);

export const doing = (deed: string, objects: DeedObject[]): Step[][] =>
  objects.map((object) => [{ kind: "goal", to: "do", deed, ...object }]);

/** A goal would look all over the page, so in a place the deed is a click there, or a control that names the place. */
export function doingIn(place: Target | undefined, deed: string, objects: DeedObject[]): Step[][] {
  const words = showValue(place?.phrase ?? place?.name ?? []);
  // Only what lies there can be brought back.
  if (!place || /^(restore (trash|archive)|unarchive archive)$/.test(`${deed} ${words}`)) return doing(deed, objects);
  return objects.flatMap(({ noun, name, ordinal }): Step[][] => {
    if (ordinal) return [];
    const described = noun && !isItemNoun(showValue(noun)) ? { name: noun } : undefined;
    const of = name ? { name, quoted: true } : described;
    const click: Step = { kind: "click", target: { name: [deed], near: of && { side: "for", of }, within: place } };
    return [[click], ...doing(`${deed} from ${words}`, [of ? { name: of.name } : { noun }])];
  });
}

/** `holder` is the list or the page in which the record is kept. */
export const opening = (record: DeedObject, holder?: Value): Step[] => [
  ...(holder ? [{ kind: "goal" as const, to: "holder" as const, name: holder, noun: record.name }] : []),
  { kind: "goal", to: "openRecord", ...record },
];

function deedForm(verb: string): Form {
  return form(
    [],
    `${verb}* [{objects}] ${verb === "remove" ? IN_GROUP : ""} ${IN_LIST} ${BY_MENU}`,
    ({ objects = [{}], store, listing }, context) => {
      if (store?.place && listing?.place) return;
      const place = store?.place ?? listing?.place;
      if (wordsIn(AT_ONCE).includes(verb)) return oneOf(doingIn(place, verb, objects));
      if (!place && isEntry(context.done?.at(-1)))
        return oneOf(
          objects.flatMap(({ noun, name }) => (name ? [] : [[{ kind: "goal", to: "send", deed: verb, noun }]])),
        );
      return (
        wordsIn(ON_A_RECORD).includes(verb) &&
        oneOf(
          doingIn(
            place,
            verb,
            objects.filter(({ name }) => name),
          ),
        )
      );
    },
  );
}

export const alongTrail = (names: Value[]): Step[] =>
  names.map((name, at) => ({ kind: "goal", to: at < names.length - 1 ? "via" : "goTo", name }));

const NEW = "(create*|add*|make*|write*|start*|register*) [a|an|another|one more] [new] {ownNoun}";

/** These are tried only when no other form reads a clause. */
export const LAST_RESORTS: Form[] = [
  ...DEED_VERBS.map(deedForm),
  form(
    [],
    "(open*|view*) {target}",
    ({ target }) =>
      target.ordinal !== undefined && target.kind !== undefined && target.kind !== "row" && { kind: "click", target },
  ),
  form(
    [],
    "(accept*|confirm*) [<nativeDialog>|it] if ((one|it|any) [appears|comes up|is shown|pops up]|asked|prompted|needed)",
    () => ({ kind: "goal", to: "confirmed" }),
  ),
  // The result says what is to come.
  form([], "wait* for the {sight}", (_, { precedesResult }) => precedesResult && { kind: "pause" }),
  form([], "mark* {objects} as {words}", ({ objects, words }) => oneOf(doing(`mark as ${words}`, objects))),
  form(
    [],
    `(open*|view*|go* (to|into)) [the (details|detail page|details page|page|profile) (of|for)] {objects} [${IN_LIST}|(from|in|under) {holder}]`,
    ({ objects, holder, listing }) =>
      oneOf(
        objects.flatMap((object): Step[][] => {
          const [{ name, ordinal }, within] = [object, listing?.place];
          if (within) return name ? [[{ kind: "click", target: { name, quoted: true, within } }]] : [];
          return (name ?? ordinal) ? [opening(object, holder)] : [];
        }),
      ),
  ),
  form([], "rename* {objects} (to|as) {value}", ({ objects, value }) =>
    oneOf(objects.map(({ name }) => [{ kind: "goal", to: "rename", noun: name, name: value }])),
  ),
  form([], "(add*|create*) [another] {newObject} [to the list]", ({ newObject }) => ({
    kind: "goal",
    to: "add",
    ...newObject,
  })),
  form([], `{ownVerb} the {objects} ${IN_LIST} ${BY_MENU}`, ({ ownVerb, objects, listing }) =>
    oneOf(
      doingIn(
        listing?.place,
        ownVerb,
        // In "Milk costs $2", that is the verb.
        objects.filter(({ noun, name }) => noun && name && !/[^su]s$/.test(showValue(noun))),
      ),
    ),
  ),
  form(
    [],
    "(am|is|are) (viewing|reading|looking at|on|in) {objects} [at {address}]",
    ({ objects, address }, { isSetUp }) => {
      const [{ name, noun } = {}] = objects.filter((object) => object.name);
      if (!isSetUp || !name) return;
      return address
        ? [
            { kind: "open", address },
            { kind: "text", text: name },
          ]
        : { kind: "goal", to: noun ? "openRecord" : "goTo", name, noun };
    },
  ),
  // The noun may be a control of the named thing's, or only say what that is.
  form([], "(<click>|switch* to) the {text} {commonNoun}", ({ text: name, commonNoun: noun }) =>
    oneOf([
      [{ kind: "click", target: { name: noun, near: { side: "for", of: { name, quoted: true } } } }],
      [{ kind: "goal", to: "openRecord", noun, name }],
    ]),
  ),
  form([], "open* {target}", ({ target }) => {
    const isFolded = target.kind === "dropdown" || (target.kind === "section" && target.name !== undefined);
    return (
      isFolded && {
        kind: "expand",
        target: target.name ? { ...target, kind: undefined, phrase: undefined } : target,
        open: true,
      }
    );
  }),
  form([], "(open*|go* to) (my|your|its) {destination}", ({ destination: name }) => ({
    kind: "goal",
    to: "goTo",
    name,
  })),
  form([], "{trail:menuTrail}", ({ trail }) => alongTrail(trail)),
  form([], NEW, ({ ownNoun }) => ({ kind: "goal", to: "newForm", noun: ownNoun })),
  form(
    [],
    "{controlName}",
    ({ controlName: name }, { isSetUp }) => isSetUp !== true && { kind: "goal", to: "press", name },
  ),
];

const FORM = `[{formNamed}] [with|using|by (entering|filling in)] [${FOLLOWING}]`;

export const ENTRIES: Record<string, Form[]> = {
  "Several fields": [
    form(
      ["Enter email: ada@example.com", "Fill in the form: Name = Ada Lovelace, City = Leeds"],
      [`${ENTER} ${FORM} [:|-|–] {entries}`, `${ENTER} ${FORM} {entries:bracketedEntries}`],
      ({ entries }) => entries,
    ),
    form([], [`${ENTER} ${FORM} :`, `${ENTER} [{formNamed}] [with|using] ${BELOW}`], () => ({
      kind: "goal",
      to: "entries",
    })),
    form(
      'Append " (draft)" to the title',
      ["append* {text} to {target}", "(add*|<type>) {text} (to|at) the end of {target}"],
      ({ text, target }) => [
        { kind: "press", key: "ControlOrMeta+End", target },
        { kind: "type", value: text },
      ],
    ),
    form(
      'Name it "Apollo"',
      [
        "(name*|call*|title*) (it|the {commonNoun}) {value}",
        "give* (it|the {commonNoun}) (the|a) (name|title) [of|:] {value}",
      ],
      ({ value }) => ({ kind: "goal", to: "name", name: value }),
    ),
  ],
};
