import { defineCommand } from "citty";
import { lazy } from "../src/base/cli/command";

export default defineCommand({
  meta: {
    description: "Report on, tidy and share what tests have learned",
    example: ["zibby memory init", "zibby memory cost --by day --since 30d"],
  },
  subCommands: lazy({
    init: () => import("./memory/init"),
    stats: () => import("./memory/stats"),
    cost: () => import("./memory/cost"),
    list: () => import("./memory/list"),
    forget: () => import("./memory/forget"),
    import: () => import("./memory/import"),
    compact: () => import("./memory/compact"),
    reset: () => import("./memory/reset"),
    pull: () => import("./memory/pull"),
    push: () => import("./memory/push"),
    remote: () => import("./memory/remote"),
  }),
});
