import { defineCommand } from "citty";
import { lazy } from "../../src/base/cli/command";

export default defineCommand({
  meta: { description: "Choose where the team shares its memory", example: "zibby memory remote info" },
  subCommands: lazy({
    add: () => import("./remote/add"),
    info: () => import("./remote/info"),
    remove: () => import("./remote/remove"),
    use: () => import("./remote/use"),
  }),
});
