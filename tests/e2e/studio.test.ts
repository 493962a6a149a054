// The server side of Studio, `zibby runs` and `zibby report`, on the sessions of one small project.
import { afterAll, beforeAll, expect, test } from "bun:test";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { runInNewContext } from "node:vm";
import { projectWith, standIn } from "../support/agent-runs";
import { runZibby, spawnZibby } from "../support/executable";

const page = (total) => `<title>Shop</title><button id="add">Add lamp</button><p id="cart"></p>
  <script>add.onclick = () => { console.error("no stock"); cart.textContent = "Total ${total}" }</script>`;
const shop = Bun.serve({
  hostname: "127.0.0.1",
  port: 0,
  fetch: ({ url }) =>
    new Response(page(url.includes("dearer") ? "$45" : "$40"), { headers: { "content-type": "text/html" } }),
});
const AGENT = standIn(`
  const prompt = await Bun.file(args[args.indexOf("--system-prompt-file") + 1]).text();
  if (prompt.includes("Take your time")) await hang();
  say("The lamp first.");
  await call("browser_click", { target: 'button "Add lamp"', finish: 1 });
  await call("browser_check", { that: "text", expected: "Total {{TOTAL}}", finish: 2 });
  result();`);
const project = projectWith(
  ['Click "Add lamp"', 'Verify "Total {{TOTAL}}" is shown'],
  {
    baseUrl: shop.url.origin,
    branches: { "price/*": `${shop.url.origin}/{branch}` },
    hooks: { beforeEach: "echo reset >> hooks.log" },
    ...{ video: "on-failure", trace: "on-failure" },
  },
  { ".git/HEAD": "ref: refs/heads/main\n", "bin/claude": AGENT, "other.txt": "- Open /" },
);
const cwd = project.path;
const env = { PATH: join(cwd, "bin") };
const zibby = (...args) => runZibby(args, { cwd, env });
const json = async (...args) => JSON.parse((await zibby(...args, "--json")).stdout);
let [passed, failed, studio, url] = [];

/** Unlike fetch, it sends the path and the headers as they are written. */
function ask(path, { port = url.port, body, ...options } = {}) {
  return new Promise((resolve, reject) => {
    const sent = request({ host: "127.0.0.1", port, path, ...options }, async (response) => {
      const bytes = Buffer.concat(await response.toArray());
      resolve({ status: response.statusCode, headers: response.headers, bytes, json: () => JSON.parse(bytes) });
    });
    sent.on("error", reject).end(body);
  });
}
const view = async (id) => (await ask(`/api/sessions/${id}`)).json();
const post = (path, body = {}, headers = { authorization: `Bearer ${url.searchParams.get("token")}` }) =>
  ask(`/api/sessions/${path}`, { method: "POST", headers, body: JSON.stringify(body) });

async function viewOnce(id, isReady) {
  for (let seen = await view(id); ; seen = await view(id)) {
    if (isReady(seen) || !seen.job.isRunning) return seen;
    await Bun.sleep(50);
  }
}

beforeAll(async () => {
  const run = (...args) => json("test", "spec.txt", "--agent=none", "--var=TOTAL=$40", ...args);
  [passed] = (await run("--memory")).tests;
  writeFileSync(join(cwd, ".git/HEAD"), "ref: refs/heads/price/dearer\n");
  [failed] = (await run("other.txt", "--shard=2/2", "--run-id=ci-1", "--report=shards/2.json")).tests;
  writeFileSync(join(cwd, ".git/HEAD"), "ref: refs/heads/main\n");
  studio = spawnZibby(["studio", "last", "--port=0", "--no-open", "--json"], { cwd, env });
  url = new URL(JSON.parse(Buffer.from((await studio.stdout.getReader().read()).value)).url);
});

afterAll(async () => {
  studio?.kill();
  await Promise.all([studio?.exited, shop.stop(true)]);
  project[Symbol.dispose]();
});

test("each branch is tested at its own address, and runs are listed and shown by test and branch", async () => {
  expect((await json("runs", "--test", "spec.txt")).runs).toMatchObject([
    { id: failed.sessionId, status: "failed", branch: "price/dearer" },
    { id: passed.sessionId, status: "passed", branch: "main" },
  ]);
  expect(await json("runs", "--test", "SPE", "--limit=1")).toMatchObject({
    runs: [{ status: "failed" }],
    hasMore: true,
  });
  expect(await json("runs", "last", "--branch", "main")).toMatchObject({ id: passed.sessionId });
  const { stdout } = await zibby("runs", failed.sessionId.slice(0, 13));
  expect(stdout).toMatch(/FAILED +Verify.*Total \$45.*Branch +price\/dearer.*Base URL +\S+\/price-dearer/s);
  expect((await zibby("runs", "--branch", "none")).stdout).toContain("No run fits.");
  expect(await zibby("runs", "nope")).toMatchObject({ exit: 3, stderr: expect.stringContaining('no session "nope"') });
});

test("a failed run is served with its lines, page errors, graph, video and memory", async () => {
  expect(url.hash).toBe(`#/sessions/${failed.sessionId}`);
  const { lines, files, graph, ...session } = await view(failed.sessionId);
  expect(session).toMatchObject({ focus: 1, damage: [], history: { passed: 1, failed: 1 } });
  expect(lines).toMatchObject([
    { by: "recording", steps: [{}, { locator: 'getByRole("button", { name: "Add lamp", exact: true })' }] },
    { status: "failed", problem: { actual: expect.stringContaining("Total $45") }, pictures: [files.screenshot] },
  ]);
  expect(lines[0].span.end).toBeLessThanOrEqual(lines[1].span.start);
  expect(lines.flatMap(({ pageErrors }) => pageErrors)).toMatchObject([{ kind: "console", text: "no stock" }]);
  expect(graph.nodes.map(({ status, prompt, durationMs }) => [status, typeof prompt, typeof durationMs])).toEqual([
    ["done", "undefined", "number"],
    ["done", "string", "number"],
    ["done", "undefined", "number"],
  ]);

  const video = readFileSync(failed.files.video);
  const part = (range) => ask(`/api/sessions/${failed.sessionId}/files/${files.video}`, { headers: { range } });
  expect(await part("bytes=4-99")).toMatchObject({ status: 206, bytes: video.subarray(4, 100) });
  expect((await part("bytes=-10")).bytes).toEqual(video.subarray(-10));
  expect((await part(`bytes=${video.length}-`)).status).toBe(416);

  const { figures } = (await ask("/api/memory")).json();
  expect(figures.lines.total).toEqual({ rules: 2, recording: 2, memory: 0, agent: 0 });
  expect(figures.cost.spec.rows).toMatchObject([{ key: "spec.txt", tests: 2 }]);
  expect(figures.selectors[0]).toMatchObject({ target: '"Add lamp"', stability: 1 });
});

test("other hosts, origins and paths are refused, and so is a change without the token", async () => {
  const id = failed.sessionId;
  const viewer = new URL((await view(id)).traceViewerUrl);
  const statusOf = async (...args) => (await ask(...args)).status;
  const strangers = [
    { host: "shop.test" },
    { origin: viewer.origin },
    { origin: "null" },
    { "sec-fetch-site": "same-site" },
  ];
  for (const headers of strangers) expect(await statusOf("/api/sessions", { headers })).toBe(403);
  for (const headers of [{}, { authorization: "Bearer wrong" }])
    expect((await post(`${id}/rerun`, { node: "generate_script" }, headers)).status).toBe(401);
  const bodies = [
    {},
    { node: "--help" },
    { node: "generate_script", prompt: "Hi" },
    { node: "preflight", agent: "sh" },
  ];
  for (const body of bodies) expect((await post(`${id}/rerun`, body)).status).toBe(400);
  expect(await statusOf("/api/sessions?limit=many")).toBe(400);

  writeFileSync(join(cwd, "private.png"), "private");
  symlinkSync(join(cwd, "private.png"), join(failed.sessionPath, "link.png"));
  for (const path of [
    `${id}/files/${"..%2F".repeat(4)}private.png`,
    `${id}/files/link.png`,
    `${id}/files/session.json`,
    "..%2F",
  ])
    expect(await statusOf(`/api/sessions/${path}`)).toBe(404);
  rmSync(join(failed.sessionPath, "link.png"));

  const { port } = viewer;
  const trace = new URL(viewer.searchParams.get("trace")).pathname;
  expect(port).not.toBe(url.port);
  expect((await ask(trace, { port })).bytes).toEqual(readFileSync(failed.files.trace));
  expect(await statusOf(viewer.pathname, { port })).toBe(200);
  for (const path of ["/api/sessions", trace.replace(/\w{32}/, "0")]) expect(await statusOf(path, { port })).toBe(404);
  expect(await zibby("studio", "--port", url.port)).toMatchObject({
    exit: 3,
    stderr: expect.stringContaining("--port 0"),
  });
});

test("a report is made of shards' sessions or of their JSON alone, and replaces only a report", async () => {
  const answer = (route) => {
    const document = { currentScript: {} };
    runInNewContext(readFileSync(join(cwd, "site/api", `${route}.js`), "utf8"), { document });
    return document.currentScript.data;
  };
  const elsewhere = join(cwd, "elsewhere");
  mkdirSync(join(elsewhere, ".zibby"), { recursive: true });
  const report = async () =>
    JSON.parse((await runZibby(["report", "../shards", "-o", "../site", "--json"], { cwd: elsewhere })).stdout);
  const video = join(cwd, "site/api/sessions", failed.sessionId, "files/video/recording.webm");

  expect(await json("report", "--out=site")).toMatchObject({ sessions: 2, warnings: [expect.stringContaining("1/2")] });
  expect(answer("memory").figures.pages).not.toBeEmpty();
  expect(await report()).toMatchObject({ sessions: 1, warnings: [expect.stringContaining("1/2")] });
  expect(answer(`sessions/${failed.sessionId}`)).toMatchObject({ status: "failed", focus: 1 });
  expect(existsSync(video)).toBe(false);
  cpSync(failed.sessionPath, join(cwd, "shards/two", failed.sessionId), { recursive: true });
  await report();
  expect(answer("sessions")).toMatchObject([{ id: failed.sessionId, branch: "price/dearer" }]);
  expect(readFileSync(video)).toEqual(readFileSync(failed.files.video));
  expect(await zibby("report", "--out=shards")).toMatchObject({
    exit: 3,
    stderr: expect.stringContaining("other files"),
  });
  expect(readdirSync(join(cwd, "shards")).sort()).toEqual(["2.json", "two"]);
});

test("an edited prompt gives every line to the agent, in a linked session that records nothing", async () => {
  const recording = passed.recording.path;
  const before = [readFileSync(recording, "utf8"), readFileSync(join(cwd, "hooks.log"), "utf8")];
  const rerun = { node: "execute_live", onward: true, agent: "claude", prompt: "Be brief." };
  const { sessionId } = (await post(`${passed.sessionId}/rerun`, rerun)).json();
  const child = await viewOnce(sessionId, () => false);

  expect(child).toMatchObject({
    status: "passed",
    parent: { sessionId: passed.sessionId, node: "execute_live", isEdited: true },
    lines: [{ by: "agent", reasoning: ["The lamp first."] }, { by: "agent" }],
    graph: { nodes: [{ status: "copied" }, { prompt: "Be brief.", agent: "claude" }, { status: "done" }] },
  });
  expect(child.graph.nodes[1].sentPrompt).toStartWith("Be brief.\n\n# Test");
  expect([readFileSync(recording, "utf8"), readFileSync(join(cwd, "hooks.log"), "utf8")]).toEqual([
    before[0],
    `${before[1]}reset\n`,
  ]);
  expect(await view(passed.sessionId)).toMatchObject({ children: [{ id: sessionId }], lines: [{ by: "rules" }, {}] });

  const refusal = await post(`${passed.sessionId}/rerun`, { ...rerun, agent: "none" });
  expect([refusal.status, refusal.json().error.hint]).toEqual([422, expect.stringContaining("needs an agent")]);
});

test("a re-execution goes to its parent's app, is followed live and can be stopped", async () => {
  const rerun = { node: "execute_live", agent: "claude", prompt: "Take your time." };
  const { sessionId } = (await post(`${failed.sessionId}/rerun`, rerun)).json();
  expect(await viewOnce(sessionId, ({ graph }) => graph.nodes[1].sentPrompt)).toMatchObject({
    status: "running",
    lines: [{ status: "running", steps: [{ description: expect.stringContaining("open") }] }, { status: "pending" }],
    baseUrl: `${shop.url.origin}/price-dearer`,
  });
  await post(`${sessionId}/stop`);
  expect(await view(sessionId)).toMatchObject({ status: "error", reason: "The run was interrupted." });
});

test("a copy in which no line ran takes no verdict that it has not earned", async () => {
  const again = async (node) =>
    view((await json("test", "--session", failed.sessionId, "--node", node, "--copy")).sessionId);
  expect(await again("preflight")).toMatchObject({ status: "undecided", files: {} });
  expect(await again("generate_script")).toMatchObject({ status: "failed", focus: 1 });
  expect((await zibby("test", "spec.txt", "--onward")).stderr).toContain("--onward needs --node");
});
