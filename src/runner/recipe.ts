import { WorkflowGraph } from "../graph/graph";
import { Assertions, BrowserResult, PlaywrightScript } from "../model/results";
import { Test } from "../model/test";
import { FILES, type Session } from "../sessions/session";
import { executeLive } from "./execute-live";
import { generateScript } from "./generate-script";
import type { Handles } from "./handles";
import { preflight } from "./preflight";

export { Assertions, BrowserResult, PlaywrightScript };

export const OUTPUTS = { preflight: Assertions, execute_live: BrowserResult, generate_script: PlaywrightScript };
export type NodeName = keyof typeof OUTPUTS;

/** The graph behind `zibby test`. Its input is `{ test }`. A failed test is a node that succeeded in telling so. */
export function testRecipe(session: Session): WorkflowGraph<Handles> {
  return new WorkflowGraph<Handles>()
    .addNode("preflight", {
      outputSchema: Assertions,
      execute: ({ test, handles }) => preflight(Test.parse(test), handles),
    })
    .addNode("execute_live", {
      outputSchema: BrowserResult,
      execute: ({ preflight, handles }) => executeLive(preflight as Assertions, handles),
    })
    .addNode("generate_script", {
      outputSchema: PlaywrightScript,
      execute: ({ preflight, execute_live, handles }) =>
        generateScript(preflight as Assertions, execute_live as BrowserResult, handles),
    })
    .addEdge("preflight", "execute_live")
    .addEdge("execute_live", "generate_script")
    .setEntryPoint("preflight")
    .use(async (node, next) => {
      const started = Date.now();
      const result = await next();
      const durationMs = Date.now() - started;
      if (result.success) session.write(FILES.result(node), { durationMs, ...(result.output as object) });
      return result;
    });
}
