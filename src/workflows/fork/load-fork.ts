// `zibby test --workflow`, which no other run loads.
import { withStdoutReserved } from "../../base/cli/output";
import type { Project } from "../../base/project/project";
import type { FrontEnd } from "../../runner/lifecycle";
import type { Reporter } from "../../suite/reporter";
import type { RunOptions } from "../../suite/run";
import { loadWorkflow } from "../load";
import { refuseEarlyExit } from "../unhandled";
import { forkFrontEnd } from "./run-fork";

export type TestWorkflow = {
  frontEnd: FrontEnd;
  /** For whatever runs the user's code, which must neither print into a JSON document nor exit as a pass. */
  around<Result>(work: () => Promise<Result>): Promise<Result>;
};

export async function testWorkflow(
  name: string,
  project: Project,
  { agent, model, json, reporter }: Pick<RunOptions, "agent" | "model"> & { json?: boolean; reporter: Reporter },
): Promise<TestWorkflow> {
  const around: TestWorkflow["around"] = async (work) => {
    using _ = refuseEarlyExit();
    return await withStdoutReserved(json, work);
  };
  const workflow = await around(() => loadWorkflow(project, name));
  return { around, frontEnd: forkFrontEnd({ workflow, agent, model, progress: reporter }) };
}
