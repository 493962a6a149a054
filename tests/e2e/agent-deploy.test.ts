// The commands for deployed workflows, with the compiled executable on both sides.
import { afterAll, expect, test } from "bun:test";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { endOf } from "../../src/hub/jobs/follow";
import { deployNode, graphOf, HANG, hanging, queueJob, TALLY } from "../../src/hub/jobs/testing";
import { clientOf, printed, spawnHub } from "../../src/hub/testing";
import { runZibby, spawnZibby, tempProject } from "../support/executable";
import { survivorsOf } from "../support/processes";

const stack = new AsyncDisposableStack();
afterAll(() => stack.disposeAsync());
const folder = (files) => stack.use(tempProject(files)).path;
const hub = stack.use(await spawnHub(folder()));
const env = { ZIBBY_API_URL: hub.url, ZIBBY_USER_TOKEN: hub.token };

function project(files) {
  const cwd = folder(files);
  const run = (...args) => runZibby(["agent", ...args], { cwd, env: { ...env, FROM_SHELL: "a=b" } });
  return { cwd, run, json: async (...args) => JSON.parse((await run(...args, "--json")).stdout) };
}
const refused = (pattern) => ({ exit: 3, stderr: expect.stringMatching(pattern) });

test("a workflow goes to the hub with what it needs and no more, runs there, and comes back", async () => {
  const sent = {
    ".zibby.config.mjs": 'export default { baseUrl: "http://shop.test/" };',
    ".zibby/workflows/child/graph.mjs": graphOf(`const { COLOUR, FROM_SHELL, LOCAL } = process.env;
      return [COLOUR, FROM_SHELL, LOCAL, state.config.baseUrl, fs.readFileSync("data/a b.txt", "utf8")].join();`),
    ".zibby/workflows/parent/graph.ts": `import { WorkflowGraph, z } from "@zibby/agent-workflow";
      import { judge } from "../../../lib/judge";
      console.log("loading");
      export default new WorkflowGraph()
        .addNode("child", { workflow: "child", output: "work" })
        .addNode("judge", { outputSchema: z.any(), execute: judge })
        .addEdge("child", "judge").setEntryPoint("child");`,
    ".zibby/workflows/parent/workflow.json": '{ "include": ["data", "node_modules/tiny"], "timeoutSeconds": 300 }',
    "data/a b.txt": "included",
    "lib/judge.ts":
      'import tiny from "tiny"; export const judge = (state: any) => ({ passed: state.answer === tiny });',
    "node_modules/tiny/index.js": 'module.exports = "yes";',
  };
  const { cwd, run, json } = project({
    ...sent,
    ...{ ".env": "LOCAL=only", ".zibby/workflows/parent/.env": "LOCAL=only", "lib/unused.ts": "" },
    "staging.env": '\uFEFFCOLOUR="dark red"\r\n# a comment\r\nSPARE=1\r\n',
  });
  const { uuid, ...deployed } = await json("deploy", "parent");
  expect(deployed).toMatchObject({ version: 1, timeoutSeconds: 300, files: Object.keys(sent) });
  expect(await Bun.file(join(cwd, ".zibby/workflows/parent/.zibby-deploy.json")).json()).toMatchObject({ uuid });
  expect(await json("list")).toMatchObject({ workflows: [{}, {}], deployed: [{ name: "parent", uuid }] });

  await run("env", "push", "parent", "--file", "staging.env");
  await run("env", "set", uuid, "FROM_SHELL", "EMPTY=");
  await run("env", "unset", "parent", "SPARE");
  expect((await run("env", "list", "parent")).stdout).toBe("COLOUR\nEMPTY\nFROM_SHELL\n");

  const passed = await run("trigger", uuid, "--input", "answer=yes", "-t", "--json");
  expect(passed).toMatchObject({ exit: 0, stderr: expect.stringMatching(/done +judge/) });
  expect(JSON.parse(passed.stdout).state.child).toBe("dark red,a=b,,http://shop.test/,included");
  expect(await run("trigger", "parent", "--wait")).toMatchObject({
    exit: 1,
    stdout: expect.stringMatching(/: failed/),
  });
  expect((await json("jobs", "parent")).jobs).toMatchObject([{ status: "failed" }, { status: "passed" }]);
  expect(await json("logs", "--workflow", "parent")).toMatchObject({
    status: "failed",
    log: expect.stringMatching(/loading/),
  });

  const other = project({ "data/a b.txt": "mine" });
  expect(await other.run("download", uuid)).toMatchObject(refused(/differ.*a b\.txt/));
  expect(existsSync(join(other.cwd, "lib"))).toBe(false);
  await other.run("download", uuid, "--force");
  for (const [path, text] of Object.entries(sent)) expect(readFileSync(join(other.cwd, path), "utf8")).toBe(text);

  expect((await run("delete", uuid)).exit).toBe(0);
  expect(await run("trigger", uuid)).toMatchObject(refused(/no deployed workflow/));
});

test.each([
  ["a package", 'import "tiny";', {}, /would not load on the hub.*tiny.*\n.*"include"/],
  ["a hidden file", 'import "../../../.keys.json";', {}, /\.keys\.json is hidden/],
  ["a pattern with no match", "", { include: ["specs/*.txt"] }, /specs\/\*\.txt.*matches no file/],
])("a workflow that needs %s is not deployed", async (_, first, manifest, message) => {
  const { run } = project({
    ".zibby/workflows/needy/graph.mjs": first + graphOf(""),
    ".zibby/workflows/needy/workflow.json": JSON.stringify(manifest),
    ...{ "node_modules/tiny/index.js": "", ".keys.json": "{}" },
  });
  expect(await run("deploy")).toMatchObject(refused(message));
});

test("logs -t prints while the job runs, and a job that is cancelled is an error to who waits", async () => {
  const { cwd, run, json } = project({});
  await deployNode(clientOf(hub.url, hub.token), "hang", HANG);
  const { id } = await json("trigger", "hang", "--idempotency-key", "one");
  const follower = spawnZibby(["agent", "logs", id, "-t"], { cwd, env });
  await printed(follower.stdout, /hanging/);
  expect(await json("cancel", id)).toMatchObject({ status: "cancelled" });
  await printed(follower.stderr, /admin cancelled it/);
  expect(await follower.exited).toBe(0);
  expect(await run("trigger", "hang", "--idempotency-key", "one", "--wait")).toMatchObject(refused(/already/));
});

test("without a hub, the commands say how to start one, and list shows what is here", async () => {
  const cwd = folder({ ".zibby/workflows/here/graph.mjs": graphOf("") });
  for (const verb of ["deploy", "trigger"])
    expect(await runZibby(["agent", verb, "here"], { cwd })).toMatchObject(refused(/`zibby hub`/));
  using down = Bun.serve({ hostname: "127.0.0.1", port: 0, fetch: () => new Response("", { status: 502 }) });
  expect(await runZibby(["agent", "list"], { cwd, env: { ...env, ZIBBY_API_URL: down.url.origin } })).toMatchObject({
    exit: 0,
    stdout: expect.stringMatching(/^here/),
    stderr: expect.stringMatching(/does not answer/),
  });
});

test("after SIGKILL of the hub no process is left, no job is lost, and none runs twice", async () => {
  const data = folder();
  const tally = join(folder(), "tally");
  writeFileSync(tally, "");
  await using first = await spawnHub(data, ["--jobs", "1"]);
  const before = clientOf(first.url, first.token);
  await Promise.all([deployNode(before, "hang", TALLY + HANG), deployNode(before, "count", TALLY)]);
  const ids = [await queueJob(before, "hang", { tally })];
  const { pids, cwd } = await hanging(before, ids[0]);
  ids.push(await queueJob(before, "count", { tally }), await queueJob(before, "count", { tally }));
  first.child.kill("SIGKILL");
  expect(await survivorsOf(pids)).toEqual([]);
  expect(existsSync(dirname(cwd))).toBe(false);

  await using second = await spawnHub(data, ["--jobs", "1"]);
  const after = clientOf(second.url, first.token);
  const jobs = await Promise.all(ids.map((id) => endOf(after, id)));
  expect(jobs.map(({ status }) => status)).toEqual(["interrupted", "passed", "passed"]);
  expect(readFileSync(tally, "utf8")).toBe(`${ids.join("\n")}\n`);
  expect((await hanging(after, ids[0])).pids).toEqual(pids);
});
