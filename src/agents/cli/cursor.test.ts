// Cursor's documented event stream, from a stand-in. What the supervisor does for every CLI is tested with it too.
import { expect, test } from "bun:test";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { tempProject } from "../../../tests/support/executable";
import { survivorsOf } from "../../../tests/support/processes";
import { asOnWindows } from "../../../tests/support/windows";
import { startCli } from "./start";
import { echoTask, PROMPT, TOKEN } from "./testing";

const INIT = { type: "system", subtype: "init", session_id: "s", model: "Auto" };
const say = (text) => ({ type: "assistant", message: { role: "assistant", content: [{ type: "text", text }] } });
const call = (tool_call) => ({ type: "tool_call", subtype: "started", call_id: "c", tool_call });
const mcp = (server) => call({ mcpToolCall: { args: { providerIdentifier: server, toolName: "echo", args: {} } } });
const usage = { inputTokens: 1, outputTokens: 2, cacheReadTokens: 3, cacheWriteTokens: 4 };
const RESULT = { type: "result", subtype: "success", is_error: false, result: "Done.", usage };
const modelCall = (model_call_id) => ({ type: "usage", subtype: "model_call", model_call_id, usage, session_id: "s" });
const HANG = "setInterval(() => {}, 1000)";

/** Runs a `cursor-agent` that notes what it was given, prints `events` and goes on with the code in `after`. */
async function run(events, after = "", { task: overrides, env, ...options } = {}) {
  const output = events.map((event) => `${typeof event === "string" ? event : JSON.stringify(event)}\n`).join("");
  using bin = tempProject({
    "cursor-agent": `#!${process.execPath}
      import { readFileSync, statSync, writeFileSync } from "node:fs";
      const names = ["AGENTS.md", ".cursor/mcp.json", ".cursor/cli.json"];
      writeFileSync(import.meta.dir + "/seen.json", JSON.stringify({
        files: names.map((name) => readFileSync(name, "utf8")), stdin: await Bun.stdin.text(), env: process.env,
        args: process.argv.slice(2), cwd: process.cwd(), mode: statSync("..").mode & 0o777, pid: process.pid,
      }));
      writeFileSync(1, ${JSON.stringify(output)});
      ${after}`,
  });
  using task = echoTask();
  const agent = await startCli(
    "cursor",
    { ...task, ...overrides },
    { ...options, env: { PATH: bin.path, HOME: bin.path, ...env } },
  );
  const fault = await agent.ended;
  const seen = JSON.parse(readFileSync(join(bin.path, "seen.json"), "utf8"));
  expect(await survivorsOf([seen.pid])).toEqual([]);
  expect(existsSync(dirname(seen.cwd))).toBe(false);
  return { fault, seen, task, usage: agent.usage(), home: bin.path };
}

test("a run gives its words and tokens, and is ended though it hangs after its result", async () => {
  const schemas = call({ getMcpToolsToolCall: { args: {} }, toolCallId: "c" });
  const events = [INIT, "not JSON", { type: "thinking" }, say("Looking…"), schemas, mcp("zibby"), say("Done."), RESULT];
  const { fault, task, usage } = await run(events, HANG);
  expect(fault).toBeUndefined();
  expect(task.texts).toEqual(["Looking…", "Done."]);
  expect(task.output).toHaveLength(events.length);
  expect(usage).toEqual({ input: 1, output: 2, cacheRead: 3, cacheWrite: 4 });
});

test("the prompt is in a private folder, the token only in the environment, and loopback is not proxied", async () => {
  const { seen, home } = await run([RESULT], "", { model: "m", args: ["--extra"], env: { no_proxy: "corp.test" } });
  expect(seen).toMatchObject({ mode: 0o700, stdin: "Do the task in your instructions with the zibby tools." });
  expect(seen.files[0]).toBe(PROMPT);
  expect(seen.args.slice(-3)).toEqual(["--model", "m", "--extra"]);
  expect(`${seen.files} ${seen.args}`).not.toContain(TOKEN);
  expect(seen.env).toMatchObject({ ZIBBY_MCP_TOKEN: TOKEN, NO_PROXY: "corp.test,127.0.0.1", HOME: home });
});

test("every argument is a flag or its one value, since any other would be taken for the prompt", async () => {
  const { seen } = await run([RESULT]);
  expect(seen.args).toEqual([
    ...["--print", "--output-format", "stream-json", "--allowed-tools", "mcp_tool_call,get_mcp_tools_tool_call"],
    ...["--trust", "--workspace", seen.cwd, "--approve-mcps"],
  ]);
});

test("files are denied outside the workspace too", async () => {
  const { deny } = JSON.parse((await run([RESULT])).seen.files[2]).permissions;
  for (const paths of ["**", "/**", "*:/**"]) expect(deny).toContainValues([`Read(${paths})`, `Write(${paths})`]);
});

test.each([
  ["HOME", ".cursor/cli-config.json"],
  ["XDG_CONFIG_HOME", "cursor/cli-config.json"],
  ["CURSOR_CONFIG_DIR", "cli-config.json"],
])("it reads the user's settings under %s, and saves its model only to a copy", async (variable, file) => {
  using user = tempProject({ [file]: "theirs" });
  const saveModel = `const { CURSOR_CONFIG_DIR, XDG_CONFIG_HOME, HOME } = process.env;
    const path = (CURSOR_CONFIG_DIR ?? (XDG_CONFIG_HOME ? XDG_CONFIG_HOME + "/cursor" : HOME + "/.cursor")) + "/cli-config.json";
    console.error(readFileSync(path, "utf8"));
    writeFileSync(path, "changed");`;
  const { task } = await run([RESULT], saveModel, { model: "m", env: { [variable]: user.path } });
  expect(task.output).toContain("theirs");
  expect(readFileSync(join(user.path, file), "utf8")).toBe("theirs");
});

test("with an API key it gets a home without the user's MCP servers, and needs no keychain", async () => {
  const { seen } = await run([RESULT], "", { env: { CURSOR_API_KEY: "dummy", XDG_CONFIG_HOME: "/theirs" } });
  expect(dirname(seen.env.HOME)).toBe(dirname(seen.cwd));
  expect(seen.env.AGENT_CLI_CREDENTIAL_STORE).toBe("file");
  expect(seen.env.XDG_CONFIG_HOME).toBeUndefined();
});

test("on Windows that home replaces the user's profile, however its names are spelled", async () => {
  using _ = asOnWindows();
  const env = { CURSOR_API_KEY: "dummy", UserProfile: "C:\\Users\\ann", AppData: "C:\\Users\\ann\\AppData\\Roaming" };
  const { seen } = await run([RESULT], "", { env });
  expect(dirname(seen.env.USERPROFILE)).toBe(dirname(seen.cwd));
  expect(seen.env.APPDATA).toStartWith(seen.env.USERPROFILE);
  expect(Object.values(seen.env).join()).not.toContain("Users\\ann");
});

test("tokens are the sum of all model calls, of which the result repeats only the last", async () => {
  const twice = { input: 2, output: 4, cacheRead: 6, cacheWrite: 8 };
  expect((await run([modelCall("a"), mcp("zibby"), modelCall("b"), RESULT])).usage).toEqual(twice);
  expect((await run([modelCall("a"), modelCall("b")], "process.exit(1)")).usage).toEqual(twice);
});

test("each retry is told once", async () => {
  const attempt = (attempt) => [
    { type: "connection", subtype: "reconnecting", session_id: "s", attempt },
    { type: "retry", subtype: "starting", session_id: "s", attempt, is_resume: false },
    { type: "connection", subtype: "reconnected", session_id: "s" },
  ];
  const { task, fault } = await run([INIT, ...attempt(1), ...attempt(2), RESULT]);
  expect(fault).toBeUndefined();
  expect(task.notices).toEqual(
    Array(2).fill("Cursor CLI got no answer from its model's service, and is trying again."),
  );
});

test.each([
  ["shellToolCall", call({ shellToolCall: { args: { command: "ls" } } })],
  ['MCP server "theirs"', mcp("theirs")],
  ["web_search", call({ function: { name: "web_search" } })],
])("a call of %s ends the run", async (named, event) => {
  const { fault } = await run([INIT, event], HANG);
  expect(fault.message).toContain("a tool that is not zibby's");
  expect(fault.message).toContain(named);
});

test.each([
  ["console.error('Error: Authentication required.'); process.exit(1)", "Cursor CLI is not logged in"],
  ["console.error('Cannot use this model: m'); process.exit(1)", "could not find the model"],
  ["console.error('out of memory'); process.exit(7)", "exited with code 7 before giving a result. out of memory"],
  ["process.kill(process.pid, 'SIGKILL')", "ended by SIGKILL"],
  ['writeFileSync(1, \'{"type":"resu\')', "exited with code 0 before giving a result"],
])("%s is explained", async (ending, message) => {
  const { fault, usage } = await run([INIT], ending);
  expect(fault.message).toContain(message);
  expect(usage.input).toBeNull();
});

test("a failed result is explained, and keeps its tokens", async () => {
  const { fault, usage } = await run([{ ...RESULT, is_error: true, result: "You have hit your usage limit." }]);
  expect(fault.message).toContain("hit a rate or usage limit");
  expect(usage.output).toBe(2);
});

test("a CLI that ignores SIGINT is killed, and so is its child", async () => {
  const stubborn = `process.on("SIGINT", () => {}); ${HANG};
    console.error(Bun.spawn(["/bin/sh", "-c", "trap '' INT; exec /bin/sleep 600"]).pid);
    await Bun.sleep(100);
    console.log(${JSON.stringify(JSON.stringify(mcp("theirs")))});`;
  const { task } = await run([], stubborn);
  expect(task.output[0]).toMatch(/^\d+$/);
  expect(await survivorsOf([Number(task.output[0])])).toEqual([]);
});

test("a listener that throws ends the run with its fault", async () => {
  const onOutput = () => {
    throw new Error("ENOSPC: no space left on device");
  };
  const { fault } = await run([INIT], HANG, { task: { onOutput } });
  expect(fault.message).toBe("The disk is full.");
});

test("a CLI that is missing, or cannot be run, comes with how to install it", async () => {
  using bin = tempProject({ claude: "#!/no/such/interpreter" });
  using task = echoTask();
  const start = (name) => startCli(name, task, { env: { PATH: bin.path } }).catch((error) => error);
  expect(await start("codex")).toMatchObject({
    message: "Codex is not installed, or not on PATH.",
    hint: expect.stringContaining("npm install -g @openai/codex"),
  });
  expect((await start("claude")).message).toStartWith("Claude Code could not be started");
});
