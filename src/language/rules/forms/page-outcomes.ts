// What has become of the page or the form: it stayed, loaded, opened, closed or was cleared.

import type { Step } from "../../../model/step";
import type { OutcomeSort } from "../../../model/steps/outcomes";
import type { Target } from "../../../model/target";
import { showValue } from "../../../model/value";
import { type Form, form } from "../form";
import { ABLE, about, outcome, UNABLE, WELL } from "./outcomes";
import { groupOf, modifiersOf, plain } from "./shared";

const PAGE = "(<page>|[the] [web|target|requested] (page|webpage)|the browser)";
const SAME = "[the] (same|current) (page|screen|form|url)";
const FIELDS = "([the] form [fields]|[all] [the] [form|input] (fields|inputs))";
const ENTERED =
  "([all] [the] [previously] (entered|typed) (data|values|text|information|details)|[the] form data|[the] (data|values) entered)";
const LIST = "the (list|listing|overview|table) [page|view|screen]";

const ARRIVES =
  "({be} [back] (on|at)|[{be}] (taken|redirected|returned|sent|brought|navigated|directed) [back] to|[{aux}] (land*|end* up) on|{be} landed on)";
const MISSING = "[a|an|the] (404 [not found] [error]|[page] not found [error]) page";
const PREFILLED = "(prefilled|pre-filled|filled in|populated|pre-populated)";
const CURRENT = "[the|its] (current|existing|saved) (values|data|details)";

const saying =
  (is: OutcomeSort, noun: string, verb: string): Form["steps"] =>
  (slots, context) =>
    outcome(about(noun), { verb, is }, groupOf(slots), context);

/** A form that no element is named for may still be told by its heading, its labels and its buttons. */
export function withFormsOpened(steps: Step[]): Step[] | undefined {
  const asOpened = (step: Step): Step => {
    const { kind, name, quoted, within } = step.kind === "presence" && !step.not ? step.target : ({} as Target);
    const isDescribed = /^(form|dialog|popup)$/.test(kind ?? "") && name && !quoted && !within;
    if (!isDescribed) return step;
    const words = showValue(name);
    return /^confirm(ation)?$/i.test(words) && kind !== "form"
      ? { kind: "outcome", is: "asked", noun: "user", verb: "asked to confirm" }
      : { kind: "outcome", is: "opened", noun: `${words} ${kind}`, verb: "open" };
  };
  const other = steps.map(asOpened);
  return other.some((step, at) => step !== steps[at]) ? other : undefined;
}

export const PAGE_OUTCOMES: Record<string, Form[]> = {
  "What has become of the page": [
    form(
      "The user stays on the same page",
      [
        `({be}|still) [kept] (on|at|in) ${SAME}`,
        `[${PAGE}] [{aux}] (stay*|remain*) (on|at|in) (${SAME}|the page)`,
        `(${PAGE}|<url>) ({be} (unchanged|the same)|(stay*|remain*) (open|displayed))`,
        "<page> is not left",
        "no (redirect|redirection|navigation) [occurs|happens|takes place]",
        "there is no (redirect|redirection)",
      ],
      saying("stayed", "page", "the same"),
    ),
    form([], `${PAGE} (stays|remains) (on|at) {address}`, ({ address }) => ({
      kind: "url",
      how: "is",
      value: address,
      still: true,
    })),
    form([], "({be} (landed|land|remain|remains|stay|stays)) (on|at|in) {pageName}", ({ pageName: name, be }) => ({
      kind: "page",
      name,
      ...plain(be),
    })),
    form(
      "The user is not redirected",
      [
        `[${PAGE}] {be} (redirected|navigated away) [anywhere|to (another|a different|a new|any other) page]`,
        `[${PAGE}] [{aux}] (redirect*|navigate* away|leave* the page)`,
        "<url> {aux} change",
      ],
      (slots, context) => {
        const { not, ...rest } = groupOf(slots) ?? {};
        return outcome(about("page"), { verb: "the same", is: "stayed", isOpposite: !not }, rest, context);
      },
    ),
    form(
      [],
      `(${UNABLE} (proceed|continue)|(is|are|should be) (prevented|blocked) from (proceeding|continuing)) [further|to the next (step|page)]`,
      (_, context) => {
        const [refused, stayed] = [saying("refused", "form", "refused"), saying("stayed", "page", "the same")].map(
          (steps) => steps(_, context),
        );
        return context.isResult && refused && stayed && [stayed, refused].flat();
      },
    ),
    form("Nothing happens", "nothing ([should] happen*|changes|is changed)", saying("idle", "page", "unchanged")),
    form(
      "The page loads successfully",
      [
        `${PAGE} ([{be}] [fully|successfully] (loaded|opened|open|launched)|[{perfect}] [successfully] (load*|loaded|open* [up]|launch*|render*)) [fully|completely] ${WELL}`,
        `${PAGE} [{be}] (displayed|shown) [successfully]`,
      ],
      saying("loaded", "page", "loaded"),
    ),
    form(
      "The user is taken back to the list",
      [`[{be}] (taken|redirected|returned|sent|brought|navigated) [back] to ${LIST}`, `[{be}] back (on|at|in) ${LIST}`],
      saying("returned", "list", "shown again"),
    ),
    form(
      "The Orders page loads without errors",
      `{pageName} ({be} [fully] (loaded|opened)|[{aux}] (load*|open*)) [fully] ${WELL}`,
      (slots, context) => {
        const loaded = saying("loaded", "page", "loaded")(slots, context);
        return loaded && [{ kind: "page", name: slots.pageName }, ...[loaded].flat()];
      },
    ),
    form(
      [],
      [`${ARRIVES} the (page|details|details page) (of|for) {words}`, `${ARRIVES} the {words} (step|stage)`],
      (slots) =>
        !/\b(the|new|newly|an?|same|next|previous)\b/i.test(slots.words) && {
          kind: "page",
          name: [slots.words],
          ...modifiersOf(slots),
        },
    ),
    form(
      "The user is taken to the page of the new project",
      [
        `${ARRIVES} [the [details|detail] (page|view|screen) (of|for)] {doneTo} [[details|detail] page]`,
        "the [details|detail] (page|view|screen) (of|for) {doneTo} ({be} (<shown>|open|opened)|[{aux}] (open*|appear*|load*))",
      ],
      (slots, context) =>
        slots.doneTo.was === "made" &&
        outcome(slots.doneTo, { verb: "shown on its own page", is: "viewed" }, groupOf(slots), context),
    ),
    form([], "<page> [{aux}] (go*|return*) back to {pageName}", ({ pageName: name, aux }) => ({
      kind: "page",
      name,
      ...plain(aux),
    })),
    form(
      [],
      "{formName} {be} (redisplayed|re-displayed|re-rendered)",
      ({ formName, be }, context) =>
        !be.not && outcome(about(formName), { verb: "closed", is: "closed", isOpposite: true }, {}, context),
    ),
    form([], `${ARRIVES} the previous (page|screen)`, saying("back", "previous page", "shown")),
    form(
      "A 404 page is shown",
      [`${MISSING} ({be} <shown>|[{aux}] <appear>)`, `([{aux}] (see*|get*)|${ARRIVES}) ${MISSING}`],
      saying("missing", "page", "not found"),
    ),
    form(
      [],
      `(${UNABLE} (access|view|open|see|reach)|{be} denied access to) (<page>|it|{pageName})`,
      ({ pageName: name, be }, context) => {
        const denied = context.isResult && outcome(about("access"), { verb: "denied", is: "denied" }, be, context);
        return denied && [...denied, ...(name ? [{ kind: "page" as const, name, not: true }] : [])];
      },
    ),
    form(
      [],
      `${ABLE} (access|reach) {pageName}`,
      ({ pageName: name }, { isResult }) => isResult && { kind: "page", name },
    ),
    form(
      "The edit form opens with the current values",
      `{formName} ({be} (open|opened|<shown>)|[{aux}] (open*|appear*)) [,] (${PREFILLED} [with ${CURRENT}]|with ${CURRENT} [${PREFILLED}])`,
      (slots, context) => {
        const [opened, filled] = [
          saying("opened", slots.formName, "open"),
          saying("prefilled", "form", "filled in"),
        ].map((steps) => steps(slots, context));
        return opened && filled && [opened, filled].flat();
      },
    ),
    form(
      "Access is denied",
      ["[the] (access|permission) {be} (denied|refused|forbidden|blocked|restricted)", "{be} (denied|refused) access"],
      saying("denied", "access", "denied"),
    ),
    form(
      "The user is asked to confirm",
      [
        "{be} (asked|prompted) (to confirm [it|the (deletion|removal|action)]|for [a] confirmation)",
        "<page> [{aux}] (ask*|prompt*) (for [a] confirmation|[the user|me] to confirm)",
        "[a] confirmation {be} (requested|required|asked [for])",
        "[a] confirmation [dialog|prompt] {be} <shown> before (deleting|the deletion|deletion)",
      ],
      saying("asked", "user", "asked to confirm"),
    ),
    form(
      "The form to edit the user opens",
      [
        "{formName} ([{be}] [successfully] (open|opened|loaded|<shown>)|[{aux}] (open* [up]|load*|<appear>)) [successfully]",
        "([{aux}] (see*|get*)|{be} (shown|on|(taken|redirected|navigated) to)|(<page>|it) [{aux}] (show*|display*|open*)) {formName}",
      ],
      (slots, context) => {
        const { not, still, fades } = groupOf(slots) ?? {};
        if (!not && !still) return saying("opened", slots.formName, "open")(slots, context);
        return (
          (fades || !not) && outcome(about(slots.formName), { verb: "closed", is: "closed" }, { not: !not }, context)
        );
      },
    ),
    form(
      ["The form closes", "The dialog closes without saving"],
      "{formName} ([{be}] (closed|dismissed|hidden|gone)|[{aux}] (close*|<disappear>)) [successfully|automatically] [without {doing:unsaving}]",
      (slots, context) => {
        const closed = outcome(about(slots.formName), { verb: "closed", is: "closed" }, groupOf(slots), context);
        const unsaved = slots.doing ? outcome(about("data"), { verb: slots.doing, isOpposite: true }, {}, context) : [];
        return closed && unsaved && [...closed, ...unsaved];
      },
    ),
    form(
      "The form is cleared",
      `${FIELDS} ({be} (cleared|reset|emptied)|[{aux}] (clear*|reset*))`,
      saying("cleared", "form", "cleared"),
    ),
    form(
      "The entered data is kept",
      [
        `${ENTERED} ({be} (kept|preserved|retained)|[{aux}] (remain*|stay*)) [in ${FIELDS}]`,
        `${ENTERED} (is|are|should) not [be] (lost|cleared)`,
        `${FIELDS} [{aux}] (keep*|retain*|preserve*) ${ENTERED}`,
      ],
      saying("held", "entered data", "kept"),
    ),
  ],
};
