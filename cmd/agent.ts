import { defineCommand } from "citty";
import { lazy } from "../src/base/cli/command";

export default defineCommand({
  meta: {
    description: "Make and run your own workflows, here or on a hub",
    example: ["zibby agent new triage", "zibby agent run triage --input text='The total is wrong'"],
  },
  subCommands: lazy({
    new: () => import("./agent/new"),
    run: () => import("./agent/run"),
    start: () => import("./agent/start"),
    list: () => import("./agent/list"),
    graph: () => import("./agent/graph"),
    types: () => import("./agent/types"),
    deploy: () => import("./agent/deploy"),
    trigger: () => import("./agent/trigger"),
    logs: () => import("./agent/logs"),
    jobs: () => import("./agent/jobs"),
    cancel: () => import("./agent/cancel"),
    env: () => import("./agent/env"),
    download: () => import("./agent/download"),
    delete: () => import("./agent/delete"),
  }),
});
