import type { Env } from "../../base/environment";
import { printWarning } from "../../base/messages";
import { locateProject } from "../../base/project/root";
import type { MemoryOptions } from "../memory";

/** What every function of the SDK takes. */
export interface Access {
  /** A folder in the project. The default is the working directory. */
  cwd?: string;
  env?: Env;
  /** Gets each warning, with its remedy. The default prints it to stderr. */
  warn?: (message: string) => void;
}

export async function resolveAccess(access: Access): Promise<MemoryOptions> {
  const { cwd = process.cwd(), env = process.env, warn = printWarning } = access;
  return { ...(await locateProject(cwd, env)), warn };
}
