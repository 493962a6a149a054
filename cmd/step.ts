import { defineCommand } from "citty";
import { json, printJson } from "../src/base/cli/output";
import { ZibbyError } from "../src/base/errors";
import { messages } from "../src/base/messages";
import { sendLine } from "../src/suite/test-files/browser/client";
import type { LineReply } from "../src/suite/test-files/browser/protocol";
import { exitCodeOf } from "../src/suite/test-files/browser/shell-verdict";

function describe({ status, text, problem, findings }: LineReply): string {
  const details = [
    problem?.reason,
    problem?.why,
    ...(problem?.instead ?? []).map((line) => `Try: ${line}`),
    problem?.expected && `Expected: ${problem.expected}`,
    problem?.actual && `Actual: ${problem.actual}`,
    problem?.candidates?.length && `Nearest: ${problem.candidates.join("; ")}`,
    problem?.hint,
    ...(findings.warnings ?? []),
  ];
  return [`${status}: ${text}`, ...details.filter(Boolean)].join("\n  ");
}

export default defineCommand({
  meta: {
    description: "In a step of a test file, run one English line in the test's browser and exit by its verdict",
    example: [`zibby step 'Click "Sign in"'`, `total=$(zibby step 'Remember the "Total" field as "total"')`],
  },
  args: {
    line: { type: "positional", required: true, multiple: true, description: "One line, worded as in a spec" },
    json,
  },
  async run({ args }) {
    const text = args.line.trim();
    if (args._.length > 1 || !text || text.includes("\n"))
      throw new ZibbyError("zibby step takes one line, as one argument.", `Quote it: zibby step 'Click "Sign in"'`);
    const reply = await sendLine(text, process.env);
    const { findings, ...rest } = reply;
    // stdout holds only what the line read, so that a script can capture it.
    if (args.json) printJson({ ...rest, ...findings });
    else {
      messages.log(describe(reply));
      for (const value of Object.values(reply.remembered ?? {})) console.log(value);
    }
    return exitCodeOf(reply.status);
  },
});
