import { defineCommand } from "citty";
import { wholeNumber } from "../src/base/cli/flags";
import { json, printJson } from "../src/base/cli/output";
import { EXIT, ZibbyError } from "../src/base/errors";
import { loadProject } from "../src/base/project/project";
import { Screen } from "../src/base/screen";
import { SessionReader } from "../src/sessions/reader";
import { sessionsFolder } from "../src/sessions/session";
import { Catalog } from "../src/suite/history/catalog";
import { detailRows, listRows } from "../src/suite/history/describe";
import { findRuns } from "../src/suite/history/find";
import { readDetail } from "../src/suite/history/read-detail";
import { STATUSES } from "../src/suite/history/row";

const HOW = "List with: zibby runs. Show with: zibby runs last.";

export default defineCommand({
  meta: {
    description: "List past runs by test and branch, or show one",
    example: ["zibby runs --test checkout --branch main", "zibby runs --status failed --json", "zibby runs last"],
  },
  args: {
    session: {
      type: "positional",
      required: false,
      tooMany: HOW,
      description: "The one to show: its id, a start of it, or last",
    },
    test: { type: "string", valueHint: "name", description: "A test's id or file, or a part of its title" },
    branch: { type: "string", valueHint: "name", description: "Only the runs on this branch" },
    status: { type: "enum", options: [...STATUSES, "flaky", "healed"], description: "Only the runs with this status" },
    run: { type: "string", valueHint: "id", description: "Only the sessions with this run id" },
    limit: { type: "string", valueHint: "n", default: "20", description: "How many to list, newest first" },
    json,
  },
  async run({ args }) {
    const name = args.session;
    if (name === "list") throw new ZibbyError("zibby runs takes at most a session's id.", HOW);
    const { test, branch, status, run } = args;
    const query = { test, branch, status, run };
    const limit = wholeNumber(args.limit, "--limit");
    const project = await loadProject(process.cwd(), process.env);
    const catalog = new Catalog(sessionsFolder(project));
    const screen = new Screen(process.stdout, process.env);
    const print = (document: object, rows: string[]): number => {
      if (args.json) printJson(document);
      else screen.print(rows);
      return EXIT.passed;
    };
    const isFiltered = Object.values(query).some(Boolean);
    const nothing: [message: string, hint: string] = isFiltered
      ? ["No run fits.", "See them all with: zibby runs"]
      : ["No test has run yet.", "Run one with: zibby test"];

    if (name) {
      const id = name === "last" ? (await findRuns(catalog, query, 1, project.root))[0]?.id : catalog.named(name);
      const stored = id && SessionReader.at(catalog.folder, id);
      if (!stored) throw new ZibbyError(...nothing);
      const detail = readDetail(stored);
      return print({ ...detail, sessionPath: stored.path }, detailRows(detail, stored.path, screen));
    }
    const found = await findRuns(catalog, query, limit + 1, project.root);
    const [runs, hasMore] = [found.slice(0, limit), found.length > limit];
    const more = hasMore ? `These are the newest ${limit}; raise --limit for more. ` : "";
    const rows = [...listRows(runs, screen), "", `${more}Show one with: zibby runs <session>`];
    return print({ runs, hasMore }, runs.length > 0 ? rows : [nothing.join(" ")]);
  },
});
