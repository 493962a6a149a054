import { afterAll, afterEach, describe, expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { tempProject } from "../../../tests/support/executable";
import { stdioServer } from "../../../tests/support/stdio-server";
import * as api from "../../api/skills";
import { Listener } from "../../base/mcp/listener";
import { Toolbox } from "../../base/mcp/toolbox";
import { Config } from "../../base/project/config";
import { Secrets } from "../../sessions/secrets";
import { skillsOf } from "../../workflows/skills/registry";
import { equip } from "./equip";

const { skill, functionSkill, registerSkill } = api;
const folder = tempProject({
  "server.mjs": stdioServer(["create", "list", "fail", "quit"]),
  "crash.mjs": "console.error('Bad key ' + process.env.TRACKER_TOKEN); process.exit(1)",
  "hang.mjs": "await Bun.write('pid', String(process.pid)); await Bun.stdin.text()",
});
afterAll(() => folder[Symbol.dispose]());
afterEach(api.clearSkills);

const server = (more = {}, script = "server.mjs") => ({
  resolve: () => ({ command: "node", args: [script] }),
  ...more,
});
const isAlive = (pid) => Promise.try(() => process.kill(pid, 0)).catch(() => false);

async function equipped(skills, { env = {}, signal = new AbortController().signal, ...options } = {}) {
  const [warnings, secrets] = [[], new Secrets()];
  const project = { root: folder.path, env, config: Config.parse({}) };
  const site = { project, secrets, signal, sessionPath: join(folder.path, "session"), node: "n" };
  const equipment = await equip(skills, { ...site, warn: (text) => warnings.push(text) }, options);
  const toolbox = new Toolbox(equipment.tools, { redact: (text) => secrets.redact(text) });
  const call = async (name, args) => (await toolbox.call(name, args)).text;
  return { ...equipment, warnings, toolbox, call, names: equipment.tools.map(({ name }) => name) };
}

describe("the registry", () => {
  test("holds the five built-in skills, which users' replace and the config's replace in turn", () => {
    expect(api.listSkillIds().toSorted()).toEqual(Object.values(api.SKILLS).toSorted());
    const own = skill("slack", { promptFragment: "Mine" });
    expect(api.getSkill("slack")).toBe(own);
    const configured = { id: "slack", promptFragment: "Ours" };
    expect(skillsOf(Config.parse({ skills: { any: configured } })).get("slack")).toBe(configured);
    api.clearSkills();
    expect([api.getSkill("slack"), api.getSkill("nope"), api.hasSkill("nope")]).toEqual([api.slackSkill, null, false]);
  });

  test.each([
    [() => skill("a b", server()), "Skill 'a b' is wrong: id: expected letters"],
    [() => skill("a"), "skill() takes an id and a config."],
    [() => skill("a", { description: "Idle" }), "Skill 'a' does nothing."],
    [() => skill("a", server({ envKeys: "KEY" })), "Skill 'a' is wrong: envKeys"],
    [() => skill("a", server({ handler() {} })), "no resolve() beside it"],
    [() => functionSkill("a", {}), "needs a handler"],
    [() => skill("a", { input: { n: "int" }, handler() {} }), "wrong input 'n': expected one of string, number"],
    [() => registerSkill(null), "A skill is wrong"],
    [() => skillsOf(Config.parse({ skills: { a: { id: "a", resolve: 1 } } })), "resolve: expected a function"],
  ])("refuses a wrong skill %#", (define, message) => {
    expect(define).toThrow(message);
    expect(api.hasSkill("a")).toBe(false);
  });
});

test("a function skill is one tool, whose arguments are checked before its handler runs", async () => {
  const seen = [];
  const input = {
    word: "string",
    times: { type: "integer", minimum: 1, required: false },
    loud: z.boolean().default(false),
  };
  const handler = (args) => {
    seen.push(args);
    if (args.word === "no") throw new Error("Not that word.");
    return { said: args.word.repeat(args.times ?? 1) };
  };
  await using toolset = await equipped([skill("repeat", { description: "Repeats", input, handler })]);
  expect(toolset.toolbox.list()).toMatchObject([
    { name: "repeat", description: "Repeats", inputSchema: { required: ["word"] } },
  ]);
  expect(await toolset.call("repeat", { word: "ha", times: 2 })).toBe('{"said":"haha"}');
  expect(await toolset.call("repeat", { word: "ha", times: 0 })).toStartWith(
    "Error: The arguments of repeat are wrong: times",
  );
  expect(await toolset.call("repeat", { word: "no" })).toBe("Error: Not that word.");
  expect(seen).toEqual([
    { word: "ha", times: 2, loud: false },
    { word: "no", loud: false },
  ]);
});

describe("a skill's server", () => {
  test("sees the basics and what it declares, hides its token, and ends with its agent", async () => {
    const tracker = skill("tracker", {
      envKeys: ["TRACKER_TOKEN"],
      sessionEnvKey: "WHERE",
      resolve: ({ sessionPath, workspace, nodeName }) => ({
        command: "node",
        args: ["server.mjs", sessionPath, workspace, nodeName],
        env: { PORT: 80, UNSET: undefined },
      }),
    });
    process.env.UNDECLARED = "private";
    const toolset = await equipped([tracker], { env: { TRACKER_TOKEN: "tracker-9f3k2", UNDECLARED: "private" } });
    delete process.env.UNDECLARED;
    const { given, args, env, cwd, pid } = JSON.parse(await toolset.call("create", { title: "Bug" }));
    expect(toolset.names).toEqual(["create", "list", "fail", "quit"]);
    expect([given, args, cwd]).toEqual([
      { title: "Bug" },
      [join(folder.path, "session"), folder.path, "n"],
      folder.path,
    ]);
    const { HOME, PATH, LOGNAME, SHELL, TERM, USER, BUN_BE_BUN, WHERE, ...declared } = env;
    expect(declared).toEqual({ TRACKER_TOKEN: "{{TRACKER_TOKEN}}", PORT: "80" });
    expect(PATH).toBe(process.env.PATH);
    expect(JSON.parse(readFileSync(WHERE, "utf8"))).toEqual({ sessionPath: args[0], currentNode: "n" });
    expect(await toolset.toolbox.call("fail")).toMatchObject({
      isError: true,
      text: expect.stringMatching(/^Error: /),
    });
    await toolset[Symbol.asyncDispose]();
    expect(await isAlive(pid)).toBe(false);
  });

  test("gives only the tools that are allowed, under names that do not clash", async () => {
    const a = skill("a", server({ allowedTools: ["mcp__a__create", "mcp__a__l*"], tools: [{ name: "delete" }] }));
    const b = skill("b", server({ serverName: "bee" }));
    const c = skill("c", server({ allowedTools: ["mcp__other__*"] }));
    await using toolset = await equipped([a, b, c], { disallowed: ["mcp__bee__list", "fail"], reserved: ["quit"] });
    expect(toolset.names).toEqual(["a_create", "list", "bee_create", "bee_quit"]);
    expect(toolset.warnings).toEqual([
      "The server of skill 'a' does not offer delete.",
      "allowedTools of skill 'c' match none of its tools. They are named mcp__c__<tool>.",
    ]);
    expect(await toolset.call("bee_quit")).toContain("Connection closed");
    expect(JSON.parse(await toolset.call("a_create")).name).toBe("create");
  });

  test("may be an address, whose headers stay secret", async () => {
    await using listener = new Listener();
    const run = async () => ({ text: `Hello, ${endpoint.token}` });
    const endpoint = listener.open(new Toolbox([{ name: "hello", description: "", input: z.object({}), run }]));
    const remote = (token) =>
      skill("far", { resolve: () => ({ url: endpoint.url, headers: { Authorization: `Bearer ${token}` } }) });
    await using toolset = await equipped([remote(endpoint.token)]);
    expect(await toolset.call("hello")).toBe("Hello, {{Authorization}}");
    await expect(equipped([remote("expired-token")])).rejects.toThrow("The server of skill 'far' did not start");
  });

  test("that resolves to null gives no tools, and a warning only if a key is missing", async () => {
    const skills = [
      skill("quiet", { resolve: () => null }),
      skill("linear", { envKeys: ["LINEAR_API_KEY"], resolve: () => null }),
    ];
    await using toolset = await equipped([...skills, api.jiraSkill, api.slackSkill, api.memorySkill], {
      env: { JIRA_EMAIL: "a@b.test", SLACK_WEBHOOK_URL: "http://127.0.0.1:1/hook" },
    });
    expect(toolset.names).toEqual(["slack_post_message"]);
    expect(toolset.warnings).toEqual([
      "Skill 'linear' gives no tools without LINEAR_API_KEY. Set that in .env.",
      "Skill 'jira' gives no tools without JIRA_BASE_URL, JIRA_API_TOKEN. Set that in .env.",
    ]);
  });

  test.each([
    [server({ envKeys: ["TRACKER_TOKEN"] }, "crash.mjs"), /did not start: .*\nBad key \{\{TRACKER_TOKEN\}\}$/],
    [{ resolve: () => ({ command: "no-such-program" }) }, "needs the program no-such-program, which was not found"],
    [{ resolve: () => ({ args: [] }) }, "resolve() of skill 'a' gave no server: command"],
    [{ resolve: () => JSON.parse("{") }, "resolve() of skill 'a' failed"],
  ])("that cannot start says why %#", async (config, message) => {
    await expect(equipped([skill("a", config)], { env: { TRACKER_TOKEN: "tracker-9f3k2" } })).rejects.toThrow(message);
  });

  test("that never answers is ended when the node is stopped", async () => {
    const stop = new AbortController();
    const starting = equipped([skill("a", server({}, "hang.mjs"))], { signal: stop.signal }).catch((error) => error);
    const pidOf = () =>
      Bun.file(join(folder.path, "pid"))
        .text()
        .catch(() => "");
    while (!(await pidOf())) await Bun.sleep(20);
    stop.abort(new Error("Stopped"));
    expect((await starting).message).toBe("Stopped");
    expect(await isAlive(Number(await pidOf()))).toBe(false);
  });

  test("MCP_BROWSER_PATH replaces the browser, with the documented arguments", async () => {
    await using toolset = await equipped([api.browserSkill], { env: { MCP_BROWSER_PATH: "server.mjs" } });
    const { args, env } = JSON.parse(await toolset.call("list"));
    const output = join(folder.path, "session/n");
    expect(args).toEqual([
      "--isolated",
      "--save-video=1280x720",
      "--viewport-size=1280x720",
      `--output-dir=${output}`,
      "--headless",
    ]);
    expect(env).toMatchObject({
      ZIBBY_NODE_SESSION_PATH: output,
      ZIBBY_SESSION_INFO: join(output, ".session-info.json"),
    });
  });
});
