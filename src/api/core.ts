// What `@zibby/core` exports.

export type { TestHandles } from "../fork/handles";
export * from "./agent-workflow";
