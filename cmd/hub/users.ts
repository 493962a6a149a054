import { defineCommand } from "citty";
import { lazy } from "../../src/base/cli/command";

export default defineCommand({
  meta: { description: "Add, list and remove a project's users", example: "zibby hub users add ana" },
  subCommands: lazy({
    list: () => import("./users/list"),
    add: () => import("./users/add"),
    set: () => import("./users/set"),
    remove: () => import("./users/remove"),
  }),
});
