// Walks a test's lines: each goes to the resolvers, and then to the judge.

import { dirname, resolve } from "node:path";
import { explain } from "../base/errors";
import type { BaselinePlace } from "../browser/baselines/compare";
import { afterLine } from "../browser/steps/answering";
import { BoxTracker } from "../browser/steps/box-tracker";
import { isAfterRequest, isOffPage } from "../browser/steps/network-values";
import { perform } from "../browser/steps/perform";
import type { StepContext } from "../browser/steps/step-driver";
import { labelOf, type Person, peopleOf } from "../language/rules/people";
import type { Approval } from "../model/approval";
import type { By, Event, Verdict } from "../model/event";
import type { Performed } from "../model/performed";
import type { Failure, LineResult } from "../model/results";
import { changesPage, describeStep, enteredBy, enters, isCheck, type Step, traitsOf } from "../model/step";
import { INLINE, isCleanUpLine, type Line, type Test } from "../model/test";
import { type Problem, Unmet } from "../model/unmet";
import type { Value } from "../model/value";
import { FILES } from "../sessions/format";
import { EarlierValues, looksBack } from "./earlier-values";
import type { Evidence } from "./evidence";
import type { Handles } from "./handles";
import { HeldBefore } from "./held-before";
import { judge } from "./judge/judge";
import type { Past } from "./past";
import type { People } from "./people";
import { baselinePlace } from "./recordings/baselines";
import { healerFor } from "./recordings/healing";
import { type Key, keysOf } from "./recordings/keys";
import { checksAfter, type Plan } from "./recordings/plan";
import type { Notes, Resolver, Turn } from "./resolvers";
import { givenSetAside } from "./set-aside";
import { untilApproved } from "./until-approved";

export type Walked = { status: Verdict; lines: LineResult[]; events: Event[]; failure?: Failure };

export type Stop = { status: Verdict; failure: Failure };

export function outcomeOf(error: unknown): { status: Verdict; problem: Problem } {
  if (error instanceof Unmet) return error;
  if (process.env.ZIBBY_DEBUG === "1") console.error(error);
  const { message, hint } = explain(error);
  return { status: "error", problem: { reason: message, hint } };
}

export function skipped({ file, line, text, calledFrom, phase }: Line): LineResult {
  const place = { ...(calledFrom && { calledFrom }), ...(phase && { phase }) };
  return { file, line, text, ...place, status: "skipped", by: null, healed: false };
}

export class Walk {
  readonly #events: Event[] = [];
  readonly #heldBefore: HeldBefore;
  readonly #earlierValues: EarlierValues;
  /** The screenshots that await approval, with the positions of their lines. */
  readonly #proposed: { index: number; approval: Approval }[] = [];
  private readonly context: StepContext;
  /** The positions of the undecided lines that the test can go on after. */
  readonly #passable = new Set<number>();
  #test?: Test;
  #lines: LineResult[] = [];
  /** Whose each line is. */
  #cast: Person[] = [];

  /** `mayGoOn` for a test file, whose lines come one at a time. */
  constructor(
    private readonly plans: Plan[],
    private readonly people: People,
    private readonly resolvers: Resolver[],
    private readonly handles: Handles,
    private readonly evidence: Pick<Evidence, "startedAt" | "ofFailure" | "subject" | "keepHeal">,
    private readonly mayGoOn: boolean,
    past: Past,
  ) {
    this.context = people.context;
    const hasAgent = resolvers.some(({ by }) => by === "agent");
    // An agent may have to say which element a line about a change means.
    const mayBeAgents = ({ steps, entry }: Plan): boolean => !steps || (!entry && steps.some(looksBack));
    const lastUnread = hasAgent ? plans.findLastIndex(mayBeAgents) : -1;
    const contextAt = (index: number): StepContext | undefined => people.contextOf(this.#cast[index]?.browser ?? 0);
    this.#earlierValues = new EarlierValues(plans, past.pages, past.moments, contextAt);
    this.#heldBefore = new HeldBefore(
      plans,
      past.pages,
      past.isKeptWhole || mayGoOn ? Number.POSITIVE_INFINITY : lastUnread,
      contextAt,
    );
  }

  /** Comes before any line is taken. */
  begin(test: Test): void {
    this.#test = test;
    this.#cast = peopleOf(test.lines);
    this.#lines = test.lines.map(skipped);
  }

  /** What came of a line that has been taken. Nothing in it is masked. */
  accountOf(index: number): { result: LineResult; events: Event[] } {
    return { result: this.#lines[index] as LineResult, events: this.#events.filter((event) => event.index === index) };
  }

  /** Whether a check of the line just taken held before its deed too, where that was not tried at the time. */
  heldOnCopies(check: Step, index: number): Promise<boolean | undefined> {
    return this.#heldBefore.onCopies(check, index, [], this.context);
  }

  /** Up to the cleanup, or to the first line that the test cannot go on after. A test file starts `from` its newest line. */
  async through(test: Test, from = 0): Promise<Walked> {
    this.begin(test);
    const own = [...test.lines.keys()].filter((index) => !isCleanUpLine(test.lines[index] as Line));
    let stop: Stop | undefined;
    let doubt: Stop | undefined;
    for (const index of own.slice(from)) {
      if (stop) {
        if (own.length < test.lines.length) this.skip(index);
        continue;
      }
      stop = await this.take(index, index === own.at(-1) && !this.mayGoOn);
      if (stop?.status === "failed") stop = await this.#givenSetAside(stop, index);
      if (!stop || !this.#passable.has(index) || index === own.at(-1)) continue;
      // The page is about to change, so its evidence is taken now.
      doubt ??= { ...stop, failure: { ...stop.failure, ...(await this.evidence.ofFailure()) } };
      stop = undefined;
    }
    const ending = !stop || stop.status === "undecided" ? (doubt ?? stop) : stop;
    return untilApproved({ status: "passed", ...ending, lines: this.#lines, events: this.#events });
  }

  async #givenSetAside(stop: Stop, index: number): Promise<Stop> {
    const premises = this.#test?.lines.filter((_, at) => this.plans[at]?.isSetAside) ?? [];
    const { browsing } = this.context;
    const shown = premises.length > 0 && !browsing.question ? await browsing.text().catch(() => "") : "";
    const given = givenSetAside(stop, premises, this.accountOf(index).events.at(-1)?.step, shown);
    Object.assign(this.#lines[index] as LineResult, { status: given.status });
    return given;
  }

  /** Runs one line, and tells why if it did not pass. After one that `isLast`, the app must have answered. */
  async take(index: number, isLast: boolean): Promise<Stop | undefined> {
    const { session, listener } = this.handles;
    const [line, result] = [this.#test?.lines[index] as Line, this.#lines[index] as LineResult];
    listener.lineStarted(session.redact(line));
    const outcome = await this.#settle(line, index, this.plans[index] as Plan, result)
      .then(() => afterLine(this.context, isLast ? "end" : this.plans[index + 1]?.steps?.[0]))
      .then(() => (isLast ? this.people.finish() : undefined))
      .then(() => undefined, outcomeOf);
    Object.assign(result, this.#summary(index, outcome?.status));
    // Only the first line that is undecided is the test's failure.
    if (outcome?.status === "undecided" && [...this.#passable].some((other) => other < index))
      result.warnings = [...(result.warnings ?? []), outcome.problem.reason];
    listener.lineEnded(session.redact(result));
    const { file, text, calledFrom } = line;
    return (
      outcome && { status: outcome.status, failure: { file, line: line.line, text, calledFrom, ...outcome.problem } }
    );
  }

  /** Shows a line that is left out, where others will follow it. */
  skip(index: number): void {
    const { session, listener } = this.handles;
    listener.lineEnded(session.redact(this.#lines[index] as LineResult));
  }

  #summary(index: number, verdict: Verdict | undefined): Partial<LineResult> {
    const events = this.#events.filter((event) => event.index === index);
    // Only the step that a line ended on speaks against it.
    for (const event of verdict ? events.slice(0, -1) : events) if (event.status !== "passed") event.superseded = true;
    const warnings = events.flatMap(({ performed }) => performed?.warning ?? []);
    const checks = events
      .filter(({ step, superseded }) => isCheck(step) && !superseded)
      .map(({ description, status, observed }) => ({
        description,
        passed: status === "passed",
        ...(observed && status === "passed" && { observed }),
      }));
    const made = events.flatMap(({ performed }) => performed?.heals ?? []);
    const heals = made.map(({ before, after }) => ({ before, after }));
    const approvals = [
      ...made.flatMap(({ awaits }) => awaits ?? []),
      ...this.#proposed.flatMap((one) => (one.index === index ? one.approval : [])),
    ];
    const heldBefore = events.flatMap(({ heldBefore, status, description }) =>
      heldBefore && status === "passed" ? description : [],
    );
    return {
      ...(heals.length > 0 && { healed: true, heals }),
      ...(heldBefore.length > 0 && { heldBefore }),
      ...(approvals.length > 0 && { approvals }),
      status: verdict ?? (approvals.length ? "undecided" : warnings.length ? "warning" : "passed"),
      ...(warnings.length > 0 && { warnings }),
      ...(checks.length > 0 && { checks }),
    };
  }

  async #settle(line: Line, index: number, plan: Plan, result: LineResult): Promise<void> {
    const pending = plan.steps && [...plan.steps];
    const done: Step[] = [];
    const account: Turn["account"] = { claims: plan.claims ?? [], observations: [] };
    let advanced = 0;
    const person = this.#cast[index] as Person;
    if (this.#cast.some(({ browser }) => browser > 0)) result.person = labelOf(person);
    await this.people.turnTo(person);
    const { browsing } = this.context;
    const openPage = async (step: Step, by: By): Promise<void> => {
      if (!enters(step, "address") && !isOffPage(step, this.context)) await this.#openStart(line, index, by);
    };
    const turnFor = (by: By, unmet?: Unmet): Turn => ({
      line,
      index,
      plan,
      account,
      pending,
      done,
      unmet,
      report: (findings) => void Object.assign(result, findings),
      openPage: (step) => openPage(step, by),
      propose: (approval) => void this.#proposed.push({ index, approval }),
      heldBefore: (check) => this.#heldBefore.onCopies(check, index, account.claims, this.context),
      advance() {
        const step = pending?.shift() as Step;
        const tries = account.observations.splice(advanced).filter((one) => isCheck(one.step) === isCheck(step));
        const last = tries.findLast(({ status }) => status === "passed");
        if (last) advanced = account.observations.push({ step, status: last.status, heldBefore: last.heldBefore });
      },
      perform: async (step, notes = {}) => {
        if (result.by !== "agent" && result.by !== "memory") result.by = by;
        await openPage(step, by);
        await this.#perform(step, line, { index, by, ...notes }, account, unmet && pending?.[0]);
      },
    });
    browsing.assertAlive();
    const tracing = browsing.isTraced ? browsing.context.tracing : undefined;
    await tracing?.group(line.text).catch(() => {});
    const settle = async (): Promise<void> => {
      // An agent needs a page to start from. That of the test's first line is opened when the line is handed over.
      const isAgents = !plan.steps || this.handles.settings.rules === false;
      if (isAgents && index > 0 && (this.#firstAddress || this.context.bases.active))
        await this.#openStart(line, index, "rules");
      while (!(await this.#round(line, pending, turnFor))) {}
    };
    const goOn = async (error: unknown): Promise<never> => {
      const isAlone = !this.mayGoOn && !this.resolvers.some(({ by }) => by === "agent") && !isCleanUpLine(line);
      if (!isAlone || this.handles.pause || !(error instanceof Unmet) || error.status !== "undecided") throw error;
      if (await (await import("./going-on")).goOn(this.#test as Test, turnFor("rules"), this.context))
        this.#passable.add(index);
      throw error;
    };
    const ending = await settle()
      .catch(goOn)
      .then(
        () => undefined,
        (error) => ({ error }),
      );
    tracing?.groupEnd().catch(() => {});
    const ruling = judge({
      ...account,
      fill: this.context.variables.fillKnown,
      isSeen: result.judgement?.verdict === "pass",
    });
    // A claim that is one step says no more than its line does.
    if (account.claims.some(({ step }) => !step))
      result.claims = account.claims.map((claim, at) => ({
        ...claim,
        evidence: (ruling.evidence[at] ?? []).map(({ step }) => describeStep(step)),
      }));
    if (ending) throw ending.error;
    if (ruling.status !== "passed")
      throw new Unmet(ruling.status, {
        reason: ruling.gaps.map(({ lack }) => lack).join(" "),
        hint: plan.entry && "If the app has changed as intended, record the test anew with --fresh.",
      });
  }

  get #firstAddress(): Value | undefined {
    return this.#events.flatMap(({ step }) => enteredBy(step, "address"))[0];
  }

  /** A person who has opened no page starts where the test did, or else at the base URL. */
  async #openStart(line: Line, index: number, by: By): Promise<void> {
    const hasStarted = this.#events.some(
      ({ browser = 0, step }) =>
        browser === this.#cast[index]?.browser && changesPage(step) && !traitsOf(step).needsNoPage,
    );
    if (hasStarted || this.context.browsing.page.url() !== "about:blank") return;
    const step: Step = { kind: "open", address: this.#firstAddress ?? [] };
    const { network, history } = this.context;
    const hasResponse = isAfterRequest(this.context);
    await this.#perform(step, line, { index, by }, { claims: [], observations: [] });
    // No line asked for this page, so "the response" is still that of the request.
    if (network && hasResponse) network.actionBeforeRequest = history.lastAction;
  }

  /** Asks each resolver in turn. False where one did a part of the line, so that the first may go on with the rest. */
  async #round(line: Line, pending: Step[] | undefined, turnFor: (by: By, unmet?: Unmet) => Turn): Promise<boolean> {
    let unmet: Unmet | undefined;
    for (const { by, settle } of this.resolvers) {
      const left = pending?.length;
      try {
        if (await settle(turnFor(by, unmet))) return true;
        if (pending?.length !== left) return false;
      } catch (error) {
        if (!(error instanceof Unmet && error.options.handOn && !error.options.final)) throw error;
        unmet = error;
      }
    }
    throw unmet ?? (await (await import("./unread")).notUnderstood(line, this.context));
  }

  #baselineFor(step: Step, index: number): BaselinePlace | undefined {
    const test = this.#test;
    if (!test || !traitsOf(step).hasBaseline) return;
    const key = keysOf(test.lines, this.context.bases)[index] as Key;
    const propose = (approval: Approval): void => void this.#proposed.push({ index, approval });
    return baselinePlace({ step, key, plan: this.plans[index], test, propose }, this.handles);
  }

  async #perform(
    step: Step,
    { file, line }: Line,
    { sight, ...facts }: Pick<Event, "index" | "by"> & Notes,
    { claims, observations }: Turn["account"],
    inPlaceOf?: Step,
  ): Promise<void> {
    const { root, browsing } = this.context;
    const { session, listener, settings, remembering, interceptor } = this.handles;
    const home = resolve(root, this.#test?.home ?? "");
    const folders = [...new Set([file === INLINE ? process.cwd() : dirname(resolve(home, file)), home, root])];
    const healer = healerFor({ step, index: facts.index, plan: this.plans[facts.index], inPlaceOf }, this.handles);
    remembering?.recall.notice(step);
    const boxTracker = new BoxTracker(browsing, settings.video);
    const texts = new Map<string, string>();
    const lineSteps = this.plans[facts.index]?.steps;
    const context = { ...this.context, folders, healer, lineSteps, checksAhead: checksAfter(step, this.plans) };
    await this.#heldBefore.prepare(step, facts.index, context);
    const earlier = await this.#earlierValues.prepare(step, facts.index, claims, context);
    const heldBefore = facts.heldBefore ?? this.#heldBefore.known(step);
    const [timestamp, urlBefore] = [Date.now(), browsing.page.url()];
    const log = (outcome: Pick<Event, "status" | "performed" | "problem">, isDoubtful = false): void => {
      observations.push({
        step,
        status: isDoubtful ? "undecided" : outcome.status,
        heldBefore,
        observed: facts.observed,
        sight,
      });
      const times = { timestamp, at: timestamp - this.evidence.startedAt, duration: Date.now() - timestamp };
      const url = isCheck(step) ? browsing.page.url() : (healer?.url ?? urlBefore);
      const browser = this.#cast[facts.index]?.browser || undefined;
      const picture = boxTracker.healed && this.evidence.keepHeal(boxTracker.healed);
      const box = settings.video === "off" ? undefined : boxTracker.box;
      const transcripts = texts.size > 0 ? Array.from(texts, ([label, text]) => ({ label, text })) : undefined;
      const seen = { browser, url, control: healer?.control, box, picture, transcripts, heldBefore };
      this.evidence.subject = outcome.status === "passed" ? undefined : boxTracker.subject;
      const event = { ...times, ...facts, file, line, step, description: describeStep(step), ...seen, ...outcome };
      this.#events.push(event);
      session.appendLine(FILES.liveEvents, event);
      if (event.by === "agent") listener.stepEnded?.(session.redact(event));
    };
    let soFar: Performed | undefined;
    // A step that the time limit cut short must not go on during the cleanup.
    const cancelled = browsing.options.signal;
    const baseline = this.#baselineFor(step, facts.index);
    const held = heldBefore ?? this.#heldBefore.askLater(step, facts.index, context);
    const own = { ...context, cancelled, baseline, boxTracker, earlier, heldBefore: held, transcripts: texts };
    const run = (): Promise<Performed> =>
      perform(step, own, (performed) => {
        soFar = performed;
      });
    const performing = interceptor ? interceptor.step(step, facts.index, own, run) : run();
    const performed = await browsing.untilStopped(performing).catch((thrown) => {
      // A call that a crash or a stop cut short fails with a message of its own, which hides the cause.
      const error = thrown instanceof Unmet ? thrown : (browsing.fault() ?? thrown);
      const { status, problem } = outcomeOf(error);
      // Where an agent may carry on, what the step had already done to the page is kept.
      const isKept = this.handles.agent && error instanceof Unmet && soFar?.calls.length;
      log({ status, problem, ...(isKept && { performed: soFar }) }, error instanceof Unmet && error.options.handOn);
      throw error;
    });
    log({ status: "passed", performed });
  }
}
