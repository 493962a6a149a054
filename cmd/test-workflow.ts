// `zibby test --workflow`, which no other run loads.

import type { Project } from "../src/base/project/project";
import type { FrontEnd } from "../src/runner/lifecycle";
import type { Reporter } from "../src/suite/reporter";
import type { RunOptions } from "../src/suite/run";
import { forkFrontEnd } from "../src/workflows/fork/run-fork";
import { loadWorkflow } from "../src/workflows/load";
import { refuseEarlyExit } from "../src/workflows/strays";
import { withStdoutReserved } from "./agent/output";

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
