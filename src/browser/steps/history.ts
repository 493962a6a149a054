import type { Response } from "playwright-core";
import type { Finding, Heal } from "../../model/performed";
import type { Step } from "../../model/step";
import type { Unmet } from "../../model/unmet";
import type { Value } from "../../model/value";
import type { Journal } from "../portable/keep-journal";
import { Unfilled } from "./unfilled";

/** What the steps of one test know of each other. */
export class History {
  lastAction = { step: "", at: 0, typed: false };
  /** The last action was a choice, and no action has waited for its effect yet. */
  hasChosen = false;
  /** An agent has had the page since the last action, so a check may come too late for a short-lived text. */
  isLate = false;
  /** Each text that was seen after an action, as "action → text". */
  readonly witnessed = new Set<string>();
  /** Texts that were found present, or absent, since the last action. */
  readonly checked = new Map<string, boolean>();
  /** The page's text before the last action, where a check may need it. Opening an address brings no message. */
  textBefore?: string;
  /** Kept only where a check needs it. */
  journal?: Journal;
  /** The controls that actions found under a new name, by their old one. `heal` is set where that is new in this run. */
  readonly healed = new Map<string, { name: Value; finding: Finding; heal?: Heal }>();
  /** The names and values that actions have used. */
  readonly mentioned = new Set<string>();
  /** The checks that have held since the last action, each with what keeps it from being made again. */
  readonly held = new Map<Step, () => void>();
  /** How the app's answer went against the steps before it, until a line has ended with that. */
  undone?: Unmet;
  /** The kinds of row, item or card that the test has found. */
  readonly foundKinds = new Set<string>();
  /** The last error page on which something was found, and the last whose status a check named. */
  expectedPage?: Response;
  statedPage?: Response;
  /** What checks have found since at the address of that page, while it answered well. */
  readonly foundInstead = new Set<string>();
  readonly unfilled = new Unfilled();
}
