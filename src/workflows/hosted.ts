import { AsyncLocalStorage } from "node:async_hooks";
import type { Project } from "../project/project";
import type { Session } from "../session/session";
import type { Site } from "../skills/kit";

export type Hosted = {
  name: string;
  project: Project;
  session: Session;
  test?: Site["test"];
  warn(text: string): void;
};

/** The workflow that the calling code is part of, for the functions that users import and call without a context. */
export const hosted = new AsyncLocalStorage<Hosted>();
