// One event as statements.

import type { Config } from "../../base/project/config";
import { type Binding, callOf } from "../../model/binding";
import { Code, indent, literal, member, string } from "../../model/code";
import { KINDS } from "../../model/element-kinds";
import type { Event } from "../../model/event";
import type { Argument, Call, Performed } from "../../model/performed";
import { isCheck, traitsOf } from "../../model/step";
import type { Target } from "../../model/target";
import type { Value } from "../../model/value";
import { printInContent } from "../steps/checks/error-pages";
import { printNotLeftOver } from "../steps/checks/left-over";
import { printWouldBeFound } from "../steps/checks/none-found";
import { printInSight } from "../steps/checks/sight";
import type { Printer } from "../steps/definition";
import { definitionOf } from "../steps/definitions";
import { quietTime } from "../steps/waiting";

/** What the statements of all events share. */
export type PrintContext = {
  timeouts: Config["timeouts"];
  text(value: Value): string;
  beforeAction: Printer["beforeAction"];
  readEarlier: Printer["readEarlier"];
  /** Whether the last action was typing, after which pages need longer to settle. */
  hasTyped: boolean;
  /** Whether an action other than opening a page came before, so that a message could be left over. */
  mayHaveOldMessages: boolean;
  /** Whether a check to come says that the state which this one finds has ended. */
  isPassing: boolean;
};

type Printed = Pick<Event, "step" | "status" | "duration">;

/** Playwright's own timeout for an assertion. */
const USUAL_TIMEOUT = 5_000;

function guessesAt({ kind, name, css, partial }: Target, root: string, text: PrintContext["text"]): string[] {
  if (css) return [`${root}.locator(${string(css)})`];
  const pattern = name && `textPattern(${text(name)}, "${partial ? "part" : "all"}", "i")`;
  const { roles = ["button", "link"], holds, marks = [], css: selector } = KINDS[kind ?? "text"];
  if (!holds && !marks.length) {
    const byRole = roles.map((role) => `${root}.getByRole("${role}"${pattern ? `, { name: ${pattern} }` : ""})`);
    return pattern && (!kind || kind === "text") ? [...byRole, `${root}.getByText(${pattern})`] : byRole;
  }
  const all = `${root}.locator(${string([selector, ...(kind === "row" ? ["li"] : []), ...marks.map((mark) => `[class~=${mark} i]`)].join(", "))})`;
  return [pattern ? `${all}.filter({ has: page.getByText(${pattern}) })` : all];
}

function printerFor({ step, duration }: Printed, performed: Performed, shared: PrintContext): Printer {
  const { text, timeouts } = shared;
  const medium = {
    text: (value: Value) => new Code(text(value)),
    byText: (value: Value) => new Code(`page.getByText(${text(value)}, { exact: true })`),
  };
  const locator = (binding: Binding): string =>
    binding.reduce((subject, link) => {
      const [method, ...args] = callOf(link, medium);
      return `${subject}.${method}(${args.map((argument) => literal(argument)).join(", ")})`;
    }, "page");
  const argument = (one: Argument): string => {
    if (!("labels" in one)) return "value" in one ? text(one.value) : literal(one.json);
    const labels = one.labels.map((label) => ({ label: new Code(text(label)) }));
    return literal(labels.length === 1 ? labels[0] : labels);
  };
  const call = ({ on, method, args, helper }: Call): string => {
    const subject = Array.isArray(on) ? locator(on) : on === "page" ? on : `page.${on}`;
    const mayClose = method === "click" && performed.tab > 0 ? ".catch(unlessClosedByClick)" : "";
    if (!helper) return `await ${subject}.${method}(${args.map(argument).join(", ")})${mayClose};`;
    const helped = `await ${method}(${[subject, ...args.map(argument)].join(", ")})`;
    return helper === "held" ? `expect(${helped}).toBe(true);` : `${helped};`;
  };
  const anyOf = (target: Target): string =>
    guessesAt(target, target.within ? anyOf(target.within) : "page", text).reduce((all, one) => `${all}.or(${one})`);
  const patient = "patient" in step && step.patient;
  const timeout =
    patient === true
      ? timeouts.wait
      : patient || (duration > timeouts.step * 0.75 ? timeouts.navigation : timeouts.step);
  return {
    timeouts,
    text,
    locator,
    guess: (target, scope) => guessesAt(target, scope ? locator(scope) : "page.frameLocator()", text),
    anyOf,
    calls: () => performed.calls.map(call),
    timeout: () => (timeout === USUAL_TIMEOUT ? "" : `, { timeout: ${timeout} }`),
    settled(options) {
      const quiet = quietTime(timeouts, shared.hasTyped || options?.isSlow === true);
      return [
        ...(performed.awaitedRelease ? [`await activity.released(page, ${quiet});`] : []),
        `await ${performed.needsWorkingPage ? "guard.beforeAbsence" : "activity.settled"}(page, ${quiet});`,
      ];
    },
    parts: (parts) => printParts(parts, shared),
    remembered: (name) => member("values", name),
    beforeAction: shared.beforeAction,
    readEarlier: shared.readEarlier,
  };
}

function printParts(parts: Parameters<Printer["parts"]>[0], shared: PrintContext): string[] {
  const blocks: { before?: Map<string, string>; statements: string[] }[] = [];
  for (const { step, performed } of parts) {
    const { before } = blocks.findLast((block) => block.before) ?? {};
    const beforeAction: Printer["beforeAction"] = (key, statement) => before?.set(key, statement(before.get(key)));
    const statements = printEvent({ step, status: "passed", duration: 0 }, performed, { ...shared, beforeAction });
    blocks.push({ statements, before: performed.acted ? new Map() : undefined });
  }
  return blocks.flatMap(({ before, statements }) => [
    ...(before ? ["await guard.beforeAction(page);", ...before.values()] : []),
    ...statements,
  ]);
}

export function printEvent(event: Printed, performed: Performed, shared: PrintContext): string[] {
  const { step } = event;
  const printer = printerFor(event, performed, shared);
  // A step that was given up half-way has still changed the page.
  if (event.status !== "passed") return printer.calls();
  // An optional step's element may not come.
  const places = (traitsOf(step).isOptional ? [] : (performed.places ?? [])).map(
    ({ of, place }) => `await assertPlace(${printer.locator(of)}, ${literal(place)}, ${shared.timeouts.step});`,
  );
  const lines = [...places, ...(definitionOf(step).print?.(step, performed, printer) ?? printer.calls())];
  if (!isCheck(step)) return performed.awaitedRedraw ? [...printer.settled(), ...lines] : lines;
  const { status, outlasts } = performed;
  const options = {
    ...(status && { status }),
    ...(shared.isPassing && { isPassing: true }),
    ...(outlasts && { outlasts }),
  };
  return [
    "await guard.check(page, async () => {",
    ...indent([
      ...(shared.mayHaveOldMessages ? printNotLeftOver(step, performed, printer) : []),
      ...lines,
      ...printInSight(performed, printer),
      ...printWouldBeFound(step, performed, printer),
      ...printInContent(step, performed, printer),
    ]),
    `}${Object.keys(options).length > 0 ? `, ${literal(options)}` : ""});`,
  ];
}
