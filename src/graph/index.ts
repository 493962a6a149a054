// The whole graph API. `zibby test` imports graph.ts alone.
export type { AgentCall, WorkspaceAccess } from "./agent";
export { dispatchSubgraph, invokeAgent } from "./calls";
export type { Checkpoint, LogEntry } from "./checkpoint";
export { type CompileOptions, compileGraph, validateGraphConfig } from "./compile";
export { type AskOptions, Node, type SubgraphOptions } from "./config";
export { type ContextConfig, ContextLoader } from "./context-loader";
export * from "./graph";
export { type Logger, setLogger } from "./logger";
export { toMermaid } from "./mermaid";
export { OutputParser, SchemaTypes } from "./output-parser";
export type { GraphJson } from "./serialize";
export type { GraphSkill, Skills } from "./skills";
export {
  AgentStrategy,
  clearStrategies,
  getAgentStrategy,
  listStrategies,
  registerStrategy,
  type StrategyContext,
  type StrategyOptions,
} from "./strategy";
export { exportedWorkflow, openWorkflow, type Workflow, WorkflowAgent } from "./workflow";
