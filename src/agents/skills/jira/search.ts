// Searching by JQL, which alone is paged by token.
import { z } from "zod";
import { listing, type Portion } from "../service/reply";
import { API, type Jira, PAGE_SIZE } from "./client";
import { BRIEF_FIELDS, BriefIssue } from "./shapes";

const Results = z.object({ issues: z.array(BriefIssue), nextPageToken: z.string().nullish() });

export function search(jira: Jira, jql: string, range: { offset: number; limit: number }): Promise<Portion> {
  const maxResults = Math.min(range.offset + range.limit, PAGE_SIZE);
  return listing(
    "issues",
    async (cursor) => {
      const json = { jql, fields: BRIEF_FIELDS, maxResults, nextPageToken: cursor };
      const call = { method: "POST", json, reads: true } as const;
      const { issues, nextPageToken } = await jira.json(Results, `${API}/search/jql`, call);
      if (issues.length === 0 && !cursor) await jira.confirmLogin();
      return { items: issues, next: (issues.length > 0 && nextPageToken) || undefined };
    },
    range,
  );
}
