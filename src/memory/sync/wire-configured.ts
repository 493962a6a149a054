import { withRemedy } from "../../base/errors";
import { loadProject } from "../../base/project/project";
import type { Wired } from "./commands";

/** Follows `memorySync.remote`. Nothing that goes wrong here stops init. */
export async function wireConfiguredRemote(cwd: string): Promise<Wired | null> {
  try {
    const address = (await loadProject(cwd, process.env)).config.memorySync.remote;
    return address ? await (await import("./commands")).wireMemoryRemote(address, { cwd }) : null;
  } catch (error) {
    return { remote: null, problem: withRemedy(error) };
  }
}
