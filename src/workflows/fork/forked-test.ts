// The test as a workflow meets it. The recipe runs underneath, so a fork's session holds what any test's does.

import type { Toolset } from "../../agents/skills/toolset";
import { ZibbyError } from "../../base/errors";
import { Turns } from "../../base/turns";
import type { Verdict } from "../../model/event";
import type { BrowserResult, Failure, PlaywrightScript } from "../../model/results";
import type { Test } from "../../model/test";
import type { Handles } from "../../runner/handles";
import { WorkflowResolver } from "../../runner/handover/workflow-resolver";
import { recipeBody } from "../../runner/recipe";

type Ran = { result: BrowserResult; script?: PlaywrightScript };

/** The result with its pass taken back. */
export function overruled(result: BrowserResult, status: Verdict, failure: Failure): BrowserResult {
  return { ...result, status, passed: false, success: false, failure };
}

/** The nodes' own time limits hold in place of the test's. */
const NO_LIMIT = Number.POSITIVE_INFINITY;

export class ForkedTest {
  readonly #turns = new Turns();
  #running?: Promise<Ran>;
  /** Set once a node has asked for the browser. It gives nothing where the browser could not be opened. */
  #resolver?: Promise<WorkflowResolver | undefined>;
  #ended?: Promise<Ran | undefined>;

  constructor(
    readonly test: Test,
    readonly handles: Handles,
  ) {}

  /** The test has one browser, so nodes that use it take turns. */
  async browser(signal: AbortSignal): Promise<Toolset> {
    const turn = await this.#turns.take(signal);
    try {
      const resolver = await (this.#resolver ?? this.#openForNodes());
      if (!resolver) throw await this.#running?.catch((error) => error);
      return { ...(await resolver.toolset()), close: async () => turn[Symbol.dispose]() };
    } catch (error) {
      turn[Symbol.dispose]();
      throw error;
    }
  }

  async runRecipe(): Promise<BrowserResult> {
    this.#refuseSecondRun("runRecipe()");
    this.#running = this.#run(this.handles);
    return (await this.#running).result;
  }

  /** Ends the test. It gives nothing if no node has used it. */
  end(): Promise<Ran | undefined> {
    this.#ended ??= this.#end();
    return this.#ended;
  }

  async #end(): Promise<Ran | undefined> {
    using _turn = await this.#turns.take(new AbortController().signal);
    const resolver = await this.#resolver;
    await resolver?.end();
    const ran = await this.#running;
    if (!ran || !resolver || !ran.result.passed || ran.result.details.length > 0) return ran;
    const failure = {
      reason: "The workflow made no check, so nothing shows that the test passed.",
      hint: "Say in the spec what should follow, and have the browser node settle it with browser_check.",
    };
    return { ...ran, result: overruled(ran.result, "undecided", failure) };
  }

  #openForNodes(): Promise<WorkflowResolver | undefined> {
    this.#refuseSecondRun("The browser skill");
    const { project, settings } = this.handles;
    const config = { ...project.config, timeouts: { ...project.config.timeouts, test: NO_LIMIT } };
    const { promise, resolve } = Promise.withResolvers<WorkflowResolver | undefined>();
    this.#resolver = promise;
    this.#running = this.#run({
      ...this.handles,
      project: { ...project, config },
      settings: { ...settings, rules: false, recordings: undefined },
      agent: undefined,
      workflowResolver(...given) {
        const resolver = new WorkflowResolver(...given);
        resolve(resolver);
        return resolver;
      },
    });
    this.#running.catch(() => resolve(undefined));
    return promise;
  }

  async #run(handles: Handles): Promise<Ran> {
    const recipe = recipeBody({ test: this.test }, handles);
    return { result: await recipe.execute(), script: await recipe.script() };
  }

  #refuseSecondRun(what: string): void {
    if (this.#running || this.#ended)
      throw new ZibbyError(
        `${what} cannot start the test, which has begun or ended already.`,
        "Use either handles.runRecipe(), once, or nodes with the browser skill. To try a test again, pass --retries.",
      );
  }
}
