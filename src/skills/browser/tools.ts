// The browser's tools, the same in a test and standalone.
import { z } from "zod";
import { Unmet } from "../../browser/unmet";
import { cutToBytes, type Tool } from "../../mcp/tool";
import { failure, parseInput } from "../../mcp/toolbox";
import { describeStep, isCheck } from "../../steps/step";
import { ACTIONS } from "./actions";
import { CHECKS } from "./checks";
import type { BrowserTool, Driver, Host, Outcome } from "./driver";
import { LOOKING } from "./looking";

const LONGEST_RESULT = 500;

type Call = { tool: BrowserTool; args: Record<string, unknown> };

function describeProblem({ problem: { reason, actual, candidates = [] } }: Unmet): string {
  const facts = [
    actual && !reason.includes(actual) && `Found: ${actual}.`,
    candidates.length > 0 && `Nearest: ${candidates.join("; ")}.`,
  ];
  return [reason, ...facts].filter(Boolean).join(" ");
}

async function run({ tool, args }: Call, host: Host): Promise<Outcome> {
  const timestamp = Date.now();
  const done: string[] = [];
  const outcome = await Promise.try(async () => {
    const driver = await host.driver();
    const perform: Driver["perform"] = async (step, ...rest) => {
      await driver.perform(step, ...rest);
      done.push(`${isCheck(step) ? "Holds" : "Done"}: ${describeStep(step)}`);
    };
    return (await tool.run(args, { ...driver, perform })) ?? { text: done.join("\n") };
  }).catch((error): Outcome => {
    const { text } = failure(error instanceof Unmet ? describeProblem(error) : error);
    return { text: [...done, text, ...(host.afterError ? [host.afterError()] : [])].join("\n"), isError: true };
  });
  // A look's result is the page, which would bury the timeline.
  const result = host.isOpen() ? (await host.driver()).secrets.redact(outcome.text) : outcome.text;
  host.record({
    timestamp,
    tool: tool.name,
    arguments: args,
    result: cutToBytes(result, LONGEST_RESULT),
    duration: Date.now() - timestamp,
  });
  return outcome;
}

async function withChanges(outcome: Outcome, host: Host): Promise<Outcome> {
  if (!host.isOpen()) return outcome;
  const { setting, view } = await host.driver();
  const changes = await view.settledChanges(setting.history).catch((error) => failure(error).text);
  return { ...outcome, text: [outcome.text, changes].filter(Boolean).join("\n") };
}

function several(tools: BrowserTool[], host: Host): Tool {
  const input = z.object({
    steps: z
      .array(z.looseObject({ tool: z.string() }))
      .min(1)
      .max(60),
  });
  return {
    name: "browser_steps",
    description: 'Run several tools in order, up to the first error: [{"tool":"browser_click","target":"e5"}, …]',
    input,
    async run(args) {
      const calls = input.parse(args).steps.map(({ tool: name, ...rest }): Call => {
        const tool = tools.find((tool) => tool.name === name || tool.name === `browser_${name}`);
        if (!tool) throw new Error(`There is no tool ${name}, so no step was run.`);
        return { tool, args: parseInput(tool, rest.arguments ?? rest.args ?? rest) };
      });
      const outcomes: Outcome[] = [];
      for (const call of calls) {
        outcomes.push(await run(call, host));
        if (outcomes.at(-1)?.isError || outcomes.at(-1)?.isLast) break;
      }
      const last = outcomes.at(-1) as Outcome;
      // Of the steps before the last, only what was asked for is worth reading.
      const asked = outcomes
        .slice(0, -1)
        .filter((_, index) => calls[index]?.tool.onlyLooks && calls[index].tool.name !== "browser_check");
      const unrun = calls.length - outcomes.length;
      const count = `Step ${outcomes.length} of ${calls.length}${unrun ? ` (the ${unrun} after it did not run)` : ""}:`;
      const text = [...asked.map(({ text }) => text), `${count} ${last.text}`].join("\n");
      return withChanges({ text, isError: last.isError, image: outcomes.findLast(({ image }) => image)?.image }, host);
    },
  };
}

export function browserTools(host: Host, extra: BrowserTool[] = []): Tool[] {
  const tools = [...LOOKING, ...ACTIONS, ...CHECKS, ...extra];
  const alone = (tool: BrowserTool): Tool => ({
    ...tool,
    async run(args) {
      const outcome = await run({ tool, args }, host);
      return tool.onlyLooks && !outcome.isError ? outcome : withChanges(outcome, host);
    },
  });
  const close: Tool = {
    name: "browser_close",
    description: "Close the browser",
    input: z.object({}),
    run: async () => ({ text: await host.close() }),
  };
  return [...tools.map(alone), several(tools, host), close];
}
