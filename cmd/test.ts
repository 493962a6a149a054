import { resolve } from "node:path";
import { z } from "zod";
import { AGENT_NAMES } from "../src/agents/choice";
import { EXIT, ZibbyError } from "../src/errors";
import { Capture } from "../src/project/config";
import { loadProject, type Project } from "../src/project/project";
import type { NodeName } from "../src/recipe/recipe";
import { discover } from "../src/run/discover";
import { exitCodeOf } from "../src/run/report";
import { Reporter } from "../src/run/reporter";
import { Run, type RunOptions } from "../src/run/run";
import { FILES, Session } from "../src/session/session";
import { INLINE, type Test } from "../src/spec/model";
import { command } from "./command";

function parseVariables(pairs: string[]): Record<string, string> {
  return Object.fromEntries(
    pairs.map((pair) => {
      const [, name, value] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
      // The argument is not repeated, since it may be a password that lacks its name.
      if (name === undefined) throw new ZibbyError("--var needs a name and a value.", "Write --var NAME=value.");
      return [name, value ?? ""];
    }),
  );
}

function parseBaseUrl(url?: string): string | undefined {
  if (url === undefined) return;
  if (z.url({ protocol: /^https?$/ }).safeParse(url).success) return new URL(url).href;
  throw new ZibbyError(`--base-url "${url}" is not an address.`, "Write it in full, such as http://localhost:3000.");
}

/** Preflight reads the spec as it is now; the later nodes take the test from the session. */
async function testFor(node: NodeName, saved: Test, project: Project): Promise<Test> {
  if (node !== "preflight" || saved.spec === INLINE) return saved;
  const tests = await discover([resolve(project.root, saved.spec)], project, project.root);
  const test = tests.length === 1 ? tests[0] : tests.find(({ id }) => id === saved.id);
  if (!test) throw new ZibbyError(`${saved.spec} no longer holds the test "${saved.title}".`, "Run the spec afresh.");
  return test;
}

export default command({
  meta: {
    name: "test",
    description: "Run plain-English tests in a real browser",
    example: [
      `zibby test "Go to https://example.com and verify the title is 'Example Domain'"`,
      "zibby test test-specs/login.txt --headless --base-url http://localhost:3000",
      "zibby test --session last --node generate_script",
    ],
  },
  args: {
    specs: {
      type: "positional",
      required: false,
      description: "Spec files, folders or an inline spec (default: test-specs)",
    },
    headless: {
      type: "boolean",
      description: "Show no browser window",
      negativeDescription: "Show the browser window",
    },
    "base-url": { type: "string", valueHint: "url", description: "Where the app is, in place of the config's baseUrl" },
    var: { type: "string", multiple: true, valueHint: "NAME=value", description: "Set {{NAME}}; may be repeated" },
    secret: {
      type: "string",
      multiple: true,
      valueHint: "NAME",
      description: "Keep a variable out of all output; may be repeated",
    },
    agent: { type: "enum", options: AGENT_NAMES, description: "Who takes the lines that the rules cannot read" },
    model: { type: "string", valueHint: "name|auto", description: "The agent's model; auto is its own default" },
    rules: {
      type: "boolean",
      description: "Run by rules what they can read",
      negativeDescription: "Give every line to the agent",
      default: true,
    },
    video: { type: "enum", options: Capture.options, description: "When to keep a video" },
    trace: { type: "enum", options: Capture.options, description: "When to keep a Playwright trace" },
    fresh: { type: "boolean", description: "Ignore the recordings, and record anew" },
    frozen: { type: "boolean", description: "For CI: start no agent and write no recording" },
    update: { type: "boolean", description: "Ask whether an observed value that changed is the new expected one" },
    verify: { type: "boolean", description: "Also run the generated script, which repeats the test's side effects" },
    strict: { type: "boolean", description: "Fail on warnings, heals and flaky tests" },
    session: { type: "string", valueHint: "id|last", description: "The session in which --node runs again" },
    node: {
      type: "enum",
      options: ["preflight", "execute_live", "generate_script"],
      description: "Run only this node",
    },
    json: { type: "boolean", description: "Print one JSON document; progress goes to stderr" },
  },
  async run({ args, positionals }) {
    const { agent, model, rules, headless, video, trace, strict, node, fresh, frozen, update, verify } = args;
    const clash =
      (fresh && "--fresh") ||
      (update && "--update") ||
      (!rules && "--no-rules") ||
      (agent && agent !== "none" && `--agent ${agent}`);
    if (frozen && clash)
      throw new ZibbyError(
        `--frozen and ${clash} do not go together.`,
        "--frozen starts no agent and changes no recording. Leave one of them out.",
      );
    const options: RunOptions = {
      agent: frozen ? "none" : agent,
      recordings: frozen ? "frozen" : fresh ? "fresh" : "use",
      verify,
      model,
      rules,
      headless,
      video,
      trace,
      strict,
      baseUrl: parseBaseUrl(args["base-url"]),
      variables: parseVariables(args.var),
      secrets: args.secret,
    };
    if (!args.session !== !node || (node && positionals.length > 0)) {
      throw new ZibbyError(
        "--session and --node go together, and with no spec.",
        "For example: zibby test --session last --node generate_script",
      );
    }
    const project = await loadProject(process.cwd(), process.env);
    const reporter = new Reporter(args.json ? process.stderr : process.stdout, process.env, project.root);
    if (update) {
      const ask = (await import("../src/run/confirm")).confirmer(process.stdin, process.stderr);
      options.confirm = (question) => {
        reporter.pause();
        return ask(question);
      };
    }
    const printJson = (document: object): void => void (args.json && console.log(JSON.stringify(document, null, 2)));

    if (args.session && node) {
      const { session, info } = await Session.open(project, args.session);
      await using run = new Run(project, options, reporter, true);
      const report = await run.node(node, await testFor(node, info.test, project), session);
      const path = session.file(node === "generate_script" ? FILES.script : FILES.result(node));
      if (!report) reporter.note(`Ran ${node} again. Session ${session.id}\n${path}`);
      printJson(report ?? { status: "done", node, sessionId: session.id, sessionPath: session.path, path });
      return report ? exitCodeOf(report) : EXIT.passed;
    }

    const tests = await discover(positionals, project, process.cwd());
    await using run = new Run(project, options, reporter, tests.length === 1);
    const report = await run.tests(tests);
    printJson(report);
    return exitCodeOf(report);
  },
});
