import type { Skill } from "../../agents/skills/skill";
import { InProcess, type ToolContext, type Toolset } from "../../agents/skills/toolset";
import { withRemedy } from "../../base/errors";
import { printWarning } from "../../base/messages";
import { locateProject } from "../../base/project/root";
import type { Middleware } from "../../graph/middleware";
import { memoryExists, memoryPaths } from "../paths";

const HISTORY_LENGTH = 10;

async function open(context: ToolContext): Promise<Toolset> {
  return (await import("./toolset")).memoryToolset(context);
}

/** Puts the latest runs, of the state's spec if it has one, into `state.memory.history`. A fault costs a warning. */
const loadHistory: Middleware = async (_node, next, { memory, specPath, cwd }, state) => {
  const place = await locateProject(typeof cwd === "string" ? cwd : process.cwd(), process.env);
  if (memory !== undefined || !memoryExists(place.root)) return next();
  try {
    const [{ Memory }, { testHistory }] = await Promise.all([import("../memory"), import("../recall/queries")]);
    using store = await Memory.open({ ...place, warn: printWarning });
    const filter = { specPath: typeof specPath === "string" ? specPath : undefined, limit: HISTORY_LENGTH };
    const runs = await store.read((db) => testHistory(db, filter));
    const history = runs.map(({ spec_path, created_at, status, duration_ms }) => ({
      spec: spec_path,
      at: created_at,
      status,
      durationMs: duration_ms,
    }));
    state.set("memory", { history });
  } catch (error) {
    printWarning(`The test history was not loaded. ${withRemedy(error)}`);
  }
  return next();
};

export const memorySkill: Skill = {
  id: "memory",
  type: "mcp",
  description: "Read what earlier tests learned of a site, and save insights",
  serverName: "memory",
  allowedTools: ["mcp__memory__*"],
  envKeys: [],
  resolve: ({ workspace = process.cwd() } = {}) =>
    memoryExists(workspace)
      ? InProcess.alsoServedBy(["memory", "--db-path", memoryPaths(workspace).folder], {}, open)
      : null,
  middleware: () => loadHistory,
};
