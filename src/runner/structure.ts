// Asks a model which lines of a spec are headings, and where the test starts, unless the recording knows.

import { z } from "zod";
import type { SessionAgent } from "../agents/session-agent";
import type { Tool } from "../base/mcp/tool";
import { raceAbort } from "../base/race-deadline";
import type { AgentWork } from "../model/agent-work";
import type { Layout } from "../model/recording";
import type { Test } from "../model/test";
import type { Handles, Settings } from "./handles";
import { type Doubts, doubtsAbout, laidOut, settles } from "./recordings/layout";
import { Recorder } from "./recordings/recorder";
import instructions from "./structure.md" with { type: "text" };

const ASK_FOR_ADDRESS =
  "\nGive the startAddress of the site that the test is about, but only if the test names that site beyond doubt.\n";

const Reading = z.object({
  lines: z
    .array(z.object({ line: z.int().positive(), role: z.enum(["heading", "precondition", "expected"]) }))
    .default([]),
  startAddress: z.url({ protocol: /^https?$/ }).optional(),
});
type Reading = z.infer<typeof Reading>;

const editedIn = ({ edited }: Settings): string | undefined =>
  edited?.node === "preflight" ? edited.prompt : undefined;

async function ask(
  test: Test,
  { headings, lacksAddress }: Doubts,
  agent: SessionAgent,
  { interrupt, settings }: Handles,
): Promise<{ layout: Layout; work?: AgentWork }> {
  const answer = Promise.withResolvers<Reading>();
  const submit: Tool<typeof Reading> = {
    name: "submit_result",
    description: "Hand in the reading of the spec",
    input: lacksAddress
      ? Reading
      : Reading.extend({ startAddress: Reading.shape.startAddress.meta({ unlisted: true }) }),
    async run(reading) {
      const dropped = reading.lines.find(({ line, role }) => role === "heading" && !headings.includes(line - 1));
      const allowed = headings.map((index) => index + 1).join(", ") || "none";
      if (dropped) throw new Error(`Line ${dropped.line} cannot be a heading. Only these can: ${allowed}.`);
      answer.resolve(reading);
      return { text: 'Accepted. Answer with the word "done".' };
    },
  };
  const numbered = test.lines.map(({ text }, index) => `${index + 1}. ${text}`);
  const prompt = [
    (editedIn(settings) ?? instructions) + (lacksAddress ? ASK_FOR_ADDRESS : ""),
    `# Test: ${test.title}`,
    ...numbered,
  ].join("\n");
  const conversation = await agent.invoke({ node: "preflight", prompt, tools: [submit as Tool] });
  const answered = raceAbort(Promise.race([answer.promise, conversation.lost]), interrupt);
  const { lines, startAddress } = await answered.catch(async (error) => {
    await conversation.finish({ isTold: false });
    throw error;
  });
  const roles = test.lines.map(({ text }, index) => ({
    line: text,
    role: lines.find(({ line }) => line === index + 1)?.role ?? ("step" as const),
  }));
  return {
    layout: { roles, ...(lacksAddress && startAddress && { startAddress }) },
    work: await conversation.finish({ isTold: true }),
  };
}

/** Undefined where nothing is in doubt, or nobody can be asked. */
export async function readStructure(
  test: Test,
  baseUrl: string | undefined,
  handles: Handles,
): Promise<{ test: Test; layout: Layout; work?: AgentWork } | undefined> {
  const doubts = doubtsAbout(test, baseUrl);
  if (doubts.headings.length === 0 && !doubts.lacksAddress && !editedIn(handles.settings)) return;
  const layout = await new Recorder(test, handles).layout();
  const read = settles(layout, test, doubts)
    ? { layout }
    : handles.agent && (await ask(test, doubts, handles.agent, handles));
  return read && { ...read, test: laidOut(test, read.layout, doubts) };
}
