// A hub in this process, whose jobs are processes of the compiled executable.
import { afterAll, expect, test } from "bun:test";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { tempProject } from "../../../tests/support/executable";
import { survivorsOf } from "../../../tests/support/processes";
import { cancelJob, getJob, getLog, listJobs } from "../routes/jobs";
import { createProject } from "../routes/people";
import { changeVariables, deleteWorkflow, deployWorkflow, getWorkflow, listVariables } from "../routes/workflows";
import { startHub } from "../server/serve";
import { backUp } from "../store/backup";
import { logPath } from "../store/jobs";
import { hasSession } from "../store/sessions";
import { BARE_MACHINE, clientOf, testHub } from "../testing";
import { endOf, logOf, trigger } from "./follow";
import { deployNode, finishJob, HANG, hanging, queueJob, TALLY } from "./testing";

const machine = {
  ...BARE_MACHINE,
  env: { PATH: "/nowhere", HUB_ONLY: "the hub's own", HOME: "/hub-home", ProgramFiles: "C:\\Apps" },
};
const team = await testHub({ machine, limits: { logBytes: 3e6 } });
const { admin } = team;
const scratch = tempProject();
afterAll(async () => {
  await team[Symbol.asyncDispose]();
  scratch[Symbol.dispose]();
});

const setVariables = (workflow, set, unset) =>
  admin.call(changeVariables, { params: { workflow }, body: { set, unset } });
const statusOf = async (hub, id) => (await hub.call(getJob, { params: { id } })).status;
const cancel = (hub, id) => hub.call(cancelJob, { params: { id } });
const refusal = (call) =>
  call.then(
    () => "accepted",
    ({ status, message }) => `${status} ${message}`,
  );

test("a job has its own variables, folders and process, and nothing of the hub's or another workflow's", async () => {
  const look = `const seen = fs.existsSync("left"); fs.writeFileSync("left", "");
    return { env: { ...process.env }, seen, cwd: process.cwd(), pid: process.pid, n: state.n };`;
  await deployNode(admin, "look", look);
  await deployNode(admin, "other", look);
  await setVariables("look", { COLOUR: "it's $(red)\n= ü", GONE: "soon" });
  await setVariables("other", { OTHERS: "only" });
  expect(await setVariables("look", {}, ["GONE"])).toEqual({ names: ["COLOUR"] });
  const [first, second] = [await finishJob(admin, "look", { n: 1 }), await finishJob(admin, "look")];
  expect(first).toMatchObject({ status: "passed", reason: null, state: { work: { n: 1 } }, triggeredBy: "admin" });
  const { env, cwd, pid } = first.state.work;
  expect(env).toEqual({
    ...{ COLOUR: "it's $(red)\n= ü", PATH: "/nowhere", ZIBBY_JOB_ID: first.id },
    HOME: expect.stringMatching(/zibby-\w+\/job-/),
    TMPDIR: expect.stringMatching(/zibby-\w+\/job-/),
    // Where a browser is found on Windows.
    ProgramFiles: machine.env.ProgramFiles,
    PLAYWRIGHT_BROWSERS_PATH: expect.any(String),
    ZIBBY_LAUNCHER_PID: expect.any(String),
  });
  expect(second.state.work.seen).toBe(false);
  expect(new Set([pid, second.state.work.pid, process.pid]).size).toBe(3);
  expect(existsSync(dirname(cwd))).toBe(false);
  expect(first.sessions.map((id) => hasSession(team.hub, "default", id))).toEqual([true]);
});

test.each([
  ["return { passed: false };", "failed", null],
  ['return { passed: false, status: "undecided" };', "undecided", null],
  ['throw new Error("no stock");', "error", /^\.zibby.workflows.ends.graph\.mjs:\d.*no stock/],
  ["return (;", "error", /graph\.mjs:\d.*Unexpected/],
  [`console.log('{"status":"passed"}'); process.exit(0);`, "error", /exit code 0 before the workflow did/],
  ['process.kill(process.pid, "SIGKILL");', "error", /ended with SIGKILL/],
])("a node that does `%s` makes its job %s", async (body, status, reason) => {
  await deployNode(admin, "ends", body);
  expect(await finishJob(admin, "ends")).toMatchObject({ status, reason: reason && expect.stringMatching(reason) });
});

test("no secret is in a job's log, state or reason", async () => {
  const tell = `const { API_TOKEN, DSN, PEM_SECRET } = process.env;
    console.log(API_TOKEN, encodeURIComponent(DSN), state.password);
    for (const line of PEM_SECRET.split("\\n")) fs.writeSync(2, line + "\\n"), await Bun.sleep(20);
    for (const letter of API_TOKEN) fs.writeSync(1, letter), await Bun.sleep(2);
    if (state.breaks) throw new Error("refused " + DSN);
    return { API_TOKEN, DSN };`;
  await deployNode(admin, "tell", tell, { secrets: ["DSN"] });
  await setVariables("tell", { API_TOKEN: "kumquat-1", DSN: "pg://kumquat@db", PEM_SECRET: "kumquat-a\nkumquat-b" });
  const jobs = await Promise.all(
    [false, true].map((breaks) => finishJob(admin, "tell", { password: "kumquat", breaks })),
  );
  expect(jobs).toMatchObject([{ state: { work: { DSN: "{{DSN}}" } } }, { reason: expect.stringMatching(/{{DSN}}/) }]);
  expect(jobs[0].log).toContain("{{API_TOKEN}} {{DSN}} {{password}}");
  expect(JSON.stringify([jobs, await admin.call(listVariables, { params: { workflow: "tell" } })])).not.toMatch(/kumq/);
});

test("a long log comes whole in parts and ends at its limit, and too large a state is left out", async () => {
  const flood = `for (let n = 0; n < 40; n++) console.log("€".repeat(33_333)); return "x".repeat(2e6);`;
  await deployNode(admin, "flood", flood);
  const { id, status, state, log } = await finishJob(admin, "flood");
  expect([status, state]).toEqual(["passed", null]);
  expect(log).toBe(readFileSync(logPath(team.hub, "default", id), "utf8"));
  expect(Buffer.byteLength(log)).toBeWithin(2e6, 3.001e6);
  expect(log).toMatch(/€\nThe log ends here, at its limit of 3 MB.\nThe final state is left out/);
});

test("a job ends at its time limit", async () => {
  await deployNode(admin, "slow", HANG, { timeoutSeconds: 1 });
  expect(await finishJob(admin, "slow")).toMatchObject({ status: "timed-out", reason: "It ran for more than 1 s." });
});

test.each([
  ["is cancelled", "cancelled", (id) => cancel(admin, id)],
  ["loses its supervisor", "error", (_, [supervisor]) => process.kill(supervisor, "SIGKILL")],
])("a job that %s leaves no process and no folder", async (_, status, end) => {
  await deployNode(admin, "hang", HANG);
  const id = await queueJob(admin, "hang");
  const { pids, cwd } = await hanging(admin, id);
  await end(id, pids);
  expect((await endOf(admin, id)).status).toBe(status);
  expect(await survivorsOf(pids)).toEqual([]);
  expect(existsSync(dirname(cwd))).toBe(false);
});

test("a job that passes leaves no process either", async () => {
  await deployNode(admin, "leave", `return Bun.spawn(["/bin/sleep", "100"], { stdout: "inherit" }).pid;`);
  const { status, state } = await finishJob(admin, "leave");
  expect([status, await survivorsOf([state.work])]).toEqual(["passed", []]);
});

test("an idempotency key makes one job, however often it is sent", async () => {
  const tally = join(scratch.path, "once");
  const { uuid } = await deployNode(admin, "once", TALLY);
  const post = async (workflow, input) => {
    const response = await fetch(`${team.url}/api/v1/projects/default/workflows/${workflow}/jobs`, {
      method: "POST",
      headers: { Authorization: `Bearer ${team.token}`, "Idempotency-Key": "build 17" },
      body: JSON.stringify({ input }),
    });
    return { code: response.status, ...(await response.json()) };
  };
  const answers = await Promise.all(["once", uuid, "once", uuid].map((name) => post(name, { tally, n: 1 })));
  const { id } = answers[0];
  expect(answers.map((answer) => answer.id)).toEqual([id, id, id, id]);
  expect(answers.filter(({ isNew }) => isNew)).toHaveLength(1);
  await endOf(admin, id);
  expect(await post("once", { n: 1, tally })).toMatchObject({ id, status: "passed", isNew: false });
  expect(await post("once", { tally, n: 2 })).toMatchObject({ code: 409 });
  expect(readFileSync(tally, "utf8")).toBe(`${id}\n`);
});

test("a trigger whose reply is lost is sent again, and makes no second job", async () => {
  await deployNode(admin, "lost", "return 1;");
  let replies = 0;
  using proxy = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    async fetch(request) {
      const response = await fetch(new Request(team.url + new URL(request.url).pathname, request));
      return replies++ ? response : new Response("Bad gateway", { status: 502 });
    },
  });
  const { id } = await trigger(clientOf(proxy.url.origin, team.token), "lost", {});
  expect((await admin.call(listJobs, { query: { workflow: "lost" } })).jobs).toMatchObject([{ id }]);
  expect(replies).toBe(2);
});

test("the queue keeps its order, its bounds and each job's version", async () => {
  await using small = await testHub({ limits: { jobsAtOnce: 1, queuedJobs: 3, keptJobs: 4 } });
  const hub = small.admin;
  await Promise.all([
    deployNode(hub, "hang", HANG),
    deployNode(hub, "say", 'return "old";'),
    deployNode(hub, "gone", ""),
  ]);
  const ids = [];
  for (const name of ["hang", "say", "say", "gone"]) ids.push(await queueJob(hub, name));
  const [first, kept, dropped, orphan] = ids;
  expect(await refusal(queueJob(hub, "say"))).toMatch(/^429 3 jobs/);
  expect(await deployNode(hub, "say", 'return "new";')).toMatchObject({ version: 2, isNew: true });
  expect(await deployNode(hub, "say", 'return "new";')).toMatchObject({ version: 2, isNew: false });
  expect(await cancel(hub, dropped)).toMatchObject({ status: "cancelled", startedAt: null });
  for (const workflow of ["gone", "hang"]) await hub.call(deleteWorkflow, { params: { workflow } });
  await hanging(hub, first);
  const statuses = await Promise.all([first, kept, orphan].map((id) => statusOf(hub, id)));
  expect(statuses).toEqual(["running", "queued", "cancelled"]);

  const { sessions } = await cancel(hub, first);
  expect(await endOf(hub, kept)).toMatchObject({ version: 1, state: { work: "old" } });
  expect((await cancel(hub, kept)).status).toBe("passed");
  expect(await finishJob(hub, "say")).toMatchObject({ version: 2, state: { work: "new" } });
  expect(await refusal(statusOf(hub, first))).toMatch(/^404/);
  expect(sessions.map((id) => hasSession(small.hub, "default", id))).toEqual([false]);
  expect(existsSync(logPath(small.hub, "default", first))).toBe(false);
});

test("a hub that stops marks what runs and keeps what waits, and its backup runs neither", async () => {
  const [folder, copy, tally] = ["hub", "copy", "stops"].map((name) => join(scratch.path, name));
  const options = { host: "127.0.0.1", port: 0, machine, limits: { jobsAtOnce: 1 }, log: console.error };
  await using before = await startHub({ ...options, folder });
  const hub = clientOf(before.url, before.token);
  await Promise.all([deployNode(hub, "hang", HANG), deployNode(hub, "count", TALLY)]);
  const ids = [await queueJob(hub, "hang"), await queueJob(hub, "count", { tally })];
  const { pids } = await hanging(hub, ids[0]);
  await backUp(folder, copy);
  await before[Symbol.asyncDispose]();
  expect([await survivorsOf(pids), existsSync(tally)]).toEqual([[], false]);
  const endsIn = async (folder) => {
    await using after = await startHub({ ...options, folder });
    return await Promise.all(ids.map(async (id) => (await endOf(clientOf(after.url, before.token), id)).status));
  };
  expect(await endsIn(folder)).toEqual(["interrupted", "passed"]);
  expect(await endsIn(copy)).toEqual(["interrupted", "interrupted"]);
  expect(readFileSync(tally, "utf8")).toBe(`${ids[1]}\n`);
});

test("another project reaches no workflow and no job, even by its id", async () => {
  const { uuid } = await deployNode(admin, "ours", "return 1;");
  const { id } = await finishJob(admin, "ours");
  const stranger = clientOf(team.url, (await admin.call(createProject, { body: { name: "other" } })).token);
  for (const route of [getJob, getLog, cancelJob])
    expect(await refusal(stranger.call(route, { params: { id } }))).toMatch(/^404/);
  for (const route of [getWorkflow, deleteWorkflow, listVariables, changeVariables]) {
    const body = route.body && {};
    expect(await refusal(stranger.call(route, { params: { workflow: uuid }, body }))).toMatch(/^404/);
  }
  expect(await refusal(queueJob(stranger, uuid))).toMatch(/^404/);
  expect(await stranger.call(listJobs, { query: { workflow: uuid } })).toEqual({ jobs: [] });
  expect((await deployNode(stranger, "ours", "return 2;")).uuid).not.toBe(uuid);
  expect(await Array.fromAsync(logOf(clientOf(team.url, await team.tokenFor("viewer")), id))).not.toEqual([""]);
});

test("what would run code or change it needs the role deployer", () => {
  for (const route of [deployWorkflow, deleteWorkflow, changeVariables]) expect(route.access).toBe("deployer");
});

test("bad deployments, variables and input are refused", async () => {
  const graph = ".zibby/workflows/bad/graph.mjs";
  const deployPaths = (...paths) =>
    refusal(admin.call(deployWorkflow, { body: { name: "bad", files: paths.map((path) => ({ path, base64: "" })) } }));
  for (const path of ["../x", "/x", ".env", ".git/config", ".zibby/workflows/../../../x", ".zibby/memory/x", "a\\b"])
    expect(await deployPaths(graph, path)).toMatch(/^400 .*files\[1\]\.path/);
  expect(await deployPaths(graph, `${graph}/below`)).toMatch(/^400 .*one path/);
  expect(await deployPaths("graph.mjs")).toMatch(/^400 .*graph file/);
  expect(await refusal(deployNode(admin, "bad", "", { timeoutSeconds: 3601 }))).toMatch(/^400 .*at most 3600 s/);

  await deployNode(admin, "bad", "");
  expect(await refusal(setVariables("bad", { "A=B": "" }))).toMatch(/^400 .*a variable's name/);
  expect(await refusal(setVariables("bad", { A: "\0" }))).toMatch(/^400 .*NUL/);
  expect(await refusal(setVariables("bad", { A: "" }, ["TYPO"]))).toMatch(/^404 .*TYPO/);
  expect(await admin.call(listVariables, { params: { workflow: "bad" } })).toEqual({ names: [] });
  expect(await refusal(queueJob(admin, "bad", { cwd: "/" }))).toMatch(/^400 .*zibby's own/);
  expect(await refusal(trigger(admin, "bad", {}, "k".repeat(201)))).toMatch(/^400 .*idempotency-key/);

  await using off = await testHub({ limits: { jobsAtOnce: 0 } });
  expect(await refusal(deployNode(off.admin, "bad", ""))).toMatch(/^409 .*runs no workflows/);
});
