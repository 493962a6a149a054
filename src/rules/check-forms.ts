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

/** A row that "is closed" has that status; only these things close by going away. */
const canOpen = ({ things }: Filled): boolean =>
  things.items.every(
    (item) =>
      "message" in item ||
      ("element" in item && /^(dialog|popup|menu|calendar|tooltip)$/.test(item.element.kind ?? "")),
  );

function showing({ things, excluded }: Filled, modifiers: Showing = {}, scope?: Target): Step[] | undefined {
  const [wanted, unwanted] = [
    stepsShowing(things, modifiers, scope),
    excluded ? !modifiers.not && stepsShowing(excluded, flipped(modifiers), scope) : [],
  ];
  return wanted && unwanted ? [...wanted, ...unwanted] : undefined;
}

function valueCheck(
  target: Target,
  how: StepOf<"value">["how"],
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
    !/^(item|card|section|icon|list)$/.test(target.kind ?? "");
  return (
    isClear &&
    !modifiers.not &&
    !/^(column|toast|text|option)$/.test(target.kind ?? "") && { kind: "count", target, ...quantity }
  );
}

const BUT_NOT = "[[,] (but|and) not {excluded:things}]";
const WHERE = "[<onPage>|{place}]";
const FILE = "([a|the] [file|download] [named|called] {file} [file]|(a|the) file)";
const [FIRST, SECOND] = ["{text}", "{second:text}"].map((slot) => `[the] ${slot} [row|card|item]`);
const EQUALS = "({be} [equal to|exactly]|[{aux}] (equal*|read*))";
const CONTAINS = "[{aux}] (contain*|include*|has|have)";

export const CHECK_FORMS: Record<string, Form[]> = {
  "Address and title": [
    form(
      ['Verify the URL is "/cart"', "The user is redirected to /login"],
      [
        `<url> (${EQUALS}|{be} changed to|[{aux}] change* to) {urlPart}`,
        "{be} [back] ((redirected|taken|sent|navigated|returned) [back] to|on|at) [the] [url|page] {address} [page]",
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
        `${FILE} [{be}] downloaded [successfully]`,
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
      "[a|the] (new <window>|popup window) ([{aux}] open*|{be} (opened|open)) [(with|at) [the] [url] {address}]",
      ({ be, aux, address }) =>
        !(address && (be ?? aux)?.not) && [
          { kind: "newTab", ...plain(be ?? aux) },
          ...(address ? [{ kind: "url" as const, how: "is" as const, value: address }] : []),
        ],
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
      "The number of rows in the table is 5",
      "[the] (number|count) of {counted} ({be} [equal to]|[{aux}] equal*) {quantity}",
      (slots) => counting(slots, slots.be ?? slots.aux),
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
      [
        `${FIRST} ({be} [<shown>]|[{aux}] (<appear>|come*)) (before|above) ${SECOND} ${WHERE}`,
        `[{aux}] see* {text} (before|above) {second:text} ${WHERE}`,
      ],
      ({ text, second, be, aux, place }) =>
        !(be ?? aux)?.not && { kind: "order", texts: [text, second], scope: place, ...plain(be ?? aux) },
    ),
    form(
      '"Pears" is listed after "Apples"',
      `${FIRST} ({be} [<shown>]|[{aux}] (<appear>|come*)) (after|below) ${SECOND} ${WHERE}`,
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
      [`{things} ([{be}] <shown>|[{aux}] <appear>) ${WHERE} ${BUT_NOT}`, "{things} {be} ({place}|<onPage>)"],
      (slots) => showing(slots, slots.be ?? slots.aux, slots.place),
    ),
    form(
      'The "Settings" dialog opens',
      "{things} ({be} (open|opened)|[{aux}] open*)",
      (slots) => canOpen(slots) && showing(slots, slots.be ?? slots.aux),
    ),
    form(
      "The dialog is closed",
      "{things} ({be} (closed|dismissed)|[{aux}] close*|has closed)",
      (slots) => canOpen(slots) && showing(slots, { ...flipped(slots.be ?? slots.aux), fades: true }),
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
      (slots) => !(slots.be ?? slots.aux)?.not && showing(slots, { not: true, fades: true }, slots.place),
    ),
    form(
      ['The page shows "Lamp" and "$20", but not "Sold out"', 'I should see "Welcome"', 'There is a "Help" link'],
      [
        `<page> [{aux}] (<show>|<say>) {things} ${BUT_NOT}`,
        `([{aux}] see*|{be} (shown|asked|told)) {things} ${WHERE} ${BUT_NOT}`,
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
    form(
      [
        'Verify the "Save" button is enabled',
        '"Back" and "Next" should be disabled',
        '"Remember me" is checked',
        "The Billing tab is selected",
        'The "Code" field is read-only',
        '"Details" is expanded',
      ],
      "{targets} {be} [marked as] {state} [by default]",
      ({ targets, be, state: { state, isOpposite } }) => {
        // Bare words joined by "and" may be one name.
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
      "[<valueOf>] {targets} {be} (empty|blank|cleared)",
      ({ targets: { items, isEither }, be }) => {
        const isField = (target: Target): boolean =>
          target.quoted === true || /^(field|searchBox|editor|dropdown|cell|column)$/.test(target.kind ?? "");
        return (
          !isEither &&
          items.every(isField) &&
          items.map((target) => ({ kind: "value", target, how: "is", value: [], ...plain(be) }))
        );
      },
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
        `[<valueOf>] {target} [value] (${EQUALS}|{be} (set to|the same as|filled with)|[{aux}] (say*|(has|have) [the|a] (value|text) [of])) {expected} [{place}]`,
        "{target} [{aux}] (has|have) {expected} selected",
      ],
      ({ target, expected, be, aux, place }, context) =>
        valueCheck(inside(target, place), "is", expected, be ?? aux, context),
    ),
    form(
      '"Total" is different from {{firstTotal}}',
      "[<valueOf>] {target} [value] {be} different (from|to|than) {expected}",
      ({ target, expected, be }, context) => valueCheck(target, "is", expected, flipped(be), context),
    ),
    form(
      'I should see "Bob" in the "To" field',
      "[{aux}] see* {text} in {target}",
      ({ text, target, aux }, context) => target.kind === "field" && valueCheck(target, "contains", text, aux, context),
    ),
    form(
      'The "Email" field shows the error "Required"',
      [
        "{target} [{aux}] (show*|display*|has|have) [the|an|a] [validation] (error|warning) [message] {text}",
        "[the] [<message>] {text} ({be} <shown>|[{aux}] <appear>) (next to|beside|for) {target}",
      ],
      ({ target, text, aux, be }) =>
        target.kind === "field" &&
        target.name !== undefined && {
          kind: "text",
          text,
          scope: { ...target, kind: "section", phrase: undefined },
          ...plain(be ?? aux),
        },
    ),
    form(
      'The Country dropdown has the option "Chad"',
      [
        "{target} [{aux}] (<show>|offer*) [the|an] (option|options) {texts}",
        "{target} [{aux}] (<show>|offer*) [the|an|a] {texts} (option|options)",
        "{target} [{aux}] offer* {texts}",
      ],
      ({ target, texts, aux }) =>
        (aux?.not || !texts.isEither) &&
        texts.items.map((value) => ({ kind: "value", target, how: "offers", value, ...plain(aux) })),
    ),
    form(
      'The "Bio" field contains "bees"',
      "[<valueOf>] {target} [{aux}] (contain*|include*) [the text|the value] {expected}",
      ({ target, expected, aux }, context) =>
        valueCheck(target, target.kind === "dropdown" && aux?.not ? "offers" : "contains", expected, aux, context),
    ),
    form(
      'The "Unread" badge shows 3',
      "[<valueOf>] {target} [{aux}] (show*|display*) [the text|the value] {expected}",
      ({ target, expected, aux }, context) => valueCheck(target, "shows", expected, aux, context),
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
