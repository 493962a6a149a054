import type { Login } from "../../base/hub/credentials";

type Place = Pick<Login, "url" | "project">;

export function dashboardLink({ url, project }: Place): string {
  return `${url}/p/${project}/`;
}

export function runLink(place: Place, runId: string): string {
  return `${dashboardLink(place)}#/?run=${runId}`;
}

export function sessionLink(place: Place, sessionId: string): string {
  return `${dashboardLink(place)}#/sessions/${sessionId}`;
}
