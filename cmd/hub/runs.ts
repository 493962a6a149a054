import { defineCommand } from "citty";
import { lazy } from "../../src/base/cli/command";

export default defineCommand({
  meta: { description: "List and delete uploaded runs", example: "zibby hub runs list" },
  subCommands: lazy({
    list: () => import("./runs/list"),
    delete: () => import("./runs/delete"),
  }),
});
