import { defineCommand } from "citty";
import { lazy } from "../../src/base/cli/command";

export default defineCommand({
  meta: {
    description: "Issue, list and revoke a project's tokens",
    example: "zibby hub tokens create --label ci --role member --days 90",
  },
  subCommands: lazy({
    list: () => import("./tokens/list"),
    create: () => import("./tokens/create"),
    revoke: () => import("./tokens/revoke"),
  }),
});
