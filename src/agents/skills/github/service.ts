import { defineService, type Service } from "../service/service";
import { GitHub } from "./client";
import { codeTools } from "./code";
import { findingTools } from "./find";
import { issueTools } from "./issues";
import { pullTools } from "./pulls";

export const github: Service = defineService({
  id: "github",
  description: "Read and commit files, and work with pull requests and issues, on GitHub",
  logins: [["GITHUB_TOKEN"]],
  optional: ["GITHUB_API_URL"],
  secret: ["GITHUB_TOKEN"],
  operations(options) {
    const client = new GitHub(options);
    return [codeTools, pullTools, issueTools, findingTools].flatMap((tools) => tools(client));
  },
});
