// What running a node of the recipe again takes over from its session: outputs, variables and the base URL.
import { cpSync, existsSync } from "node:fs";
import { branchUrl } from "../project/branch-url";
import type { Project } from "../project/project";
import { FILES, type Session, type SessionInfo } from "../session/session";
import type { Test } from "../spec/model";
import { BASE_URL } from "../steps/address";
import type { Settings } from "./handles";
import { type NodeName, OUTPUTS } from "./recipe";

export type Again = {
  session: Session;
  info: SessionInfo;
  /** As preflight is to read it. */
  test: Test;
  node: NodeName;
  /** Also the nodes after it. */
  onward?: boolean;
  /** In a new session. */
  copy?: boolean;
  /** In place of the instructions that the node's agent gets. */
  prompt?: string;
};

export type Restart = { nodes: NodeName[]; state: Record<string, unknown>; test: Test; settings: Settings };

const NODES = Object.keys(OUTPUTS) as NodeName[];
const before = (node: NodeName): NodeName[] => NODES.slice(0, NODES.indexOf(node));

export async function restartOf(again: Again, project: Project, given: Settings): Promise<Restart> {
  const { session, node } = again;
  const state: Record<string, unknown> = { test: again.test };
  for (const name of before(node)) state[name] = await session.read<unknown>(FILES.result(name), OUTPUTS[name]);
  const read = await session.read(FILES.result("preflight"), OUTPUTS.preflight).catch(() => undefined);
  const ran = await session.read(FILES.result("execute_live"), OUTPUTS.execute_live).catch(() => undefined);
  // Values that came from flags are not on the command line now. Secrets were never stored.
  const uses = ran?.variables ?? [];
  const variables = uses.flatMap(({ name, source, value }) =>
    source === "given" && value !== undefined && name !== BASE_URL ? [[name, value]] : [],
  );
  const secrets = uses.flatMap(({ name, source }) => (source === "secret" ? [name] : []));
  const saved = node === "preflight" ? undefined : read;
  // A copy is compared with its parent, so it goes to the same app.
  const earlier = saved ?? (again.copy && !read?.layout?.startAddress ? read : undefined);
  const kept = earlier?.baseUrl === project.config.baseUrl ? undefined : earlier?.baseUrl;
  const baseUrl = given.baseUrl ?? (earlier ? kept : branchUrl(project));
  if (saved) state.preflight = { ...saved, baseUrl: baseUrl ?? saved.baseUrl };
  return {
    nodes: again.onward ? NODES.slice(NODES.indexOf(node)) : [node],
    state,
    test: saved ?? again.test,
    settings: {
      ...given,
      baseUrl,
      secrets: [...secrets, ...given.secrets],
      variables: { ...Object.fromEntries(variables), ...given.variables },
    },
  };
}

/** Nothing of the node itself or of a later one is copied, so that no old verdict stands for the new run. */
export function copyEarlierWork({ session, node }: Again, copy: Session): void {
  const folders: string[] = [...before(node), ...(node === "generate_script" ? ["video"] : [])];
  for (const folder of folders.filter((folder) => existsSync(session.file(folder))))
    cpSync(session.file(folder), copy.file(folder), { recursive: true });
}
