// The tools that read issues and projects.
import { z } from "zod";
import { limitOf, Offset } from "../service/paging";
import { listing, Portion } from "../service/reply";
import { type Operation, operation } from "../service/service";
import { API, type Jira } from "./client";
import { bind } from "./jql";
import { search } from "./search";
import { Comment, IssueKey, Name, ProjectKey, WHOLE_FIELDS, WholeIssue } from "./shapes";

const Project = z.object({ key: z.string(), name: z.string() });
const IssueType = z.object({ id: z.string(), name: z.string(), subtask: z.boolean().optional() });
const StatusesByType = z
  .array(z.object({ statuses: z.array(Name) }))
  .transform((types) => types.flatMap(({ statuses }) => statuses));

export function readingTools(jira: Jira): Operation[] {
  return [
    operation(
      "jira_search",
      "Find issues by JQL. Write ? for any text from a page or a ticket, and give that text in values",
      { jql: z.string().min(1), values: z.array(z.string()).default([]), maxResults: limitOf(20), offset: Offset },
      ({ jql, values, maxResults: limit, offset }) => search(jira, bind(jql, values), { limit, offset }),
    ),
    operation(
      "jira_get_issue",
      "Read an issue. fields names more to read, such as customfield_10020",
      { issueKey: IssueKey, fields: z.array(z.string()).default([]), offset: Offset },
      async ({ issueKey, fields: more, offset }) => {
        const query = { fields: [...WHOLE_FIELDS, ...more].join(",") };
        const { key, fields } = await jira.json(WholeIssue, `${API}/issue/${issueKey}`, { query });
        const { description, ...rest } = fields;
        const beside = { key, url: jira.linkTo(key), ...rest };
        return new Portion("description", description ?? "", { offset, beside });
      },
    ),
    operation(
      "jira_get_comments",
      "An issue's comments, newest first",
      { issueKey: IssueKey, maxResults: limitOf(50), offset: Offset },
      ({ issueKey, maxResults: limit, offset }) => {
        const pages = jira.pages(Comment, "comments", `${API}/issue/${issueKey}/comment`, { orderBy: "-created" });
        return listing("comments", pages, { limit, offset });
      },
    ),
    operation(
      "jira_list_projects",
      "The projects that the account sees",
      { limit: limitOf(100), offset: Offset },
      (range) => listing("projects", jira.pages(Project, "values", `${API}/project/search`), range),
    ),
    operation(
      "jira_list_statuses",
      "The statuses of a project, or of the whole site",
      { projectKey: ProjectKey.optional() },
      async ({ projectKey }) => {
        const names = await (projectKey
          ? jira.json(StatusesByType, `${API}/project/${projectKey}/statuses`)
          : jira.json(z.array(Name), `${API}/status`));
        return { statuses: [...new Set(names)] };
      },
    ),
    operation(
      "jira_list_issue_types",
      "The types of issue that can be created in a project",
      { projectKey: ProjectKey, limit: limitOf(100), offset: Offset },
      ({ projectKey, ...range }) => {
        const pages = jira.pages(IssueType, "issueTypes", `${API}/issue/createmeta/${projectKey}/issuetypes`);
        return listing("issueTypes", pages, range);
      },
    ),
  ];
}
