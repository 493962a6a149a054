// Asks a model for what only a reader of the spec's language can tell: which lines are headings, and where to start.
import { z } from "zod";
import type { SessionAgent } from "../agents/session-agent";
import type { AgentWork } from "../agents/work";
import { textOf } from "../handover/bounds";
import { demandsOf } from "../handover/demands";
import { VERIFY } from "../handover/lexicon";
import type { Tool } from "../mcp/tool";
import { readTest } from "../rules/rules";
import type { Line, Test } from "../spec/model";
import { addressesIn } from "../spec/wording";
import instructions from "./structure.md" with { type: "text" };

const Reading = z.object({
  lines: z
    .array(z.object({ line: z.int().positive(), role: z.enum(["heading", "precondition", "expected"]) }))
    .default([]),
  startAddress: z.url({ protocol: /^https?$/ }).optional(),
});
type Reading = z.infer<typeof Reading>;

/** "Schritte:" or "Titel: …". Only such a line can be set aside, so a model cannot drop an instruction. */
function mayBeHeading(line: Line, index: number): boolean {
  const { values, isUnclear = false, actions } = demandsOf(line);
  const isLabel = /^(\S+ ){0,4}\S+ ?[:：]$/u.test(line.text) && actions === 0 && !VERIFY.test(line.text);
  const isTitle = index === 0 && /^(\S+ )?\S+ ?[:：]/u.test(line.text) && isUnclear;
  return (isLabel || isTitle) && values.every(({ form }) => form === "name");
}

function doubtsAbout(test: Test, baseUrl?: string): { headings: number[]; lacksAddress: boolean } {
  const steps = readTest(test);
  const headings = test.lines.flatMap((line, index) =>
    !steps[index] && index < test.lines.length - 1 && mayBeHeading(line, index) ? [index] : [],
  );
  const lacksAddress = !baseUrl && !steps[0] && !addressesIn(textOf(test)).some((address) => !/^[./]/.test(address));
  return { headings, lacksAddress };
}

function applied(test: Test, { lines }: Reading): Test {
  const roleOf = (index: number): string | undefined => lines.find(({ line }) => line === index + 1)?.role;
  const headings = test.lines.filter((_, index) => roleOf(index) === "heading");
  // A check must not become a precondition, for which an agent may act.
  const sectionOf = (line: Line, index: number): Line["section"] =>
    roleOf(index) === "expected"
      ? "expected"
      : roleOf(index) === "precondition" &&
          test.lines.slice(0, index).every((_, at) => /heading|precondition/.test(roleOf(at) ?? "")) &&
          index < test.lines.length - 1
        ? "precondition"
        : line.section;
  return {
    ...test,
    lines: test.lines
      .map((line, index) => ({ ...line, section: sectionOf(line, index) }))
      .filter((_, index) => roleOf(index) !== "heading"),
    asides: [...test.asides, ...headings.map(({ file, line, text }) => ({ file, line, text, kind: "title" as const }))],
  };
}

/** Undefined where nothing is in doubt, and so no model was asked. */
export async function readStructure(
  test: Test,
  baseUrl: string | undefined,
  agent: SessionAgent,
  interrupt: AbortSignal,
): Promise<{ test: Test; baseUrl?: string; work: AgentWork } | undefined> {
  const { headings, lacksAddress } = doubtsAbout(test, baseUrl);
  if (headings.length === 0 && !lacksAddress) return;
  const answer = Promise.withResolvers<Reading>();
  const submit: Tool<typeof Reading> = {
    name: "submit_result",
    description: "Hand in the reading of the spec",
    input: lacksAddress
      ? Reading
      : Reading.extend({ startAddress: Reading.shape.startAddress.meta({ unlisted: true }) }),
    async run(reading) {
      const dropped = reading.lines.find(({ line, role }) => role === "heading" && !headings.includes(line - 1));
      if (dropped)
        throw new Error(
          `Line ${dropped.line} cannot be a heading. Only these can: ${headings.map((index) => index + 1).join(", ") || "none"}.`,
        );
      answer.resolve(reading);
      return { text: 'Accepted. Answer with the word "done".' };
    },
  };
  const address =
    "\nGive the startAddress of the site that the test is about, but only if the test names that site beyond doubt.\n";
  const prompt = [
    instructions + (lacksAddress ? address : ""),
    `# Test: ${test.title}`,
    ...test.lines.map(({ text }, index) => `${index + 1}. ${text}`),
  ].join("\n");
  const conversation = await agent.invoke({ node: "preflight", prompt, tools: [submit as Tool] });
  interrupt.addEventListener("abort", () => answer.reject(interrupt.reason), { once: true });
  const reading = await Promise.race([answer.promise, conversation.lost]).catch(async (error) => {
    await conversation.finish({ isTold: false });
    throw error;
  });
  return {
    test: applied(test, reading),
    baseUrl: lacksAddress ? reading.startAddress : undefined,
    work: await conversation.finish({ isTold: true }),
  };
}
