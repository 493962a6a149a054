import { defineCommand } from "citty";
import { lazy } from "../src/base/cli/command";

export default defineCommand({
  meta: {
    description: "Store specs on a hub, and group them into executions",
    example: ["zibby cases push", 'zibby cases group "Release 2.4"', "zibby test --execution exec_7d20c1f4a9b3"],
  },
  subCommands: lazy({
    push: () => import("./cases/push"),
    list: () => import("./cases/list"),
    pull: () => import("./cases/pull"),
    delete: () => import("./cases/delete"),
    group: () => import("./cases/group"),
    executions: () => import("./cases/executions"),
    results: () => import("./cases/results"),
  }),
});
