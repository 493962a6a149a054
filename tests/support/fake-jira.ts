// A small Jira Cloud with one project, SHOP. It refuses any document that Atlassian's own schema refuses.
import Ajv from "ajv-draft-04";
import schema from "./adf-schema/full.json";
import { type StandIn, standIn } from "./services";

export const isAdf: (document: unknown) => boolean = new Ajv({ strict: false, code: { optimize: false } }).compile(
  schema,
);

const EMAIL = "qa@example.test";
const TOKEN = "jira-token-5f1c9e27d0";
const BASIC = `Basic ${btoa(`${EMAIL}:${TOKEN}`)}`;
const GATEWAY = "/ex/jira/cloud-1";
/** Jira gives fewer than it is asked for when it likes. */
const PAGE = 3;
const TYPES = ["Task", "Bug", "Story", "Epic"].map((name, index) => ({ id: String(index + 1), name }));
const STATUSES = ["To Do", "In Progress", "Done"].map((name) => ({ name }));
const TRANSITIONS = ["Reopen", "Start", "Finish"].map((name, index) => ({
  id: `${index + 1}1`,
  name,
  to: STATUSES[index],
}));

type Fields = Record<string, unknown>;
type FakeIssue = { key: string; fields: Fields; comments: Fields[]; files: File[]; sprint?: number };
export interface FakeJira extends StandIn {
  env: Record<string, string>;
  oauthEnv: Record<string, string>;
  issues: FakeIssue[];
  sprints: { id: number; name: string; state: string }[];
  add(fields: Fields): FakeIssue;
}

const refuse = (status: number, message: string, errors = {}): Response =>
  Response.json({ errorMessages: message ? [message] : [], errors }, { status });
const noIssue = (): Response => refuse(404, "Issue does not exist or you do not have permission to see it.");
const done = (): Response => new Response(null, { status: 204 });
const shown = ({ key, fields }: FakeIssue, names: string[] = []): object =>
  names.length > 0
    ? { key, fields: Object.fromEntries(names.map((name) => [name, fields[name] ?? null])) }
    : { id: "1" };

function faultOf({ summary, description, issuetype, priority }: Fields): Response | undefined {
  const errors = {
    ...(/\n/.test(String(summary)) && { summary: "The summary is invalid because it contains newline characters." }),
    ...(description != null && !isAdf(description) && { description: "Operation value must be an Atlassian Document" }),
    ...(!!issuetype &&
      !TYPES.some(({ name }) => name === Object(issuetype).name) && { issuetype: "Specify a valid issue type" }),
    ...(typeof priority === "string" && { priority: "Specify the priority as an object" }),
  };
  return Object.keys(errors).length > 0 ? refuse(400, "", errors) : undefined;
}

function page(key: string, all: unknown[], query: URLSearchParams): Response {
  const startAt = Number(query.get("startAt"));
  return Response.json({ [key]: all.slice(startAt, startAt + PAGE), startAt, maxResults: PAGE, total: all.length });
}

/** It knows `project = …` and `sprint = …`. Any other restriction matches every issue. */
function search(
  issues: FakeIssue[],
  body: { jql: string; fields?: string[]; maxResults: number; nextPageToken?: string },
): Response {
  if (/^\s*order by/i.test(body.jql)) return refuse(400, "Unbounded JQL queries are not allowed here.");
  const [, field, value] = /^(project|sprint) = (\w+)/.exec(body.jql) ?? [];
  const found = issues.filter(({ sprint }) => !field || value === (field === "project" ? "SHOP" : String(sprint)));
  const start = Number(body.nextPageToken?.slice("after-".length) ?? 0);
  const end = start + Math.min(PAGE, body.maxResults);
  const isLast = end >= found.length;
  const nextPageToken = isLast ? undefined : `after-${end}`;
  return Response.json({
    issues: found.slice(start, end).map((issue) => shown(issue, body.fields)),
    isLast,
    nextPageToken,
  });
}

async function issueRoute(
  issue: FakeIssue,
  route: string,
  request: Request,
  query: URLSearchParams,
): Promise<Response> {
  switch (route) {
    case "GET ":
      return Response.json(shown(issue, query.get("fields")?.split(",")));
    case "PUT ": {
      const { fields } = await request.json();
      const fault = faultOf(fields);
      if (!fault) Object.assign(issue.fields, fields);
      return fault ?? done();
    }
    case "GET /comment":
      return page(
        "comments",
        query.get("orderBy") === "-created" ? issue.comments.toReversed() : issue.comments,
        query,
      );
    case "POST /comment": {
      const { body } = await request.json();
      if (!isAdf(body)) return refuse(400, "", { comment: "Comment body is not valid!" });
      issue.comments.push({ id: String(issue.comments.length + 1), author: { displayName: "QA" }, body });
      return Response.json(issue.comments.at(-1), { status: 201 });
    }
    case "GET /transitions":
      return Response.json({ transitions: TRANSITIONS });
    case "POST /transitions": {
      const { transition } = await request.json();
      issue.fields.status = TRANSITIONS.find(({ id }) => id === transition.id)?.to;
      return done();
    }
    case "POST /attachments": {
      if (request.headers.get("x-atlassian-token") !== "no-check")
        return new Response("XSRF check failed", { status: 403 });
      const file = (await request.formData()).get("file") as File;
      return Response.json([{ id: String(issue.files.push(file)), filename: file.name, size: file.size }]);
    }
    default:
      return refuse(405, "No such method");
  }
}

export function fakeJira(): FakeJira {
  const issues: FakeIssue[] = [];
  const sprints = ["closed", "active", "future"].map((state, index) => ({
    id: index + 1,
    name: `Sprint ${index + 1}`,
    state,
  }));

  function add(fields: Fields): FakeIssue {
    const issue = {
      key: `SHOP-${issues.length + 1}`,
      fields: { status: STATUSES[0], ...fields },
      comments: [],
      files: [],
    };
    issues.push(issue);
    return issue;
  }

  async function signedIn(request: Request, path: string, query: URLSearchParams): Promise<Response> {
    const [, key, rest] = /^\/api\/3\/issue\/(\w+-\d+)(.*)/.exec(path) ?? [];
    const issue = issues.find((each) => each.key === key);
    if (key) return issue ? issueRoute(issue, `${request.method} ${rest}`, request, query) : noIssue();
    switch (`${request.method} ${path.replace(/(?<=sprint\/)\d+/, "N")}`) {
      case "GET /api/3/myself":
        return Response.json({ accountId: "a1" });
      case "POST /api/3/search/jql":
        return search(issues, await request.json());
      case "POST /api/3/issue": {
        const { fields } = await request.json();
        if (fields.project?.key !== "SHOP") return refuse(400, "", { project: "valid project is required" });
        return faultOf(fields) ?? Response.json({ id: "1", key: add(fields).key }, { status: 201 });
      }
      case "GET /api/3/project/search":
        return page("values", [{ id: "1", key: "SHOP", name: "Shop" }], query);
      case "GET /api/3/issue/createmeta/SHOP/issuetypes":
        return page("issueTypes", TYPES, query);
      case "GET /api/3/project/SHOP/statuses":
        return Response.json(TYPES.map((type) => ({ ...type, statuses: STATUSES })));
      case "GET /api/3/status":
        return Response.json([...STATUSES, { name: "Archived" }]);
      case "GET /agile/1.0/board":
        return page("values", [{ id: 1 }, { id: 2 }, { id: 3 }], query);
      case "GET /agile/1.0/board/1/sprint":
        return refuse(400, "The board does not support sprints");
      case "GET /agile/1.0/board/2/sprint":
      case "GET /agile/1.0/board/3/sprint":
        return page(
          "values",
          sprints.filter(({ state }) => state === (query.get("state") ?? state)),
          query,
        );
      case "POST /agile/1.0/sprint/N/issue": {
        const sprint = sprints.find(({ id }) => path.endsWith(`/${id}/issue`));
        const keys: string[] = (await request.json()).issues;
        for (const each of issues) if (sprint && keys.includes(each.key)) each.sprint = sprint.id;
        return sprint ? done() : refuse(404, "We could not find the sprint");
      }
      default:
        return refuse(404, "No such resource");
    }
  }

  const server = standIn((request) => {
    const { pathname, searchParams } = new URL(request.url);
    const login = request.headers.get("authorization");
    const viaGateway = pathname.startsWith(GATEWAY);
    if (login === BASIC || (viaGateway && login === `Bearer ${TOKEN}`))
      return signedIn(request, pathname.replace(/^.*?\/rest/, ""), searchParams);
    if (viaGateway || pathname.endsWith("/myself")) return Response.json({ message: "Unauthorized" }, { status: 401 });
    // A site takes a wrong token for a visitor, who sees nothing.
    const answer = pathname.endsWith("/search/jql") ? Response.json({ issues: [], isLast: true }) : noIssue();
    answer.headers.set("x-seraph-loginreason", "AUTHENTICATED_FAILED");
    return answer;
  });
  const env = { JIRA_BASE_URL: server.url, JIRA_EMAIL: EMAIL, JIRA_API_TOKEN: TOKEN };
  const oauthEnv = { ATLASSIAN_API_URL: server.url, ATLASSIAN_CLOUD_ID: "cloud-1", ATLASSIAN_ACCESS_TOKEN: TOKEN };
  return { ...server, env, oauthEnv, issues, sprints, add };
}
