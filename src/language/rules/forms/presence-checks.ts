import { oneOf } from "../../../model/readings";
import type { Step } from "../../../model/step";
import type { Target } from "../../../model/target";
import type { Context } from "../context";
import { cued, type Filled, type Form, form } from "../form";
import type { Showing, Thing } from "../slots/things";
import { flipped, groupOf, holds, isDenied, isToast, plain, valueCheck, WHERE } from "./shared";
import { stepsShowing } from "./shown-things";

/** A row that "is closed" has that status; only these things close by going away. */
const canOpen = ({ things }: Filled): boolean =>
  things.items.every(
    (item) =>
      "message" in item ||
      ("element" in item && /^(dialog|popup|menu|calendar|tooltip|sidebar)$/.test(item.element.kind ?? "")),
  );

const isForm = (item: Thing): boolean =>
  "element" in item && item.element.kind === "form" && Boolean(item.element.name);

function showing({ things, excluded }: Filled, modifiers: Showing = {}, scope?: Target): Step[] | undefined {
  const [wanted, unwanted] = [
    stepsShowing(things, modifiers, scope),
    excluded ? !modifiers.not && stepsShowing(excluded, flipped(modifiers), scope) : [],
  ];
  return wanted && unwanted ? [...wanted, ...unwanted] : undefined;
}

/** A message that only speaks of a thing does not list it. */
const asListed = (step: Step): Step =>
  step.kind === "text" && !step.not && !step.tone && !step.scope ? { ...step, tone: "listed" } : step;

/** The "list" that an option has just been selected in may be a dropdown, which then shows that option. */
function orAsChoice(steps: Step[], { done }: Context): Step[] | undefined {
  const [[step, more], last] = [steps, done?.at(-1)];
  if (more || step?.kind !== "text" || step.not || last?.kind !== "select" || last.from?.kind !== "list") return steps;
  const isSame =
    step.scope?.kind === "list" && Bun.deepEquals([step.scope.name, step.text], [last.from.name, last.option]);
  const target: Target = { ...last.from, kind: "dropdown", phrase: undefined };
  return isSame ? oneOf([[{ kind: "value", target, how: "is", value: step.text }], steps]) : steps;
}

const BUT_NOT = "[[,] (but|and) not {excluded:things}]";

export const PRESENCE_CHECKS: Record<string, Form[]> = {
  "Text and elements": [
    ...cued(/\blisted\b/, [
      form('"Desk lamp" is listed', `{things} [{be}] listed [<onPage>] ${BUT_NOT}`, (slots) =>
        showing(slots, slots.be)?.map(asListed),
      ),
    ]),
    form(
      [
        'Verify "Order placed" is shown',
        'The error "Wrong password" appears',
        '"Lamp" is not visible in the "Cart" section',
        '"Required" is shown below the "Email" field',
        'A toast saying "Saved" appears',
        'The "Delete" button is no longer shown',
      ],
      [`{things} ([{be}] <shown>|[{aux}] <appear>) ${WHERE} ${BUT_NOT}`, "{things} {be} ({place}|<onPage>)"],
      (slots, context) => {
        const steps = showing(slots, groupOf(slots), slots.place);
        return steps && orAsChoice(steps, context);
      },
    ),
    form(
      'The "Settings" dialog opens',
      "{things} ({be} (open|opened)|[{aux}] open*)",
      (slots) => (canOpen(slots) || slots.things.items.every(isForm)) && showing(slots, groupOf(slots)),
    ),
    form(
      "The dialog is closed",
      "{things} ({be} (closed|dismissed)|[{aux}] close*|has closed)",
      (slots) => canOpen(slots) && showing(slots, { ...flipped(groupOf(slots)), fades: true }),
    ),
    form(
      ['The table has a row with "Ada" and "Admin"'],
      [
        "(<page>|{region}) [{aux}] <show> a row (with|containing) {texts}",
        "there {be} a row (with|containing) {texts} [{place}]",
        "[{aux}] see* a row (with|containing) {texts} [{place}]",
      ],
      ({
        region,
        place,
        texts: {
          items: [name, ...others],
          isEither,
        },
        aux,
        be,
      }) => {
        const row: Target = { name, quoted: true, partial: true, kind: "row", within: region ?? place };
        return !(aux ?? be)?.not && !isEither && others.map((text) => ({ kind: "text", text, scope: row }));
      },
    ),
    form('"Draft" is hidden', `{things} {be} <hidden> ${WHERE}`, (slots) =>
      showing(slots, flipped(slots.be), slots.place),
    ),
    form(
      ['"Loading…" disappears', 'The row for "Lamp" is gone'],
      `{things} ({be} <gone>|[{aux}] <disappear>|(has|have) (disappeared|gone)) [from <page>|{place}]`,
      (slots) => !isDenied(slots) && showing(slots, { not: true, fades: true }, slots.place),
    ),
    form(
      ['The page shows "Lamp" and "$20", but not "Sold out"', 'I should see "Welcome"', 'There is a "Help" link'],
      [
        `<page> [{aux}] (<show>|<say>) {things} ${BUT_NOT}`,
        `([{aux}] see*|{be} (shown|asked|told)) {things} ${WHERE} ${BUT_NOT}`,
        `there {be} {things} [<shown>] ${WHERE}`,
      ],
      (slots) => showing(slots, groupOf(slots), slots.place),
    ),
    form(
      ['There is no "Log out" link', 'No "Error" is shown'],
      [
        `there {be} no {things} [<shown>] ${WHERE}`,
        `(no|neither) {things} ({be} <shown>|[{aux}] <appear>) ${WHERE}`,
        `(<page>|{region}) [{aux}] <show> no {things}`,
      ],
      (slots) => !isDenied(slots) && showing(slots, flipped(groupOf(slots)), slots.place ?? slots.region),
    ),
    form(
      ['The row for "Ada" shows "Active"', 'The dialog does not contain "Error"', 'A toast says "Saved"'],
      `[a|an] {region} [{aux}] (<show>|<say>) {things} ${BUT_NOT}`,
      (slots, context) => {
        const [only] = slots.things.items;
        if (isToast(slots.region))
          return (
            only &&
            "text" in only &&
            only.text &&
            slots.things.items.length === 1 &&
            !slots.excluded &&
            valueCheck(slots.region, "contains", only.text, slots.aux, context)
          );
        return holds(slots.region) && showing(slots, slots.aux, slots.region);
      },
    ),
    form(
      ['The error message says "Name is required"', 'The alert says "Saved"'],
      [
        "[the|a|an] {noun} ([{aux}] (<say>|<show>)|{be}) {text}",
        "[the|a|an] [browser] (alert|prompt|confirm) [box|dialog|message|text] ([{aux}] (<say>|<show>)|{be}) {second:text}",
      ],
      ({ text, second, noun, be, aux }) =>
        !(be ?? aux)?.not &&
        (text ? { kind: "text", text, ...noun, ...plain(be ?? aux) } : { kind: "message", as: "alert", text: second }),
    ),
  ],
};

/** After "Verify" or "Wait for", or in an Expected block, a bare thing is one that must be shown. */
export const BARE_CHECK: Form = form(
  [],
  `{things} ${WHERE}`,
  (slots) =>
    slots.things.items.every((item) => !("element" in item) || item.element.quoted || !item.element.name) &&
    showing(slots, {}, slots.place),
  { isOpenEnded: true },
);
