// The test's browser as an agent's tools meet it: every step goes through the guards of the line in hand.

import { z } from "zod";
import { ZibbyError } from "../../base/errors";
import type { CallRecord } from "../../base/mcp/tool";
import { PassingTexts } from "../../browser/passing-texts";
import type { StepContext } from "../../browser/steps/step-driver";
import { readTest } from "../../language/rules/rules";
import { Judgement } from "../../model/results";
import type { Test } from "../../model/test";
import { FILES } from "../../sessions/format";
import type { Secrets } from "../../sessions/secrets";
import type { Handles } from "../handles";
import type { Turn } from "../resolvers";
import { type BrowserTool, type Host, type Outcome, type ToolDriver, tool } from "../tools/driver";
import { PageView } from "../tools/view";
import { Assignment, type Guards } from "./assignment";
import { Bounds } from "./bounds";
import type { Demands } from "./demands";
import { Provenance } from "./provenance";
import { demandsAt } from "./ruled-demands";
import { startOf } from "./start";

export abstract class LineHost implements Host {
  readonly calls: CallRecord[] = [];
  readonly secrets: Secrets;
  protected readonly demands: Demands[];
  protected readonly guards: Guards;
  protected readonly view: PageView;
  protected assignment?: Assignment;
  /** What the agent's waiting call will be told. */
  protected next = Promise.withResolvers<Outcome>();
  #pictures = 0;

  constructor(
    protected readonly test: Test,
    protected readonly context: StepContext,
    protected readonly handles: Handles,
  ) {
    this.secrets = handles.session.secrets;
    this.demands = readTest(test).map((steps, index) => demandsAt(test, index, steps));
    const bounds = new Bounds(test, context, handles);
    this.guards = { bounds, provenance: new Provenance(test, this.demands, context.variables, bounds.fill) };
    this.view = new PageView(context.browsing, handles.session.secrets);
  }

  isOpen(): boolean {
    return this.assignment?.isOpen ?? false;
  }

  async driver(): Promise<ToolDriver> {
    const assignment = this.assignment;
    const { session } = this.handles;
    if (!assignment?.isOpen) throw new Error("No line is yours.");
    return {
      context: this.context,
      view: this.view,
      secrets: session.secrets,
      said: assignment.turn.line.text,
      perform: (step, words = [], isFixed) => assignment.perform(step, words, isFixed),
      admitVariables: this.guards.bounds.admitVariables,
      keepPicture: async (png) => {
        assignment.picture = FILES.picture(++this.#pictures);
        session.writePicture(assignment.picture, png);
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

  /** `mayStart` for a test's whole first line, whose page the runner opens. `hasOpened` if the line asked for that. */
  protected async assign(
    turn: Turn,
    demands: Demands,
    mayStart: boolean,
  ): Promise<{ assignment: Assignment; hasOpened: boolean }> {
    const { browsing, bases } = this.context;
    const start = mayStart ? startOf(turn.line, demands, bases) : undefined;
    browsing.passingTexts ??= await PassingTexts.start(browsing.context);
    // Memory may have opened it. In a test file, another page may be open already.
    if (start && (browsing.page.url() === "about:blank" || (start.isAsked && turn.done.length === 0)))
      await turn.perform(start.step);
    const textBefore = browsing.question ? "" : await browsing.text().catch(() => "");
    const assignment = new Assignment(turn, demands, this.guards, this.context, textBefore);
    for (const step of [...(start?.isAsked ? [start.step] : []), ...turn.done]) assignment.credit(step);
    return { assignment, hasOpened: start?.isAsked ?? false };
  }

  /** `note` gets the reasons that the agent gives. */
  protected finishLine(note: (text: string) => void): BrowserTool {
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
        const assignment = this.assignment as Assignment;
        const own = assignment.turn.index + 1;
        if (line !== own)
          throw new ZibbyError(
            `Your line is ${own}, not ${line}.`,
            "Lines are settled in order, and none can be skipped.",
          );
        if (status !== "done" && !reason?.trim()) throw new Error(`Say why the line is ${status}.`);
        if (reason) note(`Line ${line}: ${reason}`);
        if (status === "done" || judgement === "fail") assignment.claim(reason, judgement);
        else assignment.giveUp(status, reason ?? "");
        this.next = Promise.withResolvers();
        return this.next.promise;
      },
    });
  }

  /** Those that an agent may write in a step. */
  protected variableNames(): string[] {
    const { variables } = this.context;
    const remembered = [...variables.inUse().keys()].filter((name) => variables.isRemembered(name));
    return [...new Set([...this.guards.bounds.offered, ...remembered])];
  }
}
