// What `@zibby/core` exports.

export type { RunReport, TestReport } from "../model/report";
export type { TestHandles } from "../workflows/fork/handles";
export * from "./agent-workflow";
export { callTool } from "./call-tool";
export { runTests } from "./run-tests";
