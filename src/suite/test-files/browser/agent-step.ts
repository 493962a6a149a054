// An agent step: the agent sees the page as the runner captured it, cannot touch it, and gives one verdict.
import { z } from "zod";
import type { SessionAgent } from "../../../agents/session-agent";
import { READS, type Tool } from "../../../base/mcp/tool";
import { forModel, secretHolders } from "../../../browser/screenshot";
import type { StepContext } from "../../../browser/steps/step-driver";
import type { AgentWork } from "../../../model/agent-work";
import { Judgement } from "../../../model/results";
import { undecided } from "../../../model/unmet";
import { PageView } from "../../../runner/tools/view";
import type { Session } from "../../../sessions/session";
import rules from "./agent-step.md" with { type: "text" };
import type { StepOutcome } from "./outcome";

const Answer = z.object({
  verdict: z.enum([...Judgement.shape.verdict.options, "undecided"]),
  reason: z.string().trim().min(1),
});
type Answer = z.infer<typeof Answer>;

type Question = { title: string; prompt: string; index: number };
type Parts = Pick<StepContext, "browsing" | "history"> & {
  session: Session;
  agent: SessionAgent;
  onWork(work: AgentWork): void;
};

function outcomeOf({ verdict, reason }: Answer, screenshotPath: string): StepOutcome {
  if (verdict === "undecided") {
    const hint = "Ask about something that the screenshot shows, or check it with a command.";
    return {
      status: verdict,
      findings: { by: "agent" },
      problem: { reason: `The agent could not tell: ${reason}`, hint },
    };
  }
  const findings = { by: "agent", judgement: { verdict, reason, screenshotPath } } as const;
  if (verdict === "fail")
    return { status: "failed", findings, problem: { reason: `The agent's judgement, by eye: ${reason}` } };
  if (verdict === "pass") return { status: "passed", findings };
  return { status: "warning", findings: { ...findings, warnings: [`The agent's judgement is a warning: ${reason}`] } };
}

export async function askAgentStep({ title, ...question }: Question, parts: Parts): Promise<StepOutcome> {
  const { browsing, history, session, agent, onWork } = parts;
  if (browsing.page.url() === "about:blank")
    throw undecided("No page is open, so the agent has nothing to look at.", { hint: "Open one in an earlier step." });
  const text = await new PageView({ browsing }, session.secrets).settledChanges(history);
  const picture = await browsing.read(async () =>
    browsing.page.screenshot({
      mask: await secretHolders(browsing.page, session.secrets.exceptLiterals.values),
      scale: "css",
    }),
  );
  const image = await forModel(picture);
  const screenshotPath = `execute_live/question-${question.index + 1}.png`;
  session.writePicture(screenshotPath, picture);
  const answer = Promise.withResolvers<Answer>();
  let hasLooked = false;
  const tools: Tool[] = [
    {
      name: "browser_take_screenshot",
      annotations: READS,
      description: "See the page",
      input: z.object({}),
      async run() {
        hasLooked = true;
        return { text: `Saved as ${screenshotPath}`, image };
      },
    },
    {
      name: "browser_snapshot",
      annotations: READS,
      description: "Read the page's outline",
      input: z.object({}),
      run: async () => ({ text }),
    },
    {
      name: "record_verdict",
      description: "Answer the question",
      input: Answer,
      async run(given) {
        if (!hasLooked) throw new Error("Look at the page first, with browser_take_screenshot.");
        answer.resolve(given as Answer);
        return { text: 'Recorded. Call no more tools, and answer with the word "done".' };
      },
    },
  ];
  const prompt = `${rules}\n# Test: ${title}\nPage: ${browsing.page.url()}\n\n# Question\n${question.prompt}\n`;
  const conversation = await agent.invoke({ node: "execute_live", prompt, tools });
  let given: Answer | undefined;
  try {
    given = await browsing.untilStopped(Promise.race([answer.promise, conversation.lost]));
    conversation.note(given.reason);
    return outcomeOf(given, screenshotPath);
  } finally {
    onWork(await conversation.finish({ isTold: given !== undefined }));
  }
}
