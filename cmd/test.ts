import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { envOf } from "../src/base/environment";
import { EXIT, ZibbyError } from "../src/base/errors";
import { loadProject, type Project } from "../src/base/project/project";
import type { RunReport } from "../src/model/report";
import type { Test } from "../src/model/test";
import { exitCodeOf } from "../src/model/verdict";
import { FILES } from "../src/sessions/format";
import { discoverAll } from "../src/suite/discover-all";
import { keyOf, lastFailed } from "../src/suite/last-failed";
import { Reporter } from "../src/suite/reporter";
import { shardOf } from "../src/suite/reports/shard";
import { Run } from "../src/suite/run";
import { select } from "../src/suite/select";
import { command } from "./command";
import { FLAGS, type Flags, optionsOf } from "./test-flags";
import { storedFor, uploadFor } from "./test-hub";

/** Gives a function, since `--watch` looks again. The failures stay those from before it started. */
async function finder(
  named: string[],
  flags: Flags,
  project: Project,
  stored?: Test[],
): Promise<() => Promise<Test[]>> {
  const selection = { grep: flags.grep, tags: flags.tag, skipTags: flags["skip-tag"] };
  if (!flags["last-failed"])
    return async () => select(stored ?? (await discoverAll(named, project, process.cwd())), selection);
  const failed = await lastFailed(project);
  const specs = named.length ? named : failed.map(({ spec }) => resolve(project.root, spec)).filter(existsSync);
  return async () => {
    const found = specs.length ? await discoverAll(specs, project, process.cwd()) : [];
    const tests = found.filter((test) => failed.some((other) => keyOf(other) === keyOf(test)));
    if (tests.length > 0) return select(tests, selection);
    throw new ZibbyError("No test is left that failed when it last ran.", "Run without --last-failed.");
  };
}

export default command({
  meta: {
    name: "test",
    description: "Run plain-English tests and test files in a real browser",
    example: [
      `zibby test "Go to https://example.com and verify the title is 'Example Domain'"`,
      "zibby test test-specs/login.txt --headless --base-url http://localhost:3000",
      "zibby test --frozen --tag smoke --workers 4 --retries 1 --junit results.xml",
      "zibby test test-specs/login.txt --workflow my-test-agent",
      "zibby test --sources case_52e8b0d1c6f7,case_9a41d7e30b58 --execution exec_7d20c1f4a9b3",
      "zibby test --session last --node generate_script",
      "zibby test --session last --node execute_live --onward --prompt-file better.md",
    ],
  },
  args: FLAGS,
  async run({ args, positionals }) {
    const { node, watch, junit, report: file } = args;
    const options = optionsOf(args, process.env);
    if (!args.session !== !node || (node && positionals.length > 0)) {
      throw new ZibbyError(
        "--session and --node go together, and with no spec.",
        "For example: zibby test --session last --node generate_script",
      );
    }
    if (junit || file) (await import("../src/suite/reports/targets")).checkTargets(args);
    // A workflow brings .env into process.env, and a project must not choose where a token goes.
    const realEnv = envOf(process.env);
    const project = await loadProject(process.cwd(), process.env);
    const reporter = new Reporter(args.json ? process.stderr : process.stdout, process.env, project.root);
    if (args.update) {
      const ask = (await import("../src/base/confirm")).confirmer(process.stdin, process.stderr);
      options.confirm = (question) => reporter.screen.leaveTo(() => ask(question));
    }
    // Under --watch each round is one line.
    const printJson = (document: object): void =>
      void (args.json && console.log(JSON.stringify(document, null, watch ? 0 : 2)));
    const github = args.github ?? Boolean(process.env.GITHUB_ACTIONS);
    const stored = await storedFor(args, positionals, project, realEnv);
    const publish = async (report: RunReport, { interrupt }: Run): Promise<number> => {
      if (junit || file || github)
        await (await import("../src/suite/reports/write")).writeReports(
          report,
          { junit, report: file, github },
          project,
        );
      printJson({
        ...report,
        upload: await uploadFor(report, args, { project, realEnv, reporter, interrupt, stored }),
      });
      return exitCodeOf(report);
    };

    if (args.session && node) {
      const again = await (await import("./test-again")).againOf(args.session, node, args, project);
      await using run = new Run(project, options, reporter, true);
      const { session, report } = await run.again(again);
      if (report) return await publish(report, run);
      const path = session.file(node === "generate_script" ? FILES.script : FILES.result(node));
      reporter.note(`Ran ${node} again. Session ${session.id}\n${path}`);
      printJson({ status: "done", node, sessionId: session.id, sessionPath: session.path, path });
      return EXIT.passed;
    }

    const find = await finder(positionals, args, project, stored?.tests);
    const all = await find();
    const tests = args.shard ? shardOf(all, args.shard) : all;
    if (args.shard) reporter.note(`Shard ${args.shard} has ${tests.length} of the ${all.length} tests.`);
    const fork =
      args.workflow === undefined
        ? undefined
        : await (await import("./test-workflow")).testWorkflow(args.workflow, project, {
            ...options,
            json: args.json,
            reporter,
          });
    await using run = new Run(
      project,
      { ...options, workflow: args.workflow, frontEnd: fork?.frontEnd, beforeSharding: args.shard ? all : undefined },
      reporter,
      all.length * (options.repeat ?? 1) === 1 && !watch && !args.shard,
    );
    const round = async (due: Test[]): Promise<number> =>
      publish(await (fork ? fork.around(() => run.tests(due)) : run.tests(due)), run);
    if (!watch) return await round(tests);
    const { watchTests } = await import("../src/suite/watch");
    await watchTests(tests, {
      project,
      args: positionals,
      cwd: process.cwd(),
      interrupt: run.interrupt,
      input: process.stdin,
      find,
      async run(due) {
        await round(due);
        run.prepareNextRound();
      },
      note: (text) => reporter.note(text),
    });
    return EXIT.interrupted;
  },
});
