// Memory in `zibby test` and `zibby mcp memory`, through the executable and with the real Dolt.
import { afterAll, describe, expect, test } from "bun:test";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { writeWhole } from "../../src/base/write-whole";
import { sessionRows } from "../../src/memory/learn/session-rows";
import { inMirror, MemoryProject } from "../../src/memory/testing";
import { firstTest, standIn } from "../support/agent-runs";
import { outcomeOf, ROOT, runZibby, spawnZibby } from "../support/executable";

/** It echoes what is typed wherever it can: in names, test ids, paths, queries and fragments. */
const PAGES = {
  "": `<label>Name <input id="who"></label><label>Password <input id="pw" type="password"></label><button id="go">Continue</button>
    <script>const slug = (text) => text.toLowerCase().replace(/\\W+/g, "-");
    go.onclick = () => { sessionStorage.who = who.value; sessionStorage.pw = slug(pw.value);
      location = "/people/" + slug(who.value) + "?token=qwertyuiop#access=zxcvbnm77" }</script>`,
  people: `<h1>Welcome</h1><label>Search <input id="query"></label><button id="find">Find</button><button id="add">Add to basket</button>
    <a id="me" href="#">me</a><a id="key">key</a><p id="out"></p>
    <script>me.textContent = "Profile of " + sessionStorage.who.split(" ")[0]; key.href = "/keys/" + sessionStorage.pw;
    find = document.getElementById("find"); find.onclick = () => { out.textContent = "Found " + query.value };
    add.onclick = () => { out.textContent = query.value + " is in the basket" }</script>`,
  keys: "<button>Copy</button>",
};
const app = Bun.serve({
  hostname: "127.0.0.1",
  port: 0,
  fetch: ({ url }) =>
    new Response(`<!doctype html>${PAGES[new URL(url).pathname.split("/")[1]]}`, {
      headers: { "content-type": "text/html" },
    }),
});
afterAll(() => app.stop(true));

const purchase = (who, item) => [
  `Introduce yourself as "${who}" with the password {{PW}}`,
  `Hunt the shelves for "${item}"`,
  "Put the product in the basket",
  `Verify "${item} is in the basket" is visible`,
];
const AGENT = standIn(`
  const steps = (...steps) => call("browser_steps", { steps });
  const type = (name, text) => ({ tool: "type", target: 'textbox "' + name + '"', text });
  const click = (name, finish) => ({ tool: "click", target: 'button "' + name + '"', finish });
  say("Starting");
  await stateClaims();
  await steps(type("Name", "Zebulon Quarrington"), type("Password", "{{PW}}"), click("Continue", 1));
  await steps(type("Search", "marzipan"), click("Find", 2));
  if ((await steps(click("Add to basket", 3))).includes("memory_save_insight"))
    await call("memory_save_insight", { category: "general", content: "Search is quick. ZEBULON got qwertyuiop, " +
      "and /keys/violet-kumquat, after Marzipan, at http://bob:letmein@host/x?sid=plmokn. Write to zq@corp.example." });
  result();`);

function setUp(files = {}) {
  const project = new MemoryProject();
  const config = {
    baseUrl: app.url.href,
    video: "off",
    trace: "off",
    headless: true,
    secrets: ["PW"],
    timeouts: { step: 2_000, quiet: 50 },
  };
  for (const [name, lines] of Object.entries({
    ...files,
    ".zibby.config.mjs": [`export default ${JSON.stringify(config)}`],
  }))
    writeWhole(join(project.root, name), lines.join("\n"));
  writeWhole(join(project.env.PATH, "claude"), AGENT, { mode: 0o755 });
  const options = { cwd: project.root, env: { ...project.env, PW: "Violet Kumquat" } };
  const zibby = (args, env = {}) => runZibby(args, { ...options, env: { ...options.env, ...env } });
  const run = (args, env?) => zibby(["test", "--json", "--agent", "none", ...args], env);
  const messages = async () => (await project.sql("SELECT message FROM dolt_log;")).map(({ message }) => message);
  const runs = async () => (await messages()).filter((message) => message.startsWith("Run "));
  return Object.assign(project, { options, zibby, run, runs });
}
const listed = (lines) => lines.map((line) => `- ${line}`);
const by = (outcome) => firstTest(outcome).lines.map((line) => line.by);
const GOOD = listed(['Type "x" into "Name"', 'Verify the "Continue" button is visible']);
const BAD = listed(['Click "Continue"', 'Verify the title is "Nowhere"']);

describe("a project whose first spec needed an agent", () => {
  const project = setUp({
    "first.txt": listed([
      ...purchase("Zebulon Quarrington", "marzipan"),
      'Click the link containing "Profile"',
      'Click "key"',
      'Click "Copy"',
    ]),
    "second.txt": listed(purchase("Ottoline Frisk", "liquorice")),
    "rows.md": [
      "# Join as <Person>",
      "| Person |\n|---|\n| Ignatius |\n| Perpetua |\n",
      ...listed(['Type "<Person> {{unique}}" into "Name"', 'Click "Continue"', 'Click the link containing "Profile"']),
    ],
  });
  afterAll(() => project[Symbol.dispose]());

  test("runs the three lines that a second spec shares with no agent", async () => {
    const first = await project.run(["first.txt", "-m", "--agent", "claude"]);
    expect([first.exit, ...by(first).slice(0, 4)]).toEqual([0, "agent", "agent", "agent", "rules"]);
    const second = await project.run(["second.txt", "--no-sync"]);
    expect([second.exit, ...by(second)]).toEqual([0, "memory", "memory", "memory", "rules"]);
    expect(second.stderr).toContain("3 from memory");
    expect(await project.sql("SELECT agent, input_tokens, agent_lines, spared_lines FROM spend ORDER BY id;")).toEqual([
      { agent: "claude", input_tokens: 100, agent_lines: 3, spared_lines: 0 },
      { agent: "none", input_tokens: 0, agent_lines: 0, spared_lines: 3 },
    ]);
  });

  test("makes one commit of a run, with the rows that an import of its sessions would write", async () => {
    const inline = `Open ${app.url.href.replace("//", "//ursula:opensesame@")}?invite=asdfghjk and type "Bartholomew" into "Name" and click "Continue"`;
    expect((await project.run(["rows.md", inline, "--workers", "2"])).exit).toBe(0);
    expect((await project.runs()).map((message) => message.split(": ")[1])).toEqual([
      "3 passed",
      "1 passed",
      "1 passed",
    ]);
    const sessions = join(project.root, ".zibby/output/sessions");
    using other = new MemoryProject();
    using imported = await other.open({});
    for (const id of readdirSync(sessions)) imported.add(sessionRows(join(sessions, id)).shared);
    expect(await project.inDolt()).toEqual(inMirror(imported));
  });

  test("has no typed value, secret or token in either store", async () => {
    const stored = await project.inDolt();
    for (const table of ["selector_history", "page_model", "page_transitions", "insights", "resolutions"])
      expect(stored[table]).not.toEqual([]);
    expect(stored.insights[0].content).toStartWith("Search is quick.");
    const files = readdirSync(project.paths.folder, { recursive: true, withFileTypes: true }).filter((one) =>
      one.isFile(),
    );
    const bytes = files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), "latin1"));
    const sessions = [
      ...new Bun.Glob("output/sessions/*/execute_live/result.json").scanSync({
        cwd: join(project.root, ".zibby"),
        absolute: true,
      }),
    ];
    const values = sessions.flatMap((path) => JSON.parse(readFileSync(path, "utf8")).values);
    const uniques = values.filter((value) => /^[a-z]{10}$/.test(value));
    expect(uniques).toHaveLength(2);
    const words =
      "zebulon quarrington marzipan ottoline frisk liquorice ignatius perpetua bartholomew violet kumquat " +
      "qwertyuiop zxcvbnm77 asdfghjk ursula opensesame letmein plmokn zq@corp";
    const all = [JSON.stringify(stored), ...(await project.runs()), ...bytes].join("\n").toLowerCase();
    expect([...words.split(" "), ...uniques].filter((word) => all.includes(word))).toEqual([]);
  });

  test("serves its memory to any MCP client, from any folder", async () => {
    const client = new Client({ name: "test", version: "0" });
    const args = ["mcp", "memory", "--db-path", project.paths.folder];
    await client.connect(
      new StdioClientTransport({
        command: join(ROOT, "dist/zibby"),
        args,
        cwd: project.env.HOME,
        env: project.options.env,
      }),
    );
    const call = async (name, args) =>
      (await client.callTool({ name: `memory_${name}`, arguments: args })).content[0].text;
    try {
      expect((await client.listTools()).tools).toHaveLength(5);
      expect(await call("get_test_history", { specPath: "second" })).toContain('"spec_path":"second.txt"');
      expect(await call("get_selectors", { pageUrl: `${app.url}people/42` })).toContain("Add to basket");
      expect(await call("get_navigation", {})).toContain('"to":"/people/:id"');
      expect(await call("save_insight", { category: "rumour", content: "x" })).toStartWith("Error");
      expect(await call("save_insight", { category: "flaky", content: "Retry with Violet Kumquat" })).toBe("Saved.");
      expect(await call("get_page_model", { url: "/" })).toContain("Retry with {{PW}}");
    } finally {
      await client.close();
    }
    expect((await project.inDolt()).insights).toHaveLength(2);
    const missing = await runZibby(["mcp", "memory", "--db-path", "nowhere"], project.options);
    expect(missing).toMatchObject({ exit: 3, stderr: expect.stringContaining("There is no memory at nowhere") });
  });
});

test("only a run in which something passed pushes, and a dead remote costs one warning", async () => {
  using project = setUp({ "good.txt": GOOD, "bad.txt": BAD });
  const remote = join(project.env.HOME, "shared/team");
  mkdirSync(remote, { recursive: true });
  expect((await project.zibby(["memory", "init"])).exit).toBe(0);
  expect((await project.zibby(["memory", "remote", "add", `file://${remote}`])).exit).toBe(0);
  const state = () => readdirSync(remote, { recursive: true }).sort();
  const before = state();
  expect((await project.run(["bad.txt"])).exit).toBe(1);
  expect((await project.run(["good.txt", "--offline"])).exit).toBe(0);
  expect(state()).toEqual(before);

  expect((await project.run(["good.txt", "--no-sync"])).exit).toBe(0);
  const pushed = (query) => project.sql(query.replace("?", "AS OF 'origin/main'"));
  expect((await pushed("SELECT status FROM test_runs ? ORDER BY id;")).map(({ status }) => status)).toEqual([
    "failed",
    "passed",
    "passed",
  ]);
  expect(await pushed("SELECT DISTINCT target FROM selector_history ?;")).toEqual([{ target: '"Name"' }]);

  renameSync(join(remote, ".."), join(project.env.HOME, "gone"));
  const cut = await project.run(["good.txt", "--strict"]);
  expect([cut.exit, cut.stderr.match(/remote/g)?.length]).toEqual([0, 1]);
  expect(await project.runs()).toHaveLength(4);
});

test("without Dolt one line says so, and the rows are committed once it is there", async () => {
  using project = setUp({ "good.txt": GOOD });
  expect((await project.run(["good.txt"])).exit).toBe(0);
  expect(existsSync(project.paths.folder)).toBe(false);
  const bare = await project.run(["good.txt", "-m"], { PATH: "" });
  expect([bare.exit, bare.stderr.split("\n").filter((line) => /dolt/i.test(line)).length]).toEqual([0, 1]);
  await project.run(["good.txt", "--frozen"]);
  expect((await project.inDolt()).test_runs).toHaveLength(2);
});

test("a memory that cannot be opened changes no verdict", async () => {
  using project = setUp({ "good.txt": GOOD, ".zibby/memory": ["a file, where its folder should be"] });
  const { exit, stderr } = await project.run(["good.txt", "-m", "--strict"]);
  expect([exit, stderr.match(/goes without memory/g)]).toEqual([0, ["goes without memory"]]);
});

test("--watch commits each round, and a test that Ctrl-C stops is not lost", async () => {
  using project = setUp({ "good.txt": GOOD });
  const child = spawnZibby(["test", "good.txt", "-m", "--watch", "--json", "--agent", "none"], project.options);
  const committed = async (count) => {
    for (let rows = 0; rows < count && child.exitCode === null; await Bun.sleep(200)) {
      using memory = existsSync(project.paths.repository) ? await project.open({}) : undefined;
      rows = memory?.db.$client.query("SELECT id FROM spend WHERE standing = 'committed'").all().length ?? 0;
    }
  };
  await committed(1);
  writeFileSync(join(project.root, "good.txt"), GOOD[0]);
  await committed(2);
  expect(await project.runs()).toHaveLength(2);
  writeFileSync(join(project.root, "good.txt"), "- Wait 60 seconds");
  while (readdirSync(join(project.root, ".zibby/output/sessions")).length < 3 && child.exitCode === null)
    await Bun.sleep(100);
  child.kill("SIGINT");
  expect((await outcomeOf(child)).exit).toBe(130);
  using memory = await project.open();
  expect(inMirror(memory).test_runs.map(({ status }) => status)).toEqual(["passed", "passed", "error"]);
});

test("a run says so where the config names a remote that this clone has not connected", async () => {
  using project = setUp({ "good.txt": GOOD });
  const config = { baseUrl: app.url.href, video: "off", memorySync: { remote: "../team" } };
  writeFileSync(join(project.root, ".zibby.config.mjs"), `export default ${JSON.stringify(config)}`);
  const { exit, stderr } = await project.run(["good.txt", "-m"]);
  expect([exit, stderr]).toEqual([0, expect.stringContaining("run: zibby memory init")]);
});
