// The compiled zibby with the real agent CLIs and a scripted model, and with a stand-in for Cursor.
import { afterAll, describe, expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { chooseAgent } from "../../src/agents/choice";
import { Config } from "../../src/base/project/config";
import { cliEnvironment, NPM_CLIS } from "../support/agent-clis";
import { firstTest, projectWith, shop, standIn } from "../support/agent-runs";
import { runZibby, tempProject } from "../support/executable";
import { mockModel } from "../support/mock-model";

const app = shop();
afterAll(() => app.stop(true));

const SECRET = 'zq7"kx&9 <wv>';
/** Whatever way the secret is escaped, these stay as they are. */
const SECRET_PARTS = /zq7.{1,8}kx/;
const MIXED = [
  "Open {{baseUrl}}",
  "Get a lamp into the cart somehow, using the voucher {{VOUCHER}}",
  'Verify the page shows "13 characters"',
  "The shopper ought to end up owing $40 for it",
  'Verify the title is "Shop"',
];
const CLAIMS = [
  { line: 2, words: MIXED[1], is: "deed" },
  { line: 4, words: MIXED[3], is: "expectation", that: "text", expected: "$40" },
];
const MOVES = [
  { tool: "state_claims", args: { claims: CLAIMS } },
  {
    tool: "browser_steps",
    args: {
      steps: [
        { tool: "browser_type", target: 'textbox "Voucher"', text: "{{VOUCHER}}" },
        { tool: "browser_click", target: 'button "Add lamp"' },
        { tool: "finish_line", line: 2, reason: "The lamp is in the cart." },
      ],
    },
  },
  { tool: "browser_check", args: { that: "text", expected: "Total $40" } },
  { tool: "finish_line", args: { line: 4 } },
];
const COMPLAINT = { tool: "finish_line", args: { line: 4, status: "failed", reason: "The total is wrong." } };
const FAREWELL = "That is all from me.";

const read = (session, name) => readFileSync(join(session, name), "utf8");
const resultOf = (session, node) => JSON.parse(read(session, `${node}/result.json`));
const filesHolding = (session, pattern) =>
  [...new Bun.Glob("**").scanSync({ cwd: session, dot: true })].filter((name) => pattern.test(read(session, name)));

function zibby(project, args, env) {
  const options = { cwd: project.path, env: { VOUCHER: SECRET, PATH: join(project.path, "bin"), ...env } };
  return runZibby(["test", "spec.txt", "--json", ...args], options);
}

const MODELS = { claude: "claude-sonnet-4-5", codex: "gpt-5.1-codex", gemini: "gemini-2.5-pro" };
const tokensOf = (name, answers) => ({
  input: 100 * answers,
  output: 50 * answers,
  cacheRead: 1000 * answers,
  cacheWrite: name === "gemini" ? null : 200 * answers,
});

describe.each(NPM_CLIS)("the real %s", (name) => {
  /** The model goes by the length of its conversation, so a second process would start over and be refused. */
  async function run(project, args) {
    using home = tempProject();
    using model = mockModel(({ results }) => {
      if (results.join().includes("The test is over")) return { text: FAREWELL };
      return results[2]?.includes("$45") ? COMPLAINT : MOVES[results.length];
    });
    const outcome = await zibby(project, ["--agent", name, ...args], cliEnvironment(name, model.url, home.path));
    return { ...outcome, report: firstTest(outcome), requests: model.requests };
  }
  const config = { baseUrl: app.url.origin, secrets: ["VOUCHER"] };

  test("takes a mixed spec to a pass in one process, and never sees the secret", async () => {
    using project = projectWith(MIXED, { ...config, agent: { [name]: { model: "overruled" } } });
    const { exit, stdout, stderr, report, requests } = await run(project, ["--model", MODELS[name]]);
    expect([exit, report.failure]).toEqual([0, undefined]);
    expect(report.lines.map(({ by }) => by)).toEqual(["rules", "agent", "rules", "agent", "rules"]);
    expect(stderr.match(/Starting .*/g)).toEqual([`Starting ${name} with the model ${MODELS[name]}.`]);
    expect(stderr).not.toContain("No agent was needed.");
    expect(requests.map(({ results }) => results.length)).toEqual([0, 1, 2, 3, 4]);

    const session = report.sessionPath;
    expect(report).toMatchObject({ agent: name, tokens: tokensOf(name, 5) });
    expect(resultOf(session, "preflight").agent).toBeUndefined();
    expect(resultOf(session, "execute_live").agent).toEqual({
      name,
      model: MODELS[name],
      calls: 4,
      tokens: report.tokens,
      reasoning: ["Line 2: The lamp is in the cart.", FAREWELL],
      reasoningLines: [1, 3],
    });
    const stream = read(session, "execute_live/raw_stream_output.txt");
    expect(stream).toContain("browser_steps");
    expect(stream).toContain(FAREWELL);
    // Gemini names the model in its address and its stream, and the others in their requests.
    expect(name === "gemini" ? stream : requests[0].request).toContain(`"model":"${MODELS[name]}"`);

    // The page echoes the secret, so the model was shown the place where it stands.
    expect(requests.at(-1).results[1]).toMatch(/Voucher \S*VOUCHER\S* accepted/);
    expect([stdout, stderr, ...requests.map(({ request }) => request)].join()).not.toMatch(SECRET_PARTS);
    expect(filesHolding(session, SECRET_PARTS)).toEqual([]);
  });

  test("takes the same spec on a broken app to a failure, with its own default model", async () => {
    using project = projectWith(MIXED, { ...config, agent: { [name]: { model: "overruled" } } });
    const { exit, stderr, report, requests } = await run(project, ["--model=auto", `--base-url=${app.url}broken`]);
    expect(exit).toBe(1);
    expect(report.lines.map(({ status }) => status)).toEqual(["passed", "passed", "passed", "failed", "skipped"]);
    expect(report.failure).toMatchObject({ line: 4, expected: expect.stringContaining("$40") });
    expect(report.tokens).toMatchObject(tokensOf(name, requests.length));
    expect(stderr).toContain(`Starting ${name}.\n`);
    expect(requests[0].request).not.toMatch(/overruled|"model":"auto"/);
    expect(filesHolding(report.sessionPath, SECRET_PARTS)).toEqual([]);
  });
});

describe("a stand-in for Cursor", () => {
  const cursor = standIn(`
    print({ type: "system", subtype: "init", session_id: "s", model: "Auto" });
    const isPreflight = (await Bun.file("AGENTS.md").text()).includes("submit_result");
    const reading = { tool: "submit_result", args: { lines: [{ line: 1, role: "heading" }] } };
    for (const move of isPreflight ? [reading] : ${JSON.stringify(MOVES)}) {
      const mcpToolCall = { args: { providerIdentifier: "zibby", toolName: move.tool, args: move.args } };
      print({ type: "tool_call", subtype: "started", call_id: "c", tool_call: { mcpToolCall } });
      mcpToolCall.result = { success: await call(move.tool, move.args) };
      print({ type: "tool_call", subtype: "completed", call_id: "c", tool_call: { mcpToolCall } });
    }
    const text = "I ran on " + args[args.indexOf("--model") + 1];
    print({ type: "assistant", message: { role: "assistant", content: [{ type: "text", text }] } });
    const usage = { inputTokens: isPreflight ? 7 : 500, outputTokens: 2, cacheReadTokens: 3, cacheWriteTokens: 4 };
    print({ type: "result", subtype: "success", is_error: false, result: text, usage });`);

  test("is chosen as the first installed, and has a model and tokens for each node", async () => {
    const config = { baseUrl: app.url.origin, secrets: ["VOUCHER"], models: { preflight: "small", default: "large" } };
    const bin = { "bin/cursor-agent": cursor, "bin/claude": standIn("process.exit(1)") };
    using project = projectWith(["Schritte:", ...MIXED], config, bin);
    const outcome = await zibby(project, []);
    const { sessionPath: session, ...report } = firstTest(outcome);
    expect([outcome.exit, report.failure]).toEqual([0, undefined]);
    expect(report).toMatchObject({ agent: "cursor", tokens: { input: 507, output: 4, cacheRead: 6, cacheWrite: 8 } });
    expect(["preflight", "execute_live"].map((node) => resultOf(session, node).agent)).toMatchObject([
      { model: "small", calls: 1, tokens: { input: 7 }, reasoning: ["I ran on small"] },
      { model: "large", calls: 4, tokens: { input: 500 }, reasoning: [expect.any(String), "I ran on large"] },
    ]);
    expect(read(session, "preflight/raw_stream_output.txt")).toContain("submit_result");
    expect(filesHolding(session, SECRET_PARTS)).toEqual([]);
  });
});

describe("the choice of agent", () => {
  const crashing = standIn("process.exit(1)");

  test.each([
    ["the flag", "gemini", { provider: "codex" }, ["claude"], "gemini"],
    ["the flag, for none", "none", { provider: "codex" }, ["claude"], "none"],
    ["the config's provider", undefined, { provider: "codex", claude: {} }, ["claude"], "codex"],
    ["the config's section", undefined, { gemini: { model: "m" } }, ["claude"], "gemini"],
    ["the first installed", undefined, {}, ["gemini", "codex"], "codex"],
    ["none, where none is installed", undefined, {}, ["agent"], "none"],
  ])("goes by %s", (_, flag, agent, installed, chosen) => {
    using bin = tempProject(Object.fromEntries(installed.map((name) => [name, crashing])));
    expect(chooseAgent(flag, { root: bin.path, env: { PATH: bin.path }, config: Config.parse({ agent }) })).toBe(
      chosen,
    );
  });

  test("the config's agent starts with the config's model", async () => {
    const config = { baseUrl: app.url.origin, agent: { claude: { model: "mine" } } };
    const bin = { "bin/cursor-agent": crashing, "bin/claude": standIn("say(args.slice(-2).join()); result()") };
    using project = projectWith(MIXED, config, bin);
    const outcome = await zibby(project, []);
    expect(outcome.stderr).toContain("Starting claude with the model mine.");
    expect(resultOf(firstTest(outcome).sessionPath, "execute_live").agent.reasoning).toEqual(["--model,mine"]);
  });

  test("none is started for a spec that the rules can run", async () => {
    using project = projectWith([`Open ${app.url}`, MIXED.at(-1)], {}, { "bin/claude": crashing });
    const outcome = await zibby(project, []);
    expect(outcome).toMatchObject({ exit: 0, stderr: expect.stringContaining("No agent was needed.") });
    expect(outcome.stderr).not.toContain("Starting");
    expect(firstTest(outcome).tokens).toEqual({ input: 0, output: 0, cacheRead: 0, cacheWrite: 0 });
  });

  test("with none installed, a vague line is undecided", async () => {
    using project = projectWith(MIXED, { baseUrl: app.url.origin });
    const outcome = await zibby(project, []);
    expect(outcome.exit).toBe(2);
    expect(firstTest(outcome).failure).toMatchObject({
      line: 2,
      reason: expect.stringContaining("no agent is in use"),
    });
    expect(outcome.stderr).not.toMatch(/Starting|No agent was needed/);
  });
});
