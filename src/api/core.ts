// What `@zibby/core` exports.
export * from "./agent-workflow";
