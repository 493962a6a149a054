// The web app's way to its data, from a server or from the files of a static report. It runs in the browser.
import { listSessions } from "../suite/history/listing";
import type { CaseView, ExecutionView, JobView } from "./hub-views";
import type { About, ApprovalsView, Listing, MemoryView, Query, Rerun, Row, RunSummary, SessionView } from "./views";

const POLL_MS = 700;
const PATIENCE_MS = 90_000;
const TOKEN = "zibby-token";

export type Paging = { limit: number; offset: number };

export class Refusal extends Error {
  constructor(
    message: string,
    readonly hint: string,
  ) {
    super(message);
  }
}

const isReport = (): boolean => document.documentElement.hasAttribute("data-report");

/** Moves the launch's token out of the address, which people copy. Call it before the router starts. */
export function takeToken(): void {
  const token = new URLSearchParams(location.search).get("token");
  if (!token) return;
  localStorage.setItem(TOKEN, token);
  history.replaceState(null, "", location.pathname + location.hash);
}

export const authorization = (): Record<string, string> => ({ Authorization: `Bearer ${localStorage.getItem(TOKEN)}` });

export async function request<T>(path: string, init?: RequestInit): Promise<T> {
  const response = await fetch(`api/${path}`, { ...init, signal: AbortSignal.timeout(PATIENCE_MS) }).catch(() => {
    throw new Refusal("Studio does not answer.", "Start it again, and open the address that it prints.");
  });
  const body = await response.json().catch(() => undefined);
  if (response.ok && body) return body;
  throw new Refusal(body?.error?.message ?? `The server answered ${response.status}.`, body?.error?.hint ?? "");
}

/** A page opened from the file system may not fetch, but may load scripts. Each leaves its data on its own element. */
function fromScript<T>(path: string): Promise<T> {
  return new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: `api/${path}.js`, data: undefined as T });
    script.onload = () => resolve(script.data);
    script.onerror = () => reject(new Refusal("This is not in the report.", "Choose a run from the list."));
    document.head.append(script);
    script.remove();
  });
}

const get = <T>(path: string): Promise<T> => (isReport() ? fromScript(path) : request(path));
const pageQuery = ({ limit, offset }: Paging): string => `limit=${limit}&offset=${offset}`;
const sessionPath = (id: string): string => `sessions/${encodeURIComponent(id)}`;

export function post<T>(path: string, body: object, init?: RequestInit): Promise<T> {
  const headers = { "Content-Type": "application/json", ...authorization() };
  return request(path, { ...init, method: "POST", headers, body: JSON.stringify(body) });
}

/** Each call rejects with a Refusal. */
export const client = {
  about: (): Promise<About> => get("about"),
  async list(query: Query = {}): Promise<Listing> {
    if (isReport())
      return listSessions(
        { rows: await fromScript<Row[]>("sessions"), runs: await fromScript<RunSummary[]>("runs") },
        query,
      );
    const given = Object.entries(query).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
    return request(`sessions?${new URLSearchParams(given)}`);
  },
  session: (id: string): Promise<SessionView> => get(sessionPath(id)),
  memory: (): Promise<MemoryView> => get("memory"),
  approvals: (): Promise<ApprovalsView> => request("approvals"),
  approve: (description: string): Promise<ApprovalsView> => post("approvals", { description }),
  cases: (): Promise<CaseView[]> => request("cases"),
  executions: (paging: Paging): Promise<ExecutionView[]> => request(`executions?${pageQuery(paging)}`),
  execution: (id: string): Promise<ExecutionView> => request(`executions/${encodeURIComponent(id)}`),
  jobs: (paging: Paging): Promise<JobView[]> => request(`jobs?${pageQuery(paging)}`),
  job: (id: string): Promise<JobView> => request(`jobs/${encodeURIComponent(id)}`),
  fileUrl: (id: string, path: string): string =>
    `api/${sessionPath(id)}/files/${path.split("/").map(encodeURIComponent).join("/")}`,
  /** Resolves as soon as the new session exists. */
  rerun: (id: string, rerun: Rerun): Promise<{ sessionId: string }> => post(`${sessionPath(id)}/rerun`, rerun),
  stop: (id: string): Promise<object> => post(`${sessionPath(id)}/stop`, {}),
};

/** Loads now, and again while the tab is visible. `show` hears only of changes. Returns the function that ends it. */
export function follow<T>(load: () => Promise<T>, show: (value: T) => void, fail: (why: Refusal) => void): () => void {
  let [shown, isOver] = ["", false];
  const look = async (): Promise<void> => {
    if (isOver) return;
    if (!shown || !document.hidden) {
      const [value, why] = await load().then(
        (value) => [value] as const,
        (why: Refusal) => [undefined, why] as const,
      );
      const seen = why?.message ?? JSON.stringify(value);
      if (seen !== shown && !isOver) why ? fail(why) : show(value as T);
      shown = seen;
    }
    if (!isReport()) setTimeout(look, POLL_MS);
  };
  void look();
  return () => {
    isOver = true;
  };
}
