// The tools for sprints, which belong to a project's boards.
import { z } from "zod";
import { ZibbyError } from "../../../base/errors";
import { ServiceRefusal } from "../service/http";
import { collect, limitOf, Offset } from "../service/paging";
import { Portion } from "../service/reply";
import { type Operation, operation } from "../service/service";
import type { Jira } from "./client";
import { search } from "./search";
import { IssueKey, ProjectKey } from "./shapes";

const AGILE = "/rest/agile/1.0";
export const SprintId = z.int().min(1);
const Board = z.object({ id: z.number() });
const Sprint = z.object({
  id: z.number(),
  name: z.string(),
  state: z.string(),
  startDate: z.string().optional(),
  endDate: z.string().optional(),
});
type Sprint = z.infer<typeof Sprint>;

async function sprintsOf(jira: Jira, projectKeyOrId: string, state?: string): Promise<Sprint[]> {
  const boards = await collect(jira.pages(Board, "values", `${AGILE}/board`, { projectKeyOrId }));
  // One sprint may show on several boards.
  const sprints = new Map<number, Sprint>();
  for (const { id } of boards.items) {
    const pages = jira.pages(Sprint, "values", `${AGILE}/board/${id}/sprint`, { state });
    const { items } = await collect(pages).catch((error) => {
      // Nothing but this refusal tells that a board has no sprints turned on.
      if (error instanceof ServiceRefusal && error.status === 400) return { items: [] };
      throw error;
    });
    for (const sprint of items) sprints.set(sprint.id, sprint);
  }
  return [...sprints.values()];
}

export async function activeSprint(jira: Jira, projectKey: string): Promise<number> {
  const sprints = await sprintsOf(jira, projectKey, "active");
  if (sprints[0] && sprints.length === 1) return sprints[0].id;
  throw new ZibbyError(
    `${projectKey} has ${sprints.length} active sprints.`,
    "Choose a sprint by its id, from jira_list_sprints.",
  );
}

export async function moveToSprint(jira: Jira, key: string, sprintId: number): Promise<object> {
  await jira.send(`${AGILE}/sprint/${sprintId}/issue`, { method: "POST", json: { issues: [key] } });
  return { key, sprintId };
}

export function sprintTools(jira: Jira): Operation[] {
  return [
    operation(
      "jira_list_sprints",
      "The sprints of a project",
      { projectKey: ProjectKey, state: z.enum(["active", "future", "closed"]).optional(), offset: Offset },
      async ({ projectKey, state, offset }) =>
        new Portion("sprints", await sprintsOf(jira, projectKey, state), { offset }),
    ),
    operation(
      "jira_get_sprint_issues",
      "The issues in a sprint",
      { sprintId: SprintId, maxResults: limitOf(50), offset: Offset },
      ({ sprintId, maxResults: limit, offset }) =>
        search(jira, `sprint = ${sprintId} ORDER BY rank`, { limit, offset }),
    ),
    operation(
      "jira_move_issue_to_sprint",
      "Put an issue into a sprint",
      { issueKey: IssueKey, sprintId: SprintId },
      ({ issueKey, sprintId }) => moveToSprint(jira, issueKey, sprintId),
    ),
    operation(
      "jira_move_to_active_sprint",
      "Put an issue into the active sprint of its project, or of projectKey",
      { issueKey: IssueKey, projectKey: ProjectKey.optional() },
      async ({ issueKey, projectKey = issueKey.replace(/-\d+$/, "") }) =>
        moveToSprint(jira, issueKey, await activeSprint(jira, projectKey)),
    ),
  ];
}
