// The tools that look beyond one repository.
import { z } from "zod";
import { segment } from "../service/address";
import { listing } from "../service/reply";
import { type Operation, operation } from "../service/service";
import type { GitHub } from "./client";
import { Issue, Login, RANGE, Word } from "./shapes";

const Repo = z.object({
  full_name: z.string(),
  description: z.string().nullish(),
  private: z.boolean().optional(),
  default_branch: z.string().optional(),
});
const Match = z.object({ path: z.string(), repository: Repo.transform(({ full_name }) => full_name) });
const User = z.object({ login: z.string(), name: z.string().nullish(), type: z.string(), html_url: z.string() });

export function findingTools(github: GitHub): Operation[] {
  function search(what: string, endpoint: string, item: z.ZodType): Operation {
    const Results = z.object({ items: z.array(item) }).transform(({ items }) => items);
    return operation(
      `github_search_${what}`,
      `Search ${endpoint}, in GitHub's query syntax`,
      { query: Word, ...RANGE },
      (args) => listing(what, github.pages(Results, `/search/${endpoint}`, { q: args.query }), args),
    );
  }
  const user = (login?: string): Promise<z.infer<typeof User>> =>
    github.json(User, login ? `/users/${segment(login)}` : "/user");

  async function reposPath(owner?: string): Promise<string> {
    if (!owner) return "/user/repos";
    // Only the path for organisations lists their private repositories.
    return `/${(await user(owner)).type === "Organization" ? "orgs" : "users"}/${segment(owner)}/repos`;
  }

  return [
    search("repos", "repositories", Repo),
    search("issues", "issues", Issue),
    search("code", "code", Match),
    operation(
      "github_list_repos",
      "The repositories of owner, or those that the token reaches",
      { owner: Word.optional(), ...RANGE },
      async (args) =>
        listing("repos", github.pages(z.array(Repo), await reposPath(args.owner), { sort: "updated" }), args),
    ),
    operation("github_list_orgs", "The organisations of the token's user", RANGE, (range) =>
      listing("orgs", github.pages(z.array(Login), "/user/orgs"), range),
    ),
    operation("github_get_user", "A user, or the token's own", { username: Word.optional() }, ({ username }) =>
      user(username),
    ),
  ];
}
