// Pages by their names: going to one, starting on one, and checking which is shown.

import { describeStep, enters, type Step } from "../../../model/step";
import { showValue, type Value } from "../../../model/value";
import type { Context } from "../context";
import { cued, type Form, form } from "../form";
import type { Showing } from "../slots/things";
import { plain } from "./shared";
import { stepsShowing } from "./shown-things";

const APP = "(app|application|site|website|web site|web (app|application)|portal|system)";
const GO = "((go*|navigate*|browse*|head*|move*|proceed*|continue*|switch*|return*|get*) [back|over|directly] to)";
const OPEN = "(open* [up]|visit*|load*|access*|launch*|view*)";
const START = "(start*|begin*) (at|on|from)";
const STATE = "(am|is|are) [already|currently] (on|at|in|viewing)";
const THERE = `(the ${APP} [url]|the (homepage|home page|base url))`;
const BY_MENU =
  "[(from|via|using|through|in) [the] [main|top|side|left] (menu|navigation [bar|menu]|navbar|sidebar|header)]";
const EVERYDAY = /^(shopping )?(cart|basket)$|^(checkout|settings|wishlist|profile|my \w+)$|^\p{Lu}/u;

const start: Step = { kind: "open", address: [] };
const goTo = (name: Value): Step => ({ kind: "goal", to: "goTo", name });

export const GOING_TO_PAGES: Record<string, Form[]> = {
  "Pages by name": [
    form("Open the app", `(${GO}|${OPEN}|${START}) ${THERE} [in (the|a) browser]`, () => start),
    form("Launch the browser", "(launch*|open*|start*) [the|a|any] [web|chrome|firefox] browser", () => ({
      kind: "goal",
      to: "browser",
    })),
    form(
      "Given the application is running",
      [
        `${STATE} ${THERE}`,
        `(${GO}|${OPEN}|${STATE}) the {ownNoun} ${APP}`,
        `[the] [{ownNoun}] ${APP} (is|should be|must be) (running|up [and running]|available|accessible|open|loaded|launched) [and (accessible|available|reachable)]`,
      ],
      (_, { isSetUp }) => isSetUp && start,
    ),
    form(
      "Go to the sign-in page (/login)",
      [`(${GO}|${OPEN}|${START}) {glossedAddress}`, `${STATE} {address:glossedAddress}`],
      ({ glossedAddress, address }, { isSetUp }) =>
        (glossedAddress || isSetUp) && { kind: "open", address: glossedAddress ?? address },
    ),
    form(
      "Given I am on the login page",
      [`(${STATE}|${START}) {pageName}`, "{pageName} is [already] (open|opened|loaded)"],
      ({ pageName: name }, { isSetUp }) =>
        isSetUp &&
        (showValue(name) === "home"
          ? start
          : [
              { kind: "goal", to: "beOn", name },
              { kind: "page", name },
            ]),
    ),
    form("Go to the next page", `${GO} [the] next page [of {ownNoun}]`, () => ({
      kind: "click",
      target: { name: ["next"] },
    })),
    form(
      ["Navigate to the Settings page", "Proceed to checkout"],
      [
        `(${GO}|${OPEN}) {pageName} ${BY_MENU}`,
        `${GO} {second:destination} ${BY_MENU}`,
        `${OPEN} {destination} ${BY_MENU}`,
      ],
      ({ second, pageName, destination }) =>
        // What is merely "opened" may be a file, a record or a menu.
        (!destination || EVERYDAY.test(showValue(destination))) &&
        [second, pageName, destination].filter((name) => name !== undefined).map(goTo),
    ),
  ],
};

const HOW = "[successfully|automatically|immediately]";
const TAKEN = "(redirected|taken|sent|navigated|returned|directed|brought|forwarded|routed|moved)";
const AGAIN = "[successfully|again]";

/** The test has only opened pages, or has just signed out. */
function isStranger({ done = [], isSetUp }: Context): boolean {
  const last = done.at(-1);
  if (!last) return isSetUp !== undefined;
  return /\b(log|sign)[ -]?(out|off)\b/i.test(describeStep(last)) || (done.length === 1 && enters(last, "address"));
}

function pageCheck(name: Value, modifiers: Showing | undefined, context: Context): Step {
  const isFront = showValue(name) === "home" && !modifiers?.not && isStranger(context);
  return { kind: "page", name, ...plain(modifiers), ...(isFront && { isFront }) };
}

export const NAMED_PAGE_CHECKS: Record<string, Form[]> = {
  "The page by name": cued(/page|screen|view|dashboard| to /, [
    form(
      ["I should be on the dashboard", "The user is redirected to the Orders page", "The user stays on the login page"],
      [
        `{be} ${HOW} [back|kept] (on|at|in) {pageName}`,
        `[{be}] ${HOW} ${TAKEN} [back] (to|into) {pageName:destination} ${AGAIN}`,
        `[{aux}] ${HOW} (land*|landed|arrive*|end* up) [back] (on|at|in) {pageName} ${AGAIN}`,
        `[<page>|it] [{aux}] ${HOW} (redirect*|navigate*) [back] to {pageName:destination}`,
        `[a] (redirect|redirection|navigation) to {pageName:destination} [occurs|happens]`,
      ],
      ({ pageName, be, aux }, context) => pageCheck(pageName, be ?? aux, context),
    ),
    form(
      "The user is redirected to the dashboard (/home)",
      `[{be}] ${HOW} (${TAKEN} [back] to|on) {glossedAddress}`,
      ({ glossedAddress, be }) => ({
        kind: "url",
        how: "is",
        value: glossedAddress,
        ...plain(be),
      }),
    ),
    form(
      ['The "Checkout" page is displayed', 'The search results page opens with "Lamp"'],
      [
        `{pageName} ([{be}] ${HOW} (shown|displayed|visible|open|opened|loaded|presented)|[{aux}] ${HOW} (appear*|reappear*|display*|open* [up]|load*|show* up)) ${AGAIN} [[,] (with|showing) {things}]`,
        `([{aux}] (see*|reach*)|{be} shown|(<page>|it) [{aux}] (show*|display*|open* [up]|load*)) {pageName}`,
      ],
      ({ pageName, things, be, aux }, context) => {
        const rest = things ? !(be ?? aux)?.not && stepsShowing(things, {}) : [];
        return rest && [pageCheck(pageName, be ?? aux, context), ...rest];
      },
    ),
  ]),
};
