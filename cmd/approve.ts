import { defineCommand } from "citty";
import { json, show } from "../src/base/cli/output";
import { confirmer } from "../src/base/confirm";
import { EXIT } from "../src/base/errors";
import { loadProject } from "../src/base/project/project";
import { approve, describeProposal } from "../src/suite/approvals/approve";

export default defineCommand({
  meta: {
    description: "Say yes to renamed controls and to new screenshots",
    example: "zibby approve --all",
  },
  args: { all: { type: "boolean", description: "Approve every waiting change, without asking" }, json },
  async run({ args }) {
    const project = await loadProject(process.cwd(), process.env);
    const isAsked = !args.all && process.stdin.isTTY;
    const result = await approve(
      project,
      isAsked ? confirmer(process.stdin, process.stderr) : async () => Boolean(args.all),
    );
    const { approved, waiting, outdated, written } = result;
    const isOpen = waiting.length + outdated.length > 0;
    show(result, args.json, [
      ...approved.map((proposal) => `Approved: ${describeProposal(proposal).join("\n")}`),
      ...waiting.map((proposal) => `Waiting: ${describeProposal(proposal).join("\n")}`),
      ...outdated.map(
        (spec) =>
          `Refused: ${spec} has changed since its run, or that run's pictures are gone. Run it again, and then approve.`,
      ),
      ...written.map((path) => `Written: ${path}`),
      waiting.length > 0 && !isAsked && "There is no terminal to ask on. To take them all, run: zibby approve --all",
      !isOpen && approved.length === 0 && "Nothing awaits approval.",
    ]);
    return isOpen ? EXIT.undecided : EXIT.passed;
  },
});
