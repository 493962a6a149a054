// What `@zibby/core` exports.
export type { TestHandles } from "../fork/handles";
export type { RunReport, TestReport } from "../run/report";
export * from "./agent-workflow";
export { callTool } from "./call-tool";
export { runTests } from "./run-tests";
