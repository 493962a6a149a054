import { group } from "./command";

export default group(
  {
    name: "agent",
    description: "Make and run your own workflows",
    example: ["zibby agent new triage", "zibby agent run triage --input text='The total is wrong'"],
  },
  {
    new: () => import("./agent/new"),
    run: () => import("./agent/run"),
    start: () => import("./agent/start"),
    list: () => import("./agent/list"),
    graph: () => import("./agent/graph"),
    types: () => import("./agent/types"),
  },
);
