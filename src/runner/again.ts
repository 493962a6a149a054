// What running a node of the recipe again takes over from its session: outputs, variables and the base URL.
import { ZibbyError } from "../base/errors";
import { branchUrl } from "../base/project/branch-url";
import type { Project } from "../base/project/project";
import { BASE_URL } from "../model/address";
import { looseName } from "../model/name-key";
import type { Test } from "../model/test";
import { FILES, type SessionInfo } from "../sessions/format";
import { literalNamesIn, withLiterals } from "../sessions/secrets";
import type { Session } from "../sessions/session";
import type { Settings } from "./handles";
import { literalsFrom, type Source } from "./literals";
import { NODES, type NodeName, OUTPUTS } from "./recipe";
import { readRecording, recordingPath } from "./recordings/store";

export type Again = {
  session: Session;
  info: SessionInfo;
  /** As preflight is to read it. */
  test: Test;
  /** The test as its spec has it now, if that can be read. */
  spec?: Test;
  node: NodeName;
  /** Also the nodes after it. */
  onward?: boolean;
  /** In a new session. */
  copy?: boolean;
  /** In place of the instructions that the node's agent gets. */
  prompt?: string;
};

export type Restart = { nodes: NodeName[]; state: Record<string, unknown>; test: Test; settings: Settings };

const before = (node: NodeName): NodeName[] => NODES.slice(0, NODES.indexOf(node));

/** An inline spec is gone with its command line, but its recording has its lines. */
function literalsFor({ spec, info }: Again, saved: Source, project: Project, given: Settings): Map<string, string> {
  const recorded = (): Test["lines"] =>
    (readRecording(recordingPath(project, info.test)).recording?.lines ?? []).map(({ line: text }, index) => ({
      file: info.test.spec,
      line: index + 1,
      text,
      section: "step",
    }));
  const names = literalNamesIn(saved);
  if (names.length === 0) return new Map();
  const baseUrl = given.baseUrl ?? branchUrl(project) ?? project.config.baseUrl;
  const found = literalsFrom({ ...(spec ?? { lines: recorded(), data: {} }), baseUrl }, saved);
  return new Map([...found, ...Object.entries(given.variables).filter(([name]) => names.includes(name))]);
}

function refuseMasked(data: unknown, { spec }: Test): void {
  const [name] = literalNamesIn(data);
  if (name)
    throw new ZibbyError(
      `The session keeps no password or token, and ${spec} no longer shows what {{${name}}} stands for.`,
      `Give it with --var ${name}=…, or run the test afresh.`,
    );
}

export function restartOf(again: Again, project: Project, given: Settings): Restart {
  const { session, node } = again;
  const state: Record<string, unknown> = {};
  for (const name of before(node)) state[name] = session.read<unknown>(FILES.result(name), OUTPUTS[name]);
  const masked = session.json(FILES.result("preflight"), OUTPUTS.preflight);
  const literals = literalsFor(again, masked ?? again.info.test, project, given);
  const read = masked && withLiterals(masked, literals);
  const test = withLiterals(again.test, literals);
  const ran = session.json(FILES.result("execute_live"), OUTPUTS.execute_live);
  // Values that came from flags are not on the command line now. Secrets were never stored.
  const uses = withLiterals(ran?.variables ?? [], literals);
  const isData = (name: string, value: string): boolean =>
    Object.entries(test.data).some(([label, own]) => looseName(label) === looseName(name) && own === value);
  const variables = uses.flatMap(({ name, source, value }) =>
    source === "given" && value !== undefined && name !== BASE_URL && !isData(name, value) ? [[name, value]] : [],
  );
  const secrets = uses.flatMap(({ name, source }) => (source === "secret" ? [name] : []));
  const saved = node === "preflight" ? undefined : read;
  // A copy is compared with its parent, so it goes to the same app.
  const earlier = saved ?? (again.copy && !read?.layout?.startAddress ? read : undefined);
  const kept = earlier?.baseUrl === project.config.baseUrl ? undefined : earlier?.baseUrl;
  const baseUrl = given.baseUrl ?? (earlier ? kept : branchUrl(project));
  if (saved) state.preflight = { ...saved, baseUrl: baseUrl ?? saved.baseUrl };
  const nodes = again.onward ? NODES.slice(NODES.indexOf(node)) : [node];
  if (nodes.includes("execute_live")) refuseMasked([(saved ?? test).lines, (saved ?? test).data, baseUrl], test);
  return {
    nodes,
    state: { ...state, test },
    test: saved ?? test,
    settings: {
      ...given,
      literals,
      baseUrl,
      secrets: [...secrets, ...given.secrets],
      variables: { ...Object.fromEntries(variables), ...given.variables },
    },
  };
}

/** Nothing of the node itself or of a later one is copied, so that no old verdict stands for the new run. */
export function copyEarlierWork({ session, node }: Again, copy: Session): void {
  copy.copyFrom(session, [...before(node), ...(node === "generate_script" ? ["video"] : [])]);
}
