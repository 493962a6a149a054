// A fork's node that runs again in a test's session. The browser is gone, and the verdict stays as it is.
import { ZibbyError } from "../../base/errors";
import { NODES, OUTPUTS } from "../../runner/recipe";
import { FILES, type SessionInfo } from "../../sessions/format";
import type { Session } from "../../sessions/session";
import type { WorkflowOptions } from "../run-workflow";
import type { TestHandles } from "./handles";

export function afterTest(
  session: Session,
  { test, workflow }: SessionInfo,
): Pick<WorkflowOptions, "handles" | "test" | "reserved"> {
  const hint = `Run it afresh: zibby test ${test.spec} --workflow ${workflow}`;
  const refuse = (): Promise<never> => Promise.reject(new ZibbyError("The session's test is over.", hint));
  const handles: TestHandles = {
    runRecipe: refuse,
    verdict: async () => session.read(FILES.result("execute_live"), OUTPUTS.execute_live),
  };
  return { handles, test: { browser: refuse }, reserved: NODES };
}
