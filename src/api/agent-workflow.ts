// What `@zibby/agent-workflow` exports.
export { z } from "zod";
export * from "../graph/index";
