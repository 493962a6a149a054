// Gives lines to one agent for the whole test. Between them its call waits, and the runner goes on by itself.
import { z } from "zod";
import type { Conversation, SessionAgent } from "../agents/session-agent";
import type { AgentWork } from "../agents/work";
import { Flashes } from "../browser/flashes";
import { ZibbyError } from "../errors";
import type { CallRecord } from "../mcp/tool";
import { shownText } from "../portable/shown-text";
import type { Handles } from "../recipe/handles";
import type { Turn } from "../recipe/resolvers";
import { Judgement } from "../recipe/schemas";
import type { Plan } from "../recording/plan";
import { readTest } from "../rules/rules";
import type { Verdict } from "../session/events";
import type { Secrets } from "../session/secrets";
import { FILES } from "../session/session";
import { type BrowserTool, type Driver, type Host, type Outcome, tool } from "../skills/browser/driver";
import { browserTools } from "../skills/browser/tools";
import { PageView } from "../skills/browser/view";
import type { Test } from "../spec/model";
import type { Setting } from "../steps/stage";
import { describeStep, type Step } from "../steps/step";
import { describeTarget } from "../steps/target";
import { Assignment, type Guards } from "./assignment";
import { Bounds } from "./bounds";
import { briefOf, promptFor } from "./briefing";
import { targetsOf } from "./deeds";
import type { Demands } from "./demands";
import { Provenance } from "./provenance";
import { demandsAt, demandsOfHanded } from "./ruled-demands";
import { startOf } from "./start";

const NODE = "execute_live";
const STOP = 'Call no more tools, and answer with the word "done".';

export class Handover implements Host {
  readonly calls: CallRecord[] = [];
  readonly secrets: Secrets;
  readonly #demands: Demands[];
  readonly #guards: Guards;
  readonly #view: PageView;
  #conversation?: Conversation;
  #assignment?: Assignment;
  /** What the agent's waiting call will be told. */
  #next = Promise.withResolvers<Outcome>();
  #pictures = 0;

  constructor(
    private readonly test: Test,
    private readonly plans: Plan[],
    private readonly setting: Omit<Setting, "folders">,
    private readonly handles: Handles,
    private readonly agent: SessionAgent,
  ) {
    this.secrets = handles.session.secrets;
    this.#demands = readTest(test).map((steps, index) => demandsAt(test, index, steps));
    const bounds = new Bounds(test, setting, handles);
    this.#guards = { bounds, provenance: new Provenance(test, this.#demands, setting.variables, bounds.fill) };
    this.#view = new PageView(setting.scene, handles.session.secrets);
  }

  /** True once the whole line is done. Of a line that the rules handed on, it does one step. */
  async settle(turn: Turn): Promise<boolean> {
    const { scene, history, bases } = this.setting;
    const handed = turn.unmet && turn.pending?.[0];
    const demands = handed
      ? demandsOfHanded(handed, turn.line, turn.plan.recorded.get(handed)?.found)
      : (this.#demands[turn.index] as Demands);
    const start = turn.index === 0 && !handed ? startOf(turn.line, demands, bases) : undefined;
    scene.flashes ??= await Flashes.start(scene.context);
    // Memory may have opened it.
    if (start && scene.page.url() === "about:blank") await turn.perform(start.step);
    const textBefore = scene.question ? "" : await scene.read(() => shownText(scene.page)).catch(() => "");
    const assignment = new Assignment(turn, demands, this.#guards, this.setting, textBefore);
    for (const step of [...(start?.isAsked ? [start.step] : []), ...turn.done]) assignment.credit(step);
    const digest = (await this.handles.remembering?.recall.digest()) ?? "";

    const previous = this.#assignment?.turn;
    this.#assignment = assignment;
    turn.report({ by: "agent" });
    history.isLate = true;
    const brief =
      digest + briefOf(turn, demands) + (start?.isAsked ? "\nThe runner has opened its address for you." : "");
    const passed =
      previous && turn.index - previous.index > 1 ? `The runner passed the lines up to ${turn.index}. ` : "";
    // Steps that the agent sent ahead were meant for the very next line, whole.
    this.#next.resolve({ text: `${passed}${brief}`, isLast: Boolean(passed || handed) });
    this.#conversation ??= await this.#start(turn, brief);
    try {
      await scene.untilStopped(Promise.race([assignment.settled, this.#conversation.lost]));
    } finally {
      assignment.isOpen = false;
    }
    if (handed) turn.pending?.shift();
    if (handed && turn.plan.entry) this.#reportHeal(handed, assignment);
    return !handed || turn.pending?.length === 0;
  }

  async finish(status: Verdict): Promise<AgentWork | undefined> {
    const reminder = status === "error" ? undefined : this.handles.remembering?.reminder();
    this.#next.resolve({ text: `The test is over: ${status}. ${reminder?.text ?? STOP}`, isLast: true });
    return this.#conversation?.finish({ isTold: status !== "error", owed: reminder?.heeded });
  }

  isOpen(): boolean {
    return this.#assignment?.isOpen ?? false;
  }

  standing(): string {
    const assignment = this.#assignment;
    if (assignment?.isOpen) return `You are on line ${assignment.turn.index + 1}.`;
    return `The test is over. ${this.handles.remembering?.reminder()?.text ?? STOP}`;
  }

  async driver(): Promise<Driver> {
    const assignment = this.#assignment;
    const { session } = this.handles;
    if (!assignment?.isOpen) throw new Error("No line is yours.");
    return {
      setting: { ...this.setting, folders: [] },
      view: this.#view,
      secrets: session.secrets,
      said: assignment.turn.line.text,
      perform: (step, words = [], isFixed) => assignment.perform(step, words, isFixed),
      admitVariables: this.#guards.bounds.admitVariables,
      keepPicture: async (png) => {
        assignment.picture = FILES.picture(++this.#pictures);
        await Bun.write(session.file(assignment.picture), png);
        return assignment.picture;
      },
    };
  }

  async close(): Promise<string> {
    return "The runner closes the browser when the test is over.";
  }

  record(call: CallRecord): void {
    this.calls.push(call);
  }

  #reportHeal(recorded: Step, { turn, lastStep }: Assignment): void {
    if (!lastStep) return;
    turn.report({ heals: [{ before: describeStep(recorded), after: describeStep(lastStep) }] });
    const [[lost], [chosen]] = [targetsOf(recorded), targetsOf(lastStep)];
    if (lost && chosen) this.handles.heals?.set(describeTarget(lost), chosen);
  }

  async #start({ index }: Turn, brief: string): Promise<Conversation> {
    const { test, setting, handles } = this;
    const own = this.plans.map(({ steps }, at) =>
      !steps || handles.settings.rules === false ? this.#demands[at] : undefined,
    );
    const remembered = [...setting.variables.inUse().keys()].filter((name) => setting.variables.isRemembered(name));
    const variables = [...new Set([...this.#guards.bounds.offered, ...remembered])];
    const page = await this.#view.settledChanges(setting.history);
    const prompt = promptFor({ test, index, own, variables, brief, page, memory: handles.remembering?.rules });
    const memoryTools = handles.remembering?.tools((call) => this.record(call)) ?? [];
    return this.agent.invoke({
      node: NODE,
      prompt,
      tools: [...browserTools(this, this.#finishLine()), ...memoryTools],
    });
  }

  #finishLine(): BrowserTool {
    return tool({
      name: "finish_line",
      description: "End your line and get the next. All but a plain done need a reason",
      input: z.object({
        line: z.int(),
        status: z.enum(["done", "failed", "undecided"]).optional(),
        judgement: Judgement.shape.verdict.optional(),
        reason: z.string().optional(),
      }),
      run: ({ line, status = "done", judgement, reason }) => {
        const assignment = this.#assignment as Assignment;
        const own = assignment.turn.index + 1;
        if (line !== own)
          throw new ZibbyError(
            `Your line is ${own}, not ${line}.`,
            "Lines are settled in order, and none can be skipped.",
          );
        if (status !== "done" && !reason?.trim()) throw new Error(`Say why the line is ${status}.`);
        if (reason) this.#conversation?.note(`Line ${line}: ${reason}`);
        this.#next = Promise.withResolvers();
        if (status === "done" || judgement === "fail") assignment.claim(reason, judgement);
        else assignment.giveUp(status, reason ?? "");
        return this.#next.promise;
      },
    });
  }
}
