import { defineCommand } from "citty";
import { lazy } from "../../src/base/cli/command";
import { SET_EXAMPLE } from "../../src/hub/client/variables";

export default defineCommand({
  meta: { description: "Manage the variables that a deployed workflow's jobs get", example: SET_EXAMPLE },
  subCommands: lazy({
    list: () => import("./env/list"),
    set: () => import("./env/set"),
    unset: () => import("./env/unset"),
    push: () => import("./env/push"),
  }),
});
