// The modules that users' files can import with nothing installed. Each is loaded when a file first asks for it.
import { serveModule } from "../base/user-file";

export const MODULES: Record<string, () => Promise<object>> = {
  "@zibby/agent-workflow": () => import("./agent-workflow"),
  "@zibby/core": () => import("./core"),
  "@zibby/mcp-browser": () => import("./mcp-browser"),
  "@zibby/skills": () => import("./skills"),
  "@zibby/testing": () => import("./testing"),
  "@zibby/ui-memory": () => import("./ui-memory"),
};

export function serveModules(): void {
  for (const [name, load] of Object.entries(MODULES)) serveModule(name, load);
}
