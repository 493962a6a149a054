import { AsyncLocalStorage } from "node:async_hooks";
import type { ToolContext } from "../agents/skills/toolset";
import type { Project } from "../base/project/project";
import type { Session } from "../sessions/session";

export type Hosted = {
  name: string;
  project: Project;
  session: Session;
  test?: ToolContext["test"];
  warn(text: string): void;
};

/** The workflow that the calling code is part of, for the functions that users import and call without a context. */
export const hosted = new AsyncLocalStorage<Hosted>();
