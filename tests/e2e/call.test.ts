// `--agent external` and `zibby call`, both through the compiled executable.
import { afterAll, describe, expect, test } from "bun:test";
import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { firstTest, projectWith, shop } from "../support/agent-runs";
import { outcomeOf, ROOT, runZibby, spawnZibby } from "../support/executable";
import { descendantsOf, survivorsOf } from "../support/processes";

const app = shop();
afterAll(() => app.stop(true));

const SPEC = [`Open ${app.url}`, "Get a lamp into the cart somehow", "The shopper ought to end up owing $40 for it"];
const CLAIMS = JSON.stringify({
  claims: [
    { line: 2, words: SPEC[1], is: "deed" },
    { line: 3, words: SPEC[2], is: "expectation", that: "text", expected: "$40" },
  ],
});
const DEAD = "http://127.0.0.1:1";
const PROXIED = { HTTP_PROXY: DEAD, http_proxy: DEAD, ALL_PROXY: DEAD, NO_PROXY: "other.test" };

const handoffsIn = ({ path }) => [
  ...new Bun.Glob(".zibby/output/sessions/*/handoff.json").scanSync({ cwd: path, dot: true, absolute: true }),
];

/** Starts a test, and returns once it waits. */
async function waiting(project, env = {}) {
  const before = handoffsIn(project);
  const child = spawnZibby(["test", "spec.txt", "--agent", "external", "--json"], { cwd: project.path, env });
  const outcome = outcomeOf(child);
  let path = "";
  while (!path) {
    if (child.exitCode !== null) throw new Error((await outcome).stderr);
    await Bun.sleep(25);
    path = handoffsIn(project).find((path) => !before.includes(path));
  }
  const handoff = JSON.parse(readFileSync(path, "utf8"));
  return {
    ...handoff,
    path,
    id: basename(dirname(path)),
    child,
    outcome,
    [Symbol.dispose]: () => child.kill("SIGKILL"),
  };
}

const caller =
  ({ path }, env = {}) =>
  (...args) =>
    runZibby(["call", ...args], { cwd: path, env });
const refusal = (words) => ({ exit: 3, stdout: "", stderr: expect.stringContaining(words) });

test("a shell takes a test to a pass, though a proxy is set", async () => {
  using project = projectWith(SPEC);
  using run = await waiting(project, PROXIED);
  const call = caller(project, PROXIED);
  expect(statSync(run.path).mode & 0o777).toBe(0o600);
  expect(run.prompt).toContain("2. [yours, to claim]");
  expect(run.prompt).not.toContain("Add lamp");

  const overview = await call();
  expect(overview).toMatchObject({ exit: 0, stdout: expect.stringContaining(run.prompt) });
  expect(overview.stdout).toMatch(/^finish_line \{"line"/m);
  expect(await call("browser_snapshot")).toMatchObject({
    exit: 1,
    stdout: expect.stringContaining("Call state_claims first"),
  });
  const { stdout: opening } = await call("state_claims", CLAIMS);
  expect(opening).toContain("Your line 2");
  expect(await call("browser_click", '{"target":"e99"}')).toMatchObject({
    exit: 1,
    stdout: expect.stringMatching(/^Error: /),
  });
  const [, picture] = /Saved as (.+)/.exec((await call("browser_take_screenshot")).stdout);
  expect(picture.startsWith(dirname(run.path)) && existsSync(picture)).toBe(true);

  const ref = /button "Add lamp" \[ref=(e\d+)/.exec(opening)[1];
  const clicked = await call("browser_click", JSON.stringify({ ref }), "--json");
  expect(JSON.parse(clicked.stdout)).toEqual({ text: expect.stringContaining("Total $40"), isError: false });
  const piped = Bun.spawn([join(ROOT, "dist/zibby"), "call", "finish_line", "-"], {
    cwd: project.path,
    env: {},
    stdio: [new Blob(['{"line":2}']), "pipe", "pipe"],
  });
  expect((await outcomeOf(piped)).stdout).toContain("Your line 3");
  await call("browser_check", '{"that":"text","expected":"Total $40"}');
  const last = await call("finish_line", '{"line":3}');
  expect([last.exit, last.stdout]).toEqual([0, expect.stringContaining("The test is over: passed")]);

  const outcome = await run.outcome;
  expect(outcome.exit).toBe(0);
  expect(outcome.stderr).toContain(run.path);
  expect(outcome.stderr).toContain(`zibby call <tool> '<json>' --session ${run.id}`);
  expect(outcome.stdout + outcome.stderr).not.toContain(run.token);
  expect(firstTest(outcome).tokens).toEqual({ input: null, output: null, cacheRead: null, cacheWrite: null });
  expect(readFileSync(join(dirname(run.path), "execute_live/raw_stream_output.txt"), "utf8")).toContain("finish_line");
  expect(existsSync(run.path)).toBe(false);
  expect(await call("browser_snapshot")).toEqual(refusal("waits for an agent"));
});

test("two waiting tests are told apart, guarded, and forgotten once they are ended", async () => {
  using project = projectWith(SPEC);
  using one = await waiting(project);
  using other = await waiting(project);
  const call = caller(project);
  expect(await call("browser_snapshot")).toEqual(refusal(`--session: ${one.id}, ${other.id}`));
  for (const { id } of [one, other]) await call("state_claims", CLAIMS, "--session", id);
  await call("browser_click", `{"target":"button \\"Add lamp\\""}`, "--session", one.id);
  expect((await call("browser_snapshot", "--session", one.path)).stdout).toContain("Lamp added");
  expect((await call("browser_snapshot", "--session", dirname(other.path))).stdout).toContain("Nothing yet");
  expect(await call("--session", "nobody")).toEqual(refusal('No test of session "nobody"'));

  const post = async (token, body = '{"jsonrpc":"2.0","id":1,"method":"tools/list"}') => {
    const headers = { accept: "application/json, text/event-stream", "content-type": "application/json" };
    if (token !== undefined) headers.authorization = `Bearer ${token}`;
    return (await fetch(one.url, { method: "POST", headers, body })).status;
  };
  expect(await Promise.all([undefined, "", other.token, one.token].map((token) => post(token)))).toEqual([
    401, 401, 401, 200,
  ]);
  expect(await post(one.token, "{")).toBe(400);
  const { hostname, port } = new URL(one.url);
  expect(hostname).toBe("127.0.0.1");
  // The kernel's table says where it listens, with no need to knock at another address.
  if (process.platform === "linux") {
    const table = ["tcp", "tcp6"]
      .map((name) => `/proc/net/${name}`)
      .filter(existsSync)
      .map((path) => readFileSync(path, "utf8"))
      .join("");
    const listening = [...table.matchAll(/(\w+):(\w{4}) \w+:0000 0A/g)].filter(
      ([, , hex]) => Number(`0x${hex}`) === Number(port),
    );
    expect(listening.map(([, address]) => address)).toEqual(["0100007F"]);
  }

  const started = descendantsOf(one.child.pid);
  one.child.kill("SIGKILL");
  await one.outcome;
  expect(existsSync(one.path)).toBe(true);
  expect((await call("browser_snapshot")).stdout).toContain("Nothing yet");
  expect(await call("--session", one.id)).toEqual(refusal("waits for an agent"));

  other.child.kill("SIGINT");
  expect((await other.outcome).exit).toBe(130);
  expect(existsSync(other.path)).toBe(false);
  expect(await survivorsOf(started)).toEqual([]);
});

describe("with no test running", () => {
  test.each([
    [[], "Start one with: zibby test <spec> --agent external"],
    [["browser_click", "{target: e5}"], "The arguments are not JSON"],
    [["browser_click", "[]"], "must be a JSON object"],
    [["browser_click", "null"], "must be a JSON object"],
    [["browser_click", '{"target":', '"e5"}'], "single quotes"],
    [["browser_click", '{"constructor":1}'], "waits for an agent"],
  ])("zibby call %j is refused", async (args, words) => {
    using project = projectWith(SPEC);
    expect(await caller(project)(...args)).toEqual(refusal(words));
  });

  test("a damaged file is passed over, and so is one whose port is now another program's", async () => {
    using stranger = Bun.serve({ hostname: "127.0.0.1", port: 0, fetch: () => new Response(null, { status: 401 }) });
    const stale = JSON.stringify({ url: `${stranger.url}mcp`, token: "old", prompt: "" });
    const sessions = { 1: "{", 2: stale, 3: stale };
    const files = Object.entries(sessions).map(([id, text]) => [`.zibby/output/sessions/${id}/handoff.json`, text]);
    using project = projectWith(SPEC, {}, Object.fromEntries(files));
    expect(await caller(project)()).toEqual(refusal("Start one with"));
  });
});
