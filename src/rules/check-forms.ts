import { KINDS } from "../page/kinds";
import type { Step, StepOf } from "../steps/step";
import type { Target } from "../steps/target";
import type { Value } from "../steps/value";
import type { Context } from "./context";
import { type Filled, type Form, form } from "./form";
import { inside } from "./targets";
import { type Showing, stepsShowing } from "./things";

const plain = ({ fades: _, ...modifiers }: Showing = {}): Showing => modifiers;
const flipped = (modifiers: Showing = {}): Showing => ({ ...modifiers, not: modifiers.not ? undefined : true });
const holds = ({ kind, css }: Target): boolean =>
  css !== undefined || (kind !== undefined && KINDS[kind].holds === true);
const isToast = ({ kind, name }: Target): boolean => kind === "toast" && !name;

function showing({ things, excluded }: Filled, modifiers: Showing = {}, scope?: Target): Step[] | undefined {
  const [wanted, unwanted] = [
    stepsShowing(things, modifiers, scope),
    excluded ? !modifiers.not && stepsShowing(excluded, flipped(modifiers), scope) : [],
  ];
  return wanted && unwanted ? [...wanted, ...unwanted] : undefined;
}

function valueCheck(
  target: Target,
  how: "is" | "contains",
  value: Value,
  modifiers: Showing | undefined,
  context: Context,
): Step | false {
  if (isToast(target)) return { kind: "message", as: "toast", text: value, ...plain(modifiers) };
  // A button that was pressed may have a new name, so "it" could not be found by the old one.
  if (target === context.last && context.wasPressed) return false;
  return { kind: "value", target, how, value, ...plain(modifiers) };
}

function counting({ counted, quantity }: Filled, modifiers: Showing = {}, scope?: Target): Step | false {
  const target = inside(counted, scope);
  // "3 items" on a whole page is more likely its words than a count of its list items.
  const isClear =
    target.within !== undefined ||
    target.name !== undefined ||
    !/^(item|card|section|text|icon|column|list)$/.test(target.kind ?? "");
  return isClear && !modifiers.not && target.kind !== "column" && { kind: "count", target, ...quantity };
}

const STATES: [words: string, state: StepOf<"state">["state"], isOpposite?: true][] = [
  ["enabled|clickable", "enabled"],
  ["disabled|greyed out|grayed out", "enabled", true],
  ["checked|ticked|[turned|switched] on", "checked"],
  ["unchecked|unticked|[turned|switched] off", "checked", true],
  ["selected|chosen", "selected"],
  ["unselected|deselected", "selected", true],
  ["focused|focussed|in focus", "focused"],
  ["editable", "editable"],
  ["read-only|readonly|read only", "editable", true],
  ["required|mandatory", "required"],
  ["expanded", "expanded"],
  ["collapsed", "expanded", true],
];
const STATE_EXAMPLES: Record<string, string[]> = {
  "enabled|clickable": ['Verify the "Save" button is enabled'],
  "disabled|greyed out|grayed out": ['"Back" and "Next" should be disabled'],
};

const BUT_NOT = "[[,] (but|and) not {excluded:things}]";
const WHERE = "[<onPage>|{place}]";
const FILE = "([a|the] [file|download] [named|called] {file} [file]|(a|the) file)";
const EQUALS = "({be} [equal to|exactly]|[{aux}] (equal*|read*))";
const CONTAINS = "[{aux}] (contain*|include*|has|have)";

export const CHECK_FORMS: Record<string, Form[]> = {
  "Address and title": [
    form(
      ['Verify the URL is "/cart"', "The user is redirected to /login"],
      [
        `<url> ${EQUALS} {urlPart}`,
        "{be} ((redirected|taken|sent|navigated|returned) to|on|at) [[the] (url|page)] {address}",
        "[{aux}] (land* on|end* up (on|at)) {address}",
        "<page> [{aux}] (redirect*|navigate*) to {address}",
      ],
      ({ urlPart, address, be, aux }) => ({ kind: "url", how: "is", value: urlPart ?? address, ...plain(be ?? aux) }),
    ),
    form('The URL should contain "q=lamp"', `<url> ${CONTAINS} {urlPart}`, ({ urlPart, aux }) => ({
      kind: "url",
      how: "contains",
      value: urlPart,
      ...plain(aux),
    })),
    form("The URL starts with /orders", "<url> [{aux}] (start*|begin*) with {urlPart}", ({ urlPart, aux }) => ({
      kind: "url",
      how: "starts",
      value: urlPart,
      ...plain(aux),
    })),
    form("The URL ends with #/active", "<url> [{aux}] end* (with|in) {urlPart}", ({ urlPart, aux }) => ({
      kind: "url",
      how: "ends",
      value: urlPart,
      ...plain(aux),
    })),
    form(
      'Verify the title is "Example Domain"',
      [`<title> (${EQUALS}|[{aux}] say*) {expected}`, "<page> ({be} titled|[{aux}] (has|have) [the] title) {text}"],
      ({ expected, text, be, aux }) => ({ kind: "title", how: "is", value: expected ?? text, ...plain(be ?? aux) }),
    ),
    form(
      'The page title contains "Cart"',
      [`<title> ${CONTAINS} {expected}`, `<page> ${CONTAINS} {text} in (the|its) title`],
      ({ expected, text, aux }) => ({ kind: "title", how: "contains", value: expected ?? text, ...plain(aux) }),
    ),
  ],
  "Downloads and tabs": [
    form(
      'Verify a file named "report.csv" is downloaded',
      [
        `${FILE} {be} downloaded`,
        "[the] (downloaded file|download) {be} (named|called) {file}",
        "(a|the) download [{aux}] (start*|finish*|complete*)",
      ],
      ({ file, be, aux }) => !(be ?? aux)?.not && { kind: "download", name: file },
    ),
    form(
      'The downloaded file contains "Total"',
      `[the] (downloaded file|download) [{file}] ${CONTAINS} {texts}`,
      ({ file, texts, aux }) =>
        !texts.isEither && texts.items.map((contains) => ({ kind: "download", name: file, contains, not: aux?.not })),
    ),
    form(
      "Verify a new tab opens",
      "(a|the) (new <window>|popup window) ([{aux}] open*|{be} (opened|open))",
      ({ be, aux }) => ({ kind: "newTab", ...plain(be ?? aux) }),
    ),
  ],
  Counts: [
    form(
      ["The table has 5 rows", 'The "Tasks" list has at least one item'],
      "(<page>|{region}) [{aux}] <show> {quantity} {counted}",
      (slots) => counting(slots, slots.aux, slots.region),
    ),
    form(
      ['There are 3 "Remove" buttons', "2 rows are shown in the dialog"],
      [
        `there {be} {quantity} {counted} [<shown>] ${WHERE}`,
        `{quantity} {counted} ({be} <shown>|[{aux}] <appear>) ${WHERE}`,
        `[{aux}] see* {quantity} {counted} ${WHERE}`,
      ],
      (slots) =>
        slots.counted.name !== undefined && slots.quantity.number[0] === "0"
          ? false
          : counting(slots, slots.be ?? slots.aux, slots.place),
    ),
    form(
      'The "Results" table is empty',
      "{region} {be} empty",
      ({ region, be }) =>
        /^(table|list)$/.test(region.kind ?? "") && {
          kind: "count",
          target: { kind: region.kind === "table" ? "row" : "item", within: region },
          how: be.not ? "at least" : "exactly",
          number: [be.not ? "1" : "0"],
        },
    ),
  ],
  Order: [
    form(
      '"Apples" comes before "Pears"',
      `{text} ({be} [<shown>]|[{aux}] (<appear>|come*)) (before|above) {second:text} ${WHERE}`,
      ({ text, second, be, aux, place }) =>
        !(be ?? aux)?.not && { kind: "order", texts: [text, second], scope: place, ...plain(be ?? aux) },
    ),
    form(
      '"Pears" is listed after "Apples"',
      `{text} ({be} [<shown>]|[{aux}] (<appear>|come*)) (after|below) {second:text} ${WHERE}`,
      ({ text, second, be, aux, place }) =>
        !(be ?? aux)?.not && { kind: "order", texts: [second, text], scope: place, ...plain(be ?? aux) },
    ),
    form(
      'The list shows "One", "Two" and "Three" in that order',
      [
        "(<page>|{region}) [{aux}] <show> {texts} [,] in [that|this] order",
        `{texts} ({be} [<shown>]|[{aux}] <appear>) in (that|this) order ${WHERE}`,
      ],
      ({ texts, region, place, be, aux }) =>
        !(be ?? aux)?.not &&
        !texts.isEither &&
        texts.items.length > 1 && { kind: "order", texts: texts.items, scope: region ?? place },
    ),
    ...(["ascending", "descending"] as const).map((direction) => {
      const words = `([in] ${direction} [order]|${direction === "ascending" ? "alphabetically|[from] a to z|[from] (low|lowest) to (high|highest)" : "[from] z to a|[from] (high|highest) to (low|lowest)"})`;
      return form(
        direction === "ascending"
          ? 'The "Price" column is sorted ascending'
          : 'The table is sorted by "Name" in descending order',
        [`{region} {be} [sorted|ordered] ${words}`, `the (table|rows) {be} (sorted|ordered) by {target} [,] ${words}`],
        ({ region, target, be }) =>
          !be.not &&
          (!region || region.kind === "column") && {
            kind: "sorted",
            column: region ?? { ...target, kind: "column" },
            direction,
          },
      );
    }),
  ],
  "Text and elements": [
    form(
      [
        'Verify "Order placed" is shown',
        'The error "Wrong password" appears',
        '"Lamp" is not visible in the "Cart" section',
        'A toast saying "Saved" appears',
        'The "Delete" button is no longer shown',
      ],
      [`{things} ({be} <shown>|[{aux}] <appear>) ${WHERE} ${BUT_NOT}`, "{things} {be} ({place}|<onPage>)"],
      (slots) => showing(slots, slots.be ?? slots.aux, slots.place),
    ),
    form(
      'The "Settings" dialog opens',
      "{things} ({be} (open|opened)|[{aux}] open*)",
      (slots) =>
        slots.things.items.every(
          (item) => "element" in item && /^(dialog|popup|menu|calendar)$/.test(item.element.kind ?? ""),
        ) && showing(slots, slots.be ?? slots.aux),
    ),
    form('"Draft" is hidden', `{things} {be} <hidden> ${WHERE}`, (slots) =>
      showing(slots, flipped(slots.be), slots.place),
    ),
    form(
      ['"Loading…" disappears', "The dialog is closed", 'The row for "Lamp" is gone'],
      `{things} ({be} <gone>|[{aux}] <disappear>|(has|have) (disappeared|gone|closed)) [from <page>|{place}]`,
      (slots) => !(slots.be ?? slots.aux)?.not && showing(slots, { not: true, fades: true }, slots.place),
    ),
    form(
      ['The page shows "Lamp" and "$20", but not "Sold out"', 'I should see "Welcome"', 'There is a "Help" link'],
      [
        `<page> [{aux}] (<show>|<say>) {things} ${BUT_NOT}`,
        `[{aux}] see* {things} ${WHERE} ${BUT_NOT}`,
        `there {be} {things} [<shown>] ${WHERE}`,
      ],
      (slots) => showing(slots, slots.be ?? slots.aux, slots.place),
    ),
    form(
      ['There is no "Log out" link', 'No "Error" is shown'],
      [
        `there {be} no {things} [<shown>] ${WHERE}`,
        `(no|neither) {things} ({be} <shown>|[{aux}] <appear>) ${WHERE}`,
        `(<page>|{region}) [{aux}] <show> no {things}`,
      ],
      (slots) =>
        !(slots.be ?? slots.aux)?.not && showing(slots, flipped(slots.be ?? slots.aux), slots.place ?? slots.region),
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
        "[the|a|an] <message> ([{aux}] (<say>|<show>)|{be}) {text}",
        "[the|a|an] [browser] (alert|prompt|confirm) [box|dialog|message|text] ([{aux}] (<say>|<show>)|{be}) {second:text}",
      ],
      ({ text, second, be, aux }) =>
        !(be ?? aux)?.not &&
        (text ? { kind: "text", text, ...plain(be ?? aux) } : { kind: "message", as: "alert", text: second }),
    ),
  ],
  States: [
    ...STATES.map(([words, state, isOpposite]) =>
      form(
        STATE_EXAMPLES[words] ?? `"Option" is ${words.replace(/\|.*/, "")}`,
        `{targets} {be} (${words})`,
        ({ targets, be }) => {
          // 'The "Terms" and Conditions box' aside, a list of bare words may be one name.
          const isClear =
            !targets.isEither &&
            (targets.items.length === 1 ||
              targets.items.every((target) => (target.quoted || target.kind) && !target.within && !target.near));
          return (
            isClear &&
            targets.items.map((target) => ({ kind: "state", target, state, ...plain(isOpposite ? flipped(be) : be) }))
          );
        },
      ),
    ),
    form('The "Email" field has focus', "{target} [{aux}] (has|have) [the] focus", ({ target, aux }) => ({
      kind: "state",
      target,
      state: "focused",
      ...plain(aux),
    })),
  ],
  Values: [
    form(
      'The "Notes" field is empty',
      "[<valueOf>] {target} {be} (empty|blank|cleared)",
      ({ target, be }, context) =>
        (target.quoted === true || /^(field|searchBox|editor|dropdown|cell)$/.test(target.kind ?? "")) &&
        valueCheck(target, "is", [], be, context),
    ),
    form(
      '"Norway" is selected in "Country"',
      "{text} {be} (selected|chosen) (in|for|from) {target}",
      ({ text, target, be }, context) => !holds(target) && valueCheck(target, "is", text, be, context),
    ),
    form(
      '"Total" is unchanged',
      "[<valueOf>] {target} ({be} (unchanged|the same [as before])|(has|did|does|should) not (changed|change))",
      ({ target, be }, context) => {
        const earlier = context.remembered.findLast((one) => Bun.deepEquals(one.target?.name, target.name));
        return (
          earlier !== undefined &&
          !be?.not &&
          valueCheck(target, "is", [{ variable: earlier.name }], { still: true }, context)
        );
      },
    ),
    form(
      [
        'The heading reads "Welcome"',
        '"City" has the value "Leeds"',
        "The total is $49.25",
        'The first item in the list is "Milk"',
        '"Total" is still equal to {{firstTotal}}',
      ],
      [
        `[<valueOf>] {target} (${EQUALS}|{be} (set to|the same as|filled with)|[{aux}] (say*|(has|have) [the|a] (value|text) [of])) {expected}`,
        "{target} [{aux}] (has|have) {expected} selected",
      ],
      ({ target, expected, be, aux }, context) => valueCheck(target, "is", expected, be ?? aux, context),
    ),
    form(
      'The "Bio" field contains "bees"',
      "[<valueOf>] {target} [{aux}] (contain*|include*|show*|display*) [the text|the value] {expected}",
      ({ target, expected, aux }, context) => valueCheck(target, "contains", expected, aux, context),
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
