import { defineCommand } from "citty";
import { lazy } from "../src/base/cli/command";

export default defineCommand({
  meta: {
    description: "List, capture and clear the logins that tests share",
    example: "zibby logins capture sso",
  },
  subCommands: lazy({
    list: () => import("./logins/list"),
    capture: () => import("./logins/capture"),
    clear: () => import("./logins/clear"),
  }),
});
