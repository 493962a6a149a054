// Everyday goals on lists, menus, dialogs and forms. The page says which steps reach them.

import { isOneOf } from "../../../model/element-kinds";
import { oneOf } from "../../../model/readings";
import type { Step, StepOf } from "../../../model/step";
import { type Aim, CHOSEN } from "../../../model/steps/goals";
import type { Target } from "../../../model/target";
import { showValue, type Value } from "../../../model/value";
import { type Form, form } from "../form";
import { isItemNoun } from "../statements/vocabulary";
import { WITH_DATA } from "./data";
import { alongTrail, doing, doingIn } from "./deeds";

const goal = (to: Aim, name?: Value, noun?: Value): StepOf<"goal"> => ({ kind: "goal", to, name, noun });

const MENUS = {
  account: "((user|account|profile|avatar) [avatar|account|profile] [icon] (menu|dropdown [menu]|drop-down [menu]))",
  main: "((hamburger|burger|mobile|side|sidebar|navigation|nav|main) [navigation] menu|menu)",
  more: "((more|overflow|kebab|ellipsis|three-dot|three-dots|three dots) [options|actions] menu)",
};
const IN_HEADER = "((at|in) the (top right [corner]|top-right corner|header|top bar|navbar))";
const MENU_EXAMPLES = { account: "avatar", main: "hamburger", more: "three dots" };
const DIALOG = "(dialog [box|window]|dialogue|modal [dialog|window]|popup|pop-up|prompt|overlay|lightbox)";
const ASKED = `[(in|on) the [confirmation] (${DIALOG}|confirmation)|when (prompted|asked)]`;
const DEED =
  "(deletion|delete|removal|action|operation|cancellation|change|changes|edit|editing|submission|logout|sign out|choice) [action]";
const DEAL = "(order|booking|purchase|payment|reservation|appointment|transfer)";
const SEARCH =
  "(search* [{row:ownNoun}] for|look* up|(perform*|do*|run*|make*) a [quick|simple|text|keyword|new] search (for|with|on)|search* (by|with|using))";
const LIST = "[{commonNoun}|them|it]";

function search(text: Value, target?: Target): Step[] | false {
  const canType =
    !target?.kind || target.phrase !== undefined || isOneOf(target.kind, "field", "searchBox", "dropdown");
  // "In the Customers list" says what is searched, and not where to type.
  if (isOneOf(target?.kind, "list", "table")) return search(text);
  const fill: Step = { kind: "fill", target: target ?? { kind: "searchBox" }, value: text };
  return (
    canType && [...(target ? [] : [goal("searchBox")]), fill, { kind: "press", key: "Enter" }, goal("searchButton")]
  );
}

const RECORD_DEEDS = {
  delete: 'Delete the task "Buy milk"',
  remove: 'Remove "Lamp" from the cart',
  edit: 'Edit the "Ada" user',
};

const clickFor = (name: string, of: Target, whole?: Target): Step => ({
  kind: "click",
  target: { name: [name], near: { side: "for", of }, whole },
});

/** Forms that must come before the plain ones, which would read their words as a name. */
export const MENU_GOALS: Record<string, Form[]> = {
  ...WITH_DATA,
  Menus: [
    form([], "(<click>|open*|view*|select*) [the link (to|for)] {madeBefore} [again]", ({ madeBefore }) => ({
      kind: "goal",
      to: "openRecord",
      ...madeBefore,
    })),
    form([], "<click> {target} (on|in|for|of|next to|beside) {madeRecord}", ({ target, madeRecord: name }) => ({
      kind: "click",
      target: { ...target, near: { side: "for", of: { name, quoted: true } } },
    })),
    form([], "search* for {madeRecord}", ({ madeRecord }) => search(madeRecord)),
    form([], "(find*|locate*) {madeRecord} [in the (list|table)]", ({ madeRecord: name }) => ({
      kind: "scroll",
      target: { name, quoted: true },
    })),
    form("Go to Admin > Users", ["(<select>|<go>) {trail}", "<click> {trail:menuTrail}"], ({ trail }) =>
      alongTrail(trail),
    ),
    form('Open the post "Hello"', "(open*|view*) {objects}", ({ objects }) => {
      const named = objects.filter(
        ({ noun, name }) => noun && name && !/\b(page|list|site|app|url|address)$/.test(showValue(noun)),
      );
      return objects.length === 1 && named[0] && goal("openRecord", named[0].name, named[0].noun);
    }),
    ...(["account", "main", "more"] as const).map((menu) =>
      form(`Open the ${MENU_EXAMPLES[menu]} menu`, `(open*|expand*) [up] (the|my|your) ${MENUS[menu]}`, () =>
        goal("openMenu", [menu]),
      ),
    ),
    // It shows the user's own name or picture, which the line does not give.
    form([], `<click> ((your|my) (name|username|avatar)|the (user name|username|user's name)) ${IN_HEADER}`, () =>
      goal("openMenu", ["account"]),
    ),
    form(
      'Choose "Settings" from the user menu',
      `(<select>|<click>) {target} (from|in|under) the ${MENUS.account}`,
      ({ target }) => [goal("inUserMenu", target.name), { kind: "click", target }],
    ),
  ],
};

export const GOALS: Record<string, Form[]> = {
  "Searching, sorting and filtering": [
    form(
      ['Search for "lamp"', 'Search the catalogue for the product "lamp"'],
      [
        `${SEARCH} {commonNoun} [named|called|titled|:] {text} [(in|using|via|with|from) {target}]`,
        `${SEARCH} {value} [(in|using|via|with|from) {target}]`,
        "search* {text} [(in|using) {target}]",
        "use* the search [box|bar|field|function|feature] to (find|look (for|up)|search for) {value}",
      ],
      ({ text, value = text, target }) => search(value, target),
    ),
    form(
      [],
      "search* [for|with|by] {given}",
      ({ given }) => !showValue(given.value).includes("{{unique") && search(given.value),
    ),
    form([], "search* {value}", ({ value }, { loose }) => loose && !/s$|^\S+ /.test(showValue(value)) && search(value)),
    form(
      ['Sort by "Oldest"', "Sort the products by price from low to high", "Sort the table by Name in descending order"],
      [`(sort*|order*) ${LIST} by [:] {criterion}`, "(change*|set*) the sort [order|option] to {criterion}"],
      ({ criterion }) => goal("sort", criterion),
    ),
    form("Sort the list from Z to A", "sort* [the {commonNoun}|them] {criterion}", ({ criterion }) => {
      const isOrder = /^(from |in )?(\w+ ?(to|-) ?\w+$|alphabetical|ascending|descending|\w+est first$)/i.test(
        showValue(criterion),
      );
      return isOrder && goal("sort", criterion);
    }),
    form(
      ['Filter by "Paid"', 'Filter the orders by status "Paid"', "Apply the Books filter"],
      [
        `filter* ${LIST} (by|on|for) {ownNoun} [:|=|as|of|to] {text}`,
        `filter* ${LIST} (by|on|for) {ownNoun:text} [:|=] {text}`,
        `filter* ${LIST} (by|on|for) [the] {text} {ownNoun:commonNoun}`,
        `filter* ${LIST} (by|on|for) {ownNoun} (:|=) {criterion}`,
        `filter* ${LIST} [again] (by|on|for|to show [only]) [:] {criterion}`,
        "apply* {criterion} filter",
        "apply* [the] filter [:] {text}",
      ],
      ({ text, criterion, ownNoun }) => goal("filter", text ?? criterion, ownNoun),
    ),
    form("Apply the filters", "apply* [the] (filter|filters)", () => ({
      kind: "click",
      target: { name: ["Apply"], phrase: ["Apply filters"] },
    })),
  ],
  "Dialogs and forms": [
    form(
      ["Confirm the deletion", "Confirm"],
      [
        `confirm* [it] ${ASKED}`,
        "confirm* [it] on the [next|confirmation] page",
        `(confirm*|accept*) [the] (${DEED}|[{commonNoun}] ${DIALOG}|confirmation) ${ASKED}`,
        `(say*|answer*) yes [to (it|the (confirmation|question|${DIALOG}))]`,
        "confirm* (the pop up|that (i|you|we) want to (delete|remove) (it|the {commonNoun}))",
        `confirm* the {commonNoun} (deletion|removal) ${ASKED}`,
      ],
      () => goal("confirm", ["action"]),
    ),
    form(
      "Confirm the order",
      "confirm* (the|my|your) {commonNoun}",
      ({ commonNoun }) => new RegExp(`^${DEAL}$`).test(showValue(commonNoun)) && goal("confirm", commonNoun),
    ),
    form(["Cancel the deletion", "Cancel"], `cancel* [[the] (form|${DEED}|[{commonNoun}] ${DIALOG})] ${ASKED}`, () =>
      goal("cancel"),
    ),
    form(
      ['Close the "Settings" dialog', "Close the welcome popup"],
      `(close*|dismiss*) [the] [{text}|{ownNoun}] ${DIALOG}`,
      ({ text }) => [
        ...(text ? [{ kind: "presence" as const, target: { name: text, quoted: true, kind: "dialog" as const } }] : []),
        { kind: "answer", with: "dismiss" },
      ],
    ),
    ...(["accept", "reject"] as const).map((verb) =>
      form(
        verb === "accept" ? "Accept the cookies" : "Reject all cookies",
        `(${verb === "accept" ? "accept*|allow*" : "reject*|decline*"}) [the|all] (cookies|(cookie|cookies) (banner|consent|notice))`,
        () => goal("cookies", [verb]),
      ),
    ),
    form(
      ["Submit the registration form", "Submit"],
      ["submit* [it]", "submit* [the|my|your] {ownNoun} [form]", "place* (the|my|your) {ownNoun}"],
      ({ ownNoun }) => !/\b(empty|blank)\b/.test(showValue(ownNoun ?? [])) && goal("submit", ownNoun ?? ["form"]),
    ),
    form("Run the search", "(run*|perform*|execute*|start*) the (search|query)", () => goal("submit", ["search"])),
    form(
      "Submit the empty form",
      "submit* (the|an) (empty|blank) [{ownNoun}] form",
      (_, { field }) => !field && goal("submit", ["form"]),
    ),
    form(["Save the changes", "Save"], ["save* [it|changes]", "save* (the|my|your) {ownNoun}"], ({ ownNoun }) =>
      goal("save", ownNoun ?? ["changes"]),
    ),
  ],
  Records: [
    form(
      ['Add "Lamp" to the cart', "Add the first product to the basket"],
      `add* ({records}|it|the {commonNoun}|the first {row:commonNoun}) to [the|my|your] [shopping] {second:commonNoun}`,
      ({ records, commonNoun, row, second }) => {
        const name = `Add to ${showValue(second)}`;
        if (!/ (cart|basket|bag|wish ?list|favou?rites)$/.test(name)) return;
        // "The product" names nothing, but "the lamp" does.
        const noun = commonNoun ?? row;
        if (noun && !isItemNoun(showValue(noun))) return !row && clickFor(name, { name: noun });
        // A product that zibby has chosen may have that button only on its own page.
        const [chosen] = records?.filter((of) => showValue(of.name ?? []).includes(CHOSEN)) ?? [];
        if (chosen && records.length === 1) return doing(name.toLowerCase(), [{ name: chosen.name }]).flat();
        return (
          records?.map((of) => clickFor(name, of)) ?? { kind: "click", target: { name: [name], ordinal: row && 1 } }
        );
      },
    ),
    ...Object.entries(RECORD_DEEDS).map(([verb, example]) =>
      form(example, `${verb}* {records} [from (the|my|your) {store}]`, ({ records, store }) =>
        records.flatMap((of) => {
          if (store?.place) return oneOf(doingIn(store.place, verb, [{ name: of.name }])) ?? [];
          // "Delete Account" may be all of a button's name.
          const whole = of.quoted ? undefined : { name: [`${verb} `, ...(of.name ?? [])] };
          return oneOf([[clickFor(verb, of, whole)], ...doing(verb, [{ name: of.name }])]) ?? [];
        }),
      ),
    ),
    form('Mark "Buy milk" as done', "mark* {records} as (done|complete|completed)", ({ records }) =>
      records.map((target) => ({ kind: "tick", target, on: true })),
    ),
    form(
      [],
      "mark* {objects} as (done|complete|completed)",
      ({ objects: [{ ordinal } = {}] }) =>
        ordinal !== undefined && {
          kind: "tick",
          target: { kind: "checkbox", within: { kind: "row", ordinal } },
          on: true,
        },
    ),
    ...["comment", "reply"].map((noun) =>
      form([], `${noun}* [(on|to) (it|the {commonNoun})] [with|:] {text}`, ({ text }) => goal("add", text, [noun])),
    ),
    form(
      'Add a task "Buy milk"',
      [
        "(add*|create*) [{number}] {commonNoun} [named|called|titled|saying|with [the] (text|title|name)] [:] {texts} [to (it|the {store})]",
        "(post*|leave*|submit*) {commonNoun} [<saying>] {texts}",
        "add* {texts} to the [{commonNoun}] list",
      ],
      ({ texts: { items, isEither }, number = items.length, commonNoun, store }) =>
        !isEither &&
        !store?.place &&
        !store?.isCart &&
        number === items.length &&
        items.map((name) => goal("add", name, commonNoun)),
    ),
  ],
};
