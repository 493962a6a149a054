// The tools that create and change issues.
import { z } from "zod";
import { messageOf, ZibbyError } from "../../../base/errors";
import { localFile } from "../service/local-file";
import { type Operation, operation } from "../service/service";
import { toAdf } from "./adf";
import { API, type Jira } from "./client";
import { Attachment, IssueKey, LongText, Name, ProjectKey } from "./shapes";
import { activeSprint, moveToSprint, SprintId } from "./sprints";

const oneLine = (text: string): string => text.replace(/\s+/g, " ").trim();
const Summary = z.string().overwrite(oneLine).min(1).max(255);
const Label = z.string().refine((label) => /^\S+$/.test(label), "a label has no spaces");
const Transitions = z.object({ transitions: z.array(z.object({ id: z.string(), name: z.string(), to: Name })) });

/** The fields that take a plain string here, though Jira wants more. */
const FROM_TEXT = new Map<string, (text: string) => unknown>([
  ["summary", oneLine],
  ["description", toAdf],
  ["environment", toAdf],
  ["priority", (name) => ({ name })],
  ["issuetype", (name) => ({ name })],
  ["assignee", (accountId) => ({ accountId })],
  ["project", (key) => ({ key })],
  ["parent", (key) => ({ key })],
]);

function asJiraFields(fields: Record<string, unknown>): Record<string, unknown> {
  const convert = (name: string, value: unknown): unknown =>
    (typeof value === "string" ? FROM_TEXT.get(name)?.(value) : undefined) ?? value;
  return Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, convert(name, value)]));
}

async function transition(jira: Jira, issueKey: string, id?: string, status?: string): Promise<object> {
  const path = `${API}/issue/${issueKey}/transitions`;
  const { transitions } = await jira.json(Transitions, path);
  if (!id && !status) return { key: issueKey, transitions };
  const isWanted = (name: string): boolean => name.toLowerCase() === status?.toLowerCase();
  const chosen = id
    ? transitions.find((each) => each.id === id)
    : (transitions.find(({ to }) => isWanted(to)) ?? transitions.find(({ name }) => isWanted(name)));
  if (!chosen) {
    const ways = transitions.map(({ id, name, to }) => `${id} (${name}, to ${to})`).join("; ");
    throw new ZibbyError(`${issueKey} has no transition "${id || status}".`, `It has: ${ways || "none"}.`);
  }
  await jira.send(path, { method: "POST", json: { transition: { id: chosen.id } } });
  return { key: issueKey, status: chosen.to };
}

export function writingTools(jira: Jira, folder?: string): Operation[] {
  return [
    operation(
      "jira_create_issue",
      "Create an issue. The description is plain text. fields sets any other field",
      {
        projectKey: ProjectKey,
        summary: Summary,
        issueType: z.string().default("Task"),
        description: LongText.optional(),
        priority: z.string().optional(),
        labels: z.array(Label).optional(),
        assigneeId: z.string().optional(),
        sprintId: SprintId.optional(),
        moveToActiveSprint: z.boolean().optional(),
        fields: z.record(z.string(), z.unknown()).optional(),
      },
      async ({ projectKey, issueType, assigneeId, sprintId, moveToActiveSprint, fields: others, ...plain }) => {
        const sprint = sprintId ?? (moveToActiveSprint ? await activeSprint(jira, projectKey) : undefined);
        const named = { project: projectKey, issuetype: issueType, assignee: assigneeId, ...plain };
        const json = { fields: asJiraFields({ ...named, ...others }) };
        const { key } = await jira.json(z.object({ key: z.string() }), `${API}/issue`, { method: "POST", json });
        const created = { key, url: jira.linkTo(key) };
        if (sprint === undefined) return created;
        // An error here would invite a second issue.
        return moveToSprint(jira, key, sprint).then(
          () => ({ ...created, sprintId: sprint }),
          (error) => ({ ...created, warning: `It was created, but may not be in the sprint. ${messageOf(error)}` }),
        );
      },
    ),
    operation(
      "jira_edit_issue",
      "Set fields of an issue. summary, description, priority and assignee (an account id) take plain text",
      { issueKey: IssueKey, fields: z.record(z.string(), z.unknown()) },
      async ({ issueKey, fields }) => {
        if ("status" in fields) throw new ZibbyError("An edit cannot set the status.", "Use jira_transition_issue.");
        await jira.send(`${API}/issue/${issueKey}`, { method: "PUT", json: { fields: asJiraFields(fields) } });
        return { key: issueKey, edited: Object.keys(fields) };
      },
    ),
    operation(
      "jira_add_comment",
      "Comment on an issue, in plain text",
      { issueKey: IssueKey, body: LongText.refine((body) => body.trim(), "expected some text") },
      async ({ issueKey, body }) => {
        const call = { method: "POST", json: { body: toAdf(body) } } as const;
        const { id } = await jira.json(z.object({ id: z.string() }), `${API}/issue/${issueKey}/comment`, call);
        return { key: issueKey, commentId: id };
      },
    ),
    operation(
      "jira_transition_issue",
      "Move an issue to another status. With neither transitionId nor toStatus, lists the transitions",
      { issueKey: IssueKey, transitionId: z.coerce.string().optional(), toStatus: z.string().optional() },
      ({ issueKey, transitionId, toStatus }) => transition(jira, issueKey, transitionId, toStatus),
    ),
    operation(
      "jira_add_attachment",
      "Attach a local file to an issue",
      { issueKey: IssueKey, path: z.string().min(1) },
      async ({ issueKey, path }) => {
        const body = new FormData();
        body.set("file", localFile(folder, path));
        const call = { method: "POST", body, headers: { "x-atlassian-token": "no-check" } } as const;
        const [attachment] = await jira.json(z.array(Attachment), `${API}/issue/${issueKey}/attachments`, call);
        return { key: issueKey, attachment };
      },
    ),
  ];
}
