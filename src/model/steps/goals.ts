// Everyday goals, and the checks of where they lead. A goal is never performed or recorded: the steps that reach it are.

import { z } from "zod";
import { describeOrdinal } from "../ordinal";
import { quoteValue, Value } from "../value";
import { action, check } from "./kind";

/** These only clear the way for the steps around them, and most pages need none. */
const PREPARATIONS = {
  browser: "have a browser open",
  signInForm: "go to the sign-in form, if it is not shown",
  password: "go on to the password, if it is not shown",
  searchBox: "open the search box, if it is not shown",
  searchButton: "click the search button, if Enter does not send the search",
  inUserMenu: "open the user's menu, if $ is not shown",
  signedOut: "sign out, if signed in",
  beOn: "go to the $ page, if another is shown",
  at: "make sure that this is the $ page, if another seems to be shown",
  holder: "go to where it is kept, if it is not shown: $",
  look: "look at the page",
  entries: "go on to the fields",
  confirmed: "confirm, if the app asks",
  saved: "save $, if the browser only shows it",
};

/** `$` is the goal's name, and `#` its deed. */
const AIMS = {
  ...PREPARATIONS,
  goTo: "go to the $ page",
  signOut: "sign out",
  sort: "sort by $",
  filter: "filter by $",
  openMenu: "open the $ menu",
  confirm: "confirm the $",
  cancel: "cancel",
  submit: "submit the $",
  save: "save the $",
  add: "add $",
  enterNew: "enter the new $",
  newForm: "start a new $",
  name: "name it $",
  rename: "rename $",
  send: "send the form",
  do: "# $",
  press: "use the control $",
  openRecord: "open $",
  via: "go by way of $",
  cookies: "$ cookies",
  kept: "leave $ chosen",
  choose: "choose any $",
  fillIn: "fill in the rest of the form",
};
export type Aim = keyof typeof AIMS;

/** How the name of each remembered choice begins. */
export const CHOSEN = "chosen product";

export const goal = action("goal", {
  shape: {
    to: z.enum(Object.keys(AIMS) as Aim[]),
    name: Value.optional(),
    /** What the line calls the name: "category" for "Books". */
    noun: Value.optional(),
    /** The verb of a deed that the app has a control for: "archive". */
    deed: z.string().optional(),
    /** The place of a record that has no name: from 1, and -1 for the last. */
    ordinal: z.number().int().optional(),
    /** The name under which a choice is remembered. */
    as: z.string().optional(),
    /** What is not to be chosen, or filled in. */
    except: z.array(Value).optional(),
  },
  describe: ({ to, name, noun, deed = "", ordinal }) =>
    AIMS[to]
      .replace("#", deed)
      .replace("$", ordinal ? `the ${describeOrdinal(ordinal)} $$` : "$$")
      .replace("$", () => [noun, name].flatMap((words) => (words ? quoteValue(words) : [])).join(" "))
      .trim(),
  needsPage: ({ to }) => !(to in PREPARATIONS),
  remembers: ({ as }) => as,
});

export const GOAL_CHECKS = [
  check("page", {
    shape: {
      name: Value,
      /** The home page as a stranger sees it, which may well ask them to sign in. */
      isFront: z.boolean().optional(),
    },
    describe: ({ name, not }) => `the ${quoteValue(name)} page is ${not ? "not " : ""}shown`,
    reads: "title",
    needsPage: () => true,
    asked: { that: [] },
  }),
  check("signedIn", {
    shape: {},
    describe: ({ not }) => `the user is signed ${not ? "out" : "in"}`,
    reads: "property",
    denies: () => false,
    needsJournal: true,
    needsPage: () => true,
    asked: { that: [] },
  }),
];
