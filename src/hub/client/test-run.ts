// What `zibby test` has to do with a hub. Without one, it loads none of the hub's code.
import type { Env } from "../../base/environment";
import { ZibbyError } from "../../base/errors";
import { mayHaveHub } from "../../base/hub/presence";
import type { Project } from "../../base/project/project";
import type { RunReport } from "../../model/report";
import type { Flags } from "../../suite/flags";
import type { StoredTests } from "./stored-tests";
import type { Sync, Upload } from "./sync";

/** Nothing unless `--sources` or `--execution` is given. */
export async function storedFor(
  flags: Flags,
  specs: string[],
  project: Project,
  realEnv: Env,
): Promise<StoredTests | undefined> {
  if (!flags.sources && !flags.execution) return undefined;
  if (specs.length > 0)
    throw new ZibbyError(
      `--${flags.sources ? "sources" : "execution"} runs stored cases, and takes no spec.`,
      "Separate the ids of --sources by commas, with no space.",
    );
  const [{ requireHub }, { storedTests }] = await Promise.all([
    import("../../base/hub/client"),
    import("./stored-tests"),
  ]);
  return storedTests(requireHub(realEnv, project.config.hub.project), project, flags);
}

export async function uploadFor(report: RunReport, flags: Flags, sync: Sync): Promise<Upload | undefined> {
  // A node that runs again changes its session, and the hub keeps a session as it first got it.
  if (flags.node) return void (flags.sync && sync.reporter.note("A node that runs again is not uploaded."));
  const isAsked = flags.sync ?? (flags.execution ? true : undefined);
  const isUsual = !flags.watch && sync.project.config.hub.sync && mayHaveHub(sync.realEnv);
  if (!(isAsked ?? isUsual)) return undefined;
  return (await import("./sync")).syncRun(report, { ...sync, isAsked, strict: flags.strict });
}
