import { defineCommand } from "citty";
import { lazy } from "../src/base/cli/command";

export default defineCommand({
  meta: {
    description: "Check and prune the recordings in .zibby/recordings",
    example: "zibby recordings check",
  },
  subCommands: lazy({
    check: () => import("./recordings/check"),
    prune: () => import("./recordings/prune"),
  }),
});
