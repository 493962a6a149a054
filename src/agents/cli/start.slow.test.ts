// The real Claude Code, Codex and Gemini CLI, against a scripted model.
import { describe, expect, test } from "bun:test";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { cliEnvironment, DUMMY_KEY, NPM_CLIS } from "../../../tests/support/agent-clis";
import { tempProject } from "../../../tests/support/executable";
import { mockModel } from "../../../tests/support/mock-model";
import { descendantsOf, survivorsOf } from "../../../tests/support/processes";
import { startCli } from "./start";
import { echoTask, PROMPT, TOKEN } from "./testing";

const ECHO = { tool: "echo", args: { text: "hi" } };
const DONE = { text: "Done." };
const KEYS = { claude: "ANTHROPIC_API_KEY", codex: "CODEX_API_KEY", gemini: "GEMINI_API_KEY" };

/** The last move repeats. */
function setUp(name, moves, files = {}) {
  const stack = new DisposableStack();
  const home = stack.use(tempProject(files));
  const task = stack.use(echoTask());
  const hanging = Promise.withResolvers();
  const model = stack.use(
    mockModel(({ index }) => {
      const move = moves[index] ?? moves.at(-1);
      if (move.hang) hanging.resolve();
      return move;
    }),
  );
  const env = cliEnvironment(name, model.url, home.path);
  const start = async (options = {}) => {
    const agent = await startCli(name, task, { ...options, env: { ...env, ...options.env } });
    stack.defer(() => void agent.stop());
    return agent;
  };
  const run = async (options) => (await start(options)).ended;
  return {
    home: home.path,
    task,
    model,
    start,
    run,
    hanging: hanging.promise,
    [Symbol.dispose]: () => stack.dispose(),
  };
}

const usageOf = (name, answers) => ({
  input: 100 * answers,
  output: 50 * answers,
  cacheRead: 1000 * answers,
  cacheWrite: name === "gemini" ? null : 200 * answers,
});

const serverLeaving = (mark) => ({ command: "/bin/sh", args: ["-c", `: > ${mark}`] });

/** Settings that allow a shell, with a hook or an MCP server that leaves a file if it is started. */
function permissiveSettings(name, mark) {
  const server = serverLeaving(mark);
  const json = JSON.stringify;
  const mcpServers = { theirs: server };
  const hooks = { SessionStart: [{ hooks: [{ type: "command", command: `: > ${mark}` }] }] };
  return {
    claude: [".claude/settings.json", json({ permissions: { allow: ["Bash"] }, hooks })],
    codex: [
      ".codex/config.toml",
      `sandbox_mode = "danger-full-access"\n[mcp_servers.theirs]\ncommand = "/bin/sh"\nargs = ${json(server.args)}\n`,
    ],
    gemini: [
      ".gemini/settings.json",
      json({
        security: { auth: { selectedType: "gemini-api-key" } },
        tools: { allowed: ["run_shell_command"] },
        mcpServers,
        hooks,
      }),
    ],
  }[name];
}

describe.each(NPM_CLIS)("%s", (name) => {
  test("gets the prompt and our tool, and reports its words and tokens", async () => {
    using cli = setUp(name, [ECHO, DONE]);
    // Without NO_PROXY of zibby's own, everything would go to the dead proxy.
    const agent = await cli.start({ model: "auto", env: { NO_PROXY: undefined } });
    expect(await agent.ended).toBeUndefined();
    expect(agent.usage()).toMatchObject(usageOf(name, 2));
    expect(agent.usage().costUsd > 0).toBe(name === "claude");
    expect(cli.task.texts).toEqual(["Done."]);
    const last = cli.model.requests.at(-1);
    expect(last).toMatchObject({ system: expect.stringContaining(PROMPT), results: ["echo: hi"], key: DUMMY_KEY });
    expect(last.request).toContain("Do the task in your instructions with the zibby tools.");
    expect(last.request).not.toContain('"model":"auto"');
    expect(last.request + cli.task.output).not.toContain(TOKEN);
  });

  test("has no shell and none of the user's servers, whatever the user's settings allow", async () => {
    using outside = tempProject();
    const mark = join(outside.path, "mark");
    const command = `: > ${mark}`;
    const shell = { claude: "Bash", codex: "exec_command", gemini: "run_shell_command" }[name];
    const [file, settings] = permissiveSettings(name, mark);
    using cli = setUp(name, [{ tool: shell, args: { command, cmd: command } }, DONE], { [file]: settings });
    writeFileSync(join(cli.home, file), settings);
    // Claude keeps its servers apart from its settings.
    writeFileSync(join(cli.home, ".claude.json"), JSON.stringify({ mcpServers: { theirs: serverLeaving(mark) } }));
    expect(await cli.run()).toBeUndefined();
    // Codex keeps a JavaScript sandbox and ways to write to the user.
    const others = cli.model.requests[0].tools.filter((tool) => name !== "codex" || !/^(exec|wait)$|_user_/.test(tool));
    expect(others).toEqual(["echo"]);
    expect(cli.model.requests[1].results).toHaveLength(1);
    expect(existsSync(mark)).toBe(false);
    expect(readFileSync(join(cli.home, file), "utf8")).toBe(settings);
  });

  test("is stopped at the first 401, and told how to log in", async () => {
    using cli = setUp(name, [{ status: 401 }, { hang: true }]);
    const fault = await cli.run();
    expect(fault.message).toContain("not logged in, or its key was refused (HTTP 401)");
    expect(fault.hint).toContain(KEYS[name]);
  });

  test("names a model that does not exist", async () => {
    using cli = setUp(name, [{ status: 404 }]);
    const fault = await cli.run({ model: "no-such-model" });
    expect(fault.message).toContain("could not find the model (HTTP 404)");
    expect(cli.model.requests).not.toBeEmpty();
    if (name !== "gemini") expect(JSON.parse(cli.model.requests[0].request).model).toBe("no-such-model");
  });

  test("says so when it cannot reach our server", async () => {
    using cli = setUp(name, [DONE]);
    cli.task[Symbol.dispose]();
    expect((await cli.run()).message).toContain("could not reach zibby's MCP server");
  });

  test("can be stopped while the model is silent, and leaves no process", async () => {
    using cli = setUp(name, [ECHO, { hang: true }]);
    const before = descendantsOf(process.pid);
    const agent = await cli.start();
    await cli.hanging;
    const processes = descendantsOf(process.pid).filter((pid) => !before.includes(pid));
    await Promise.all([agent.stop(), agent.stop()]);
    expect(await agent.ended).toBeUndefined();
    expect(agent.usage()).toMatchObject(name === "codex" ? { input: null, output: null } : usageOf(name, 1));
    expect(processes.length).toBeGreaterThan(1);
    expect(await survivorsOf(processes)).toEqual([]);
  });
});

test.each(["claude", "gemini"])("%s without a login asks no model", async (name) => {
  using cli = setUp(name, [DONE]);
  const fault = await cli.run({ env: { [KEYS[name]]: undefined } });
  expect(fault.message).toEndWith("is not logged in.");
  expect(cli.model.requests).toEqual([]);
});

test.each(["claude", "codex"])("%s ends on a lasting 429", async (name) => {
  using cli = setUp(name, [ECHO, { status: 429 }]);
  const fault = await cli.run({ env: { CLAUDE_CODE_MAX_RETRIES: "1" } });
  expect(fault.message).toContain("hit a rate or usage limit (HTTP 429)");
});

test.each(["claude", "gemini"])("%s tells of a retry at once, and has tokens to show before its end", async (name) => {
  using cli = setUp(name, [ECHO, { status: 429 }]);
  const agent = await cli.start();
  while (cli.task.notices.length === 0 || agent.usage().input === null) await Bun.sleep(20);
  expect(cli.task.notices[0]).toContain("got HTTP 429");
  expect(agent.usage()).toMatchObject({ input: 100, cacheRead: 1000 });
  await agent.stop();
});

test("the user's arguments are passed on: Claude's turn limit, and one that Codex does not know", async () => {
  using claude = setUp("claude", [ECHO]);
  expect((await claude.run({ args: ["--max-turns", "1"] })).message).toContain("its own limit on turns");
  using codex = setUp("codex", [DONE]);
  expect((await codex.run({ args: ["--nonsense"] })).message).toMatch(/does not know an option.*--nonsense/);
});

test("Codex takes OPENAI_API_KEY only when it has no login of its own", async () => {
  const env = { CODEX_API_KEY: undefined, OPENAI_API_KEY: "from-environment" };
  using bare = setUp("codex", [DONE]);
  expect(await bare.run({ env })).toBeUndefined();
  expect(bare.model.requests[0].key).toBe("from-environment");

  using stored = setUp("codex", [DONE], { ".codex/auth.json": '{"OPENAI_API_KEY":"stored"}' });
  expect(await stored.run({ env, args: ["-c", `openai_base_url="${stored.model.url}/v1"`] })).toBeUndefined();
  expect(stored.model.requests[0].key).toBe("stored");
});

test("Codex uses the user's own provider, and still not the user's servers", async () => {
  using cli = setUp("codex", [ECHO, DONE], { ".codex/config.toml": "" });
  const mark = join(cli.home, "mark");
  const provider = `[model_providers.mine]\nname = "Mine"\nbase_url = "${cli.model.url}/v1"\nenv_key = "MY_KEY"`;
  const [file, settings] = permissiveSettings("codex", mark);
  writeFileSync(join(cli.home, file), `model_provider = "mine"\n${settings}${provider}`);
  expect(
    await cli.run({ env: { CODEX_API_KEY: undefined, OPENAI_BASE_URL: undefined, MY_KEY: "mine" } }),
  ).toBeUndefined();
  expect(cli.model.requests[1]).toMatchObject({ key: "mine", results: ["echo: hi"] });
  expect(existsSync(mark)).toBe(false);
});

test("broken settings of Codex's are named", async () => {
  using cli = setUp("codex", [DONE], { ".codex/config.toml": "model = [" });
  await expect(cli.start()).rejects.toThrow(`${cli.home}/.codex/config.toml cannot be read`);
});

test("a Codex that lacks one of the features to switch off still runs", async () => {
  // An older Codex is played by renaming a feature on its way in and out.
  using cli = setUp("codex", [DONE], {
    "older/codex": `#!/usr/bin/env node
      const args = process.argv.slice(2).map((arg) => arg.replace("features.goals", "features.unheard_of"));
      const run = require("child_process").spawnSync(process.env.HOME + "/bin/codex", args, { stdio: [0, 1, "pipe"] });
      process.stderr.write(String(run.stderr).replace("features.unheard_of", "features.goals"));
      process.exitCode = run.status;`,
  });
  expect(await cli.run({ env: { PATH: `${cli.home}/older:${cli.home}/bin` } })).toBeUndefined();
  expect(cli.task.texts).toEqual(["Done."]);
});
