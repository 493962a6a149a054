import { type Command, group, hasFlag } from "./command";
import { START_FLAGS } from "./hub/start-flags";

const commands = group(
  {
    name: "hub",
    description: "Run the team's server for results, stored cases, memory and workflows, or administer it",
    example: ["zibby hub", "zibby hub --data /srv/zibby --port 3850", "zibby hub users add ana --role member"],
  },
  {
    start: () => import("./hub/start"),
    users: () => import("./hub/users"),
    tokens: () => import("./hub/tokens"),
    projects: () => import("./hub/projects"),
    runs: () => import("./hub/runs"),
    upload: () => import("./hub/upload"),
    "empty-memory": () => import("./hub/empty-memory"),
    backup: () => import("./hub/backup"),
    recover: () => import("./hub/recover"),
  },
);

/** With no command named, it starts a hub. The two processes of a job are not for people, and are not listed. */
export default {
  ...commands,
  args: START_FLAGS,
  async execute(argv, parent) {
    if (argv[0] === "supervise-job") return (await import("../src/hub/jobs/supervisor")).superviseJob().then(() => 0);
    if (argv[0] === "work-on-job") return (await import("../src/hub/jobs/worker")).workOnJob().then(() => 0);
    if (argv[0] && !argv[0].startsWith("-")) return commands.execute(argv, parent);
    if (hasFlag(argv, "--help", "-h")) {
      await commands.execute(["--help"], parent);
      console.log();
    }
    return commands.execute(["start", ...argv], parent);
  },
} satisfies Command;
