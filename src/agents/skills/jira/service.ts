import { defineService, type Service } from "../service/service";
import { Jira } from "./client";
import { readingTools } from "./read";
import { sprintTools } from "./sprints";
import { writingTools } from "./write";

export const jira: Service = defineService({
  id: "jira",
  description: "Search, read, create and change issues in Jira Cloud",
  logins: [
    ["JIRA_BASE_URL", "JIRA_EMAIL", "JIRA_API_TOKEN"],
    ["ATLASSIAN_ACCESS_TOKEN", "ATLASSIAN_CLOUD_ID"],
  ],
  optional: ["ATLASSIAN_INSTANCE_URL", "ATLASSIAN_API_URL"],
  secret: ["JIRA_API_TOKEN", "ATLASSIAN_ACCESS_TOKEN"],
  operations(options) {
    const client = new Jira(options);
    return [...readingTools(client), ...writingTools(client, options.folder), ...sprintTools(client)];
  },
});
