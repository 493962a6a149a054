// Each example in specs/examples/recipe, run by a shell with the compiled zibby on its PATH.
import { afterAll, expect, test } from "bun:test";
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { testHub } from "../../src/hub/testing";
import { shop, standIn } from "../support/agent-runs";
import { doltEnvironment } from "../support/dolt";
import { example, machineWith } from "../support/examples";
import { smallS3 } from "../support/small-s3";

const app = shop();
afterAll(() => app.stop(true));

// The rules cannot read it.
const OWING = "The shopper ought to end up owing $40 for it";
const SPECS = {
  "test-specs/login.txt": `- Open /\n- Verify "Nothing yet" is shown`,
  "test-specs/checkout.txt": `- Open /\n- Click "Add lamp"\n- ${OWING}`,
};
const CLAIM = { line: 3, words: OWING, is: "expectation", that: "text", expected: "$40" };
const MOVES = [
  { tool: "state_claims", args: { claims: [CLAIM] } },
  { tool: "browser_check", args: { that: "text", expected: "Total $40", finish: 3 } },
];
const AGENTS = {
  script: ({ results }) => MOVES[results.length] ?? { text: "Done." },
  programs: {
    "cursor-agent": standIn(`for (const move of ${JSON.stringify(MOVES)}) await call(move.tool, move.args); result();`),
  },
};

const configOf = (settings) => `export default ${JSON.stringify({ baseUrl: app.url.origin, ...settings })};`;
const project = (agents = AGENTS) =>
  machineWith({ ...SPECS, ".zibby.config.mjs": configOf({ video: "off", trace: "off" }) }, agents);
const commandsOf = (name) => example(`recipe/${name}.sh`).match(/^zibby .*/gm);
const readJson = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));

function sessionsOf({ path }) {
  const folder = join(path, ".zibby/output/sessions");
  return readdirSync(folder)
    .toSorted()
    .map((id) => ({ id, path: join(folder, id), ...readJson(folder, id, "outcome.json") }));
}

async function succeed(machine, commands) {
  const { exit, stdout, stderr } = await machine.sh(commands);
  if (exit !== 0) throw new Error(`${commands}\nexited ${exit}:\n${stdout}${stderr}`);
  return stdout;
}

/** The paths that a drawn tree names, below its first line. */
function pathsIn(tree) {
  let folder = "";
  return [...tree.matchAll(/^(.*)[├└]── (\S+)/gm)].map(([, indent, name]) => {
    if (!indent) folder = name;
    return indent ? folder + name : name;
  });
}

test("the quick start passes, leaves the files that are drawn, and one node runs again", async () => {
  using machine = project();
  const request = "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=example.com -days 2";
  execFileSync("openssl", request.split(" "), { cwd: machine.home, stdio: "pipe" });
  using site = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    tls: { key: Bun.file(join(machine.home, "key.pem")), cert: Bun.file(join(machine.home, "cert.pem")) },
    fetch: () => new Response("<title>Example Domain</title>Hello", { headers: { "content-type": "text/html" } }),
  });
  // Every name leads the browser to that server.
  const rules = `--host-resolver-rules=MAP * ${site.url.host}, EXCLUDE 127.0.0.1`;
  const args = [rules, "--no-proxy-server", "--ignore-certificate-errors"];
  writeFileSync(join(machine.path, ".zibby.config.mjs"), configOf({ browser: { args } }));
  await succeed(machine, example("recipe/quick-start.sh"));

  const sessions = sessionsOf(machine);
  expect(sessions.map(({ status, agent }) => `${status} ${agent}`)).toEqual([
    "passed undefined",
    "passed undefined",
    "passed claude",
  ]);
  const [{ id, path }] = sessions;
  const drawn = pathsIn(example("recipe/session.txt"));
  expect([drawn.length, drawn.filter((name) => !existsSync(join(path, name)))]).toEqual([8, []]);

  const script = join(path, "generate_script/generated.spec.js");
  rmSync(script);
  await succeed(machine, example("recipe/one-node.sh").replace(/\d{13}/, id.slice(0, 13)));
  expect(readFileSync(script, "utf8")).toContain("Example Domain");
});

test("each agent takes the test to a pass", async () => {
  using machine = project();
  for (const command of commandsOf("agents")) {
    await succeed(machine, command);
    // With a recording, the next would not be needed.
    rmSync(join(machine.path, ".zibby/recordings"), { recursive: true });
  }
  expect(sessionsOf(machine)).toMatchObject(
    ["claude", "cursor", "codex"].map((agent) => ({ agent, status: "passed" })),
  );
});

test("a test asks for a window unless it is headless", async () => {
  using machine = project();
  const [headed, headless] = commandsOf("headless");
  expect(await succeed(machine, headed)).toContain("There is no display");
  expect(await succeed(machine, headless)).not.toContain("There is no display");
});

test("stored cases run, and a CI step uploads with its token", async () => {
  await using hub = await testHub();
  using machine = project();
  Object.assign(machine.env, { ZIBBY_API_URL: hub.url, ZIBBY_USER_TOKEN: hub.token });
  const json = async (command) => JSON.parse(await succeed(machine, `${command} --json`));
  const { cases } = await json("zibby cases push");
  const ids = { id1: cases[0].id, id2: cases[1].id, executionId: (await json("zibby cases group Release")).id };
  await succeed(
    machine,
    example("recipe/stored-cases.sh").replace(/<(\w+)>/g, (_, name) => ids[name]),
  );
  expect((await json("zibby cases executions")).executions).toMatchObject([{ status: "passed" }]);

  const [{ run }] = Bun.YAML.parse(example("recipe/ci.yml"));
  expect(await succeed(machine, run.replace("npx @zibby/cli", "zibby"))).toContain(hub.url);
});

test("memory reports on a run, and is shared through a bucket or a hub", async () => {
  await using hub = await testHub();
  using s3 = smallS3("my-bucket");
  using machine = project();
  doltEnvironment(machine.home);
  Object.assign(machine.env, s3.env);
  await succeed(machine, "zibby test test-specs/login.txt --memory");
  expect(await succeed(machine, example("recipe/memory.sh"))).toContain("test-specs/login.txt");

  const [bucket, hosted] = commandsOf("memory-remote");
  await succeed(machine, `${bucket}\nzibby memory push`);
  expect([...s3.objects.keys()]).toContain("team/proj/main/zibby-memory.json");

  // The document gives the two as alternatives, and a memory has one remote.
  await succeed(machine, `zibby memory remote remove\nzibby login ${hub.url} --token ${hub.token}\n${hosted}`);
  expect(await succeed(machine, "zibby memory push")).toMatch(new RegExp(`^Pushed \\d+ commits to ${hub.url}`));
});

test("the fork asks Claude and then Cursor, and passes or fails by the runner's checks", async () => {
  const script = ({ results, system }) => {
    const args = { assertions: ["The total is $40"], baseUrl: /Base URL: (\S+)/.exec(system)[1] };
    return results.length > 0 ? { text: "Done." } : { tool: "submit_result", args };
  };
  // It ends no line, and always reports a pass.
  const cursor = standIn(`
    const [, page, assertion] = /Navigate to (\\S+) and verify: (.*)/.exec(await Bun.file("AGENTS.md").text());
    await stateClaims({ 3: ${JSON.stringify(CLAIM)} });
    await call("browser_navigate", { url: page });
    await call("browser_click", { target: 'button "Add lamp"' });
    await call("browser_check", { that: "text", expected: "Total $40" });
    await call("submit_result", { passed: true, details: [{ assertion, passed: true }] });
    result();`);
  using machine = project({ script, programs: { "cursor-agent": cursor } });
  await succeed(machine, example("recipe/scaffold.sh"));
  writeFileSync(join(machine.path, ".zibby/workflows/my-test-agent/graph.mjs"), example("recipe/graph.mjs"));

  const command = "zibby test test-specs/checkout.txt --workflow my-test-agent";
  await succeed(machine, command);
  expect((await machine.sh(`${command} --base-url ${app.url}broken`)).exit).toBe(1);
  const [passed, failed] = sessionsOf(machine);
  expect([passed, failed]).toMatchObject([{ status: "passed", agent: "claude+cursor" }, { status: "failed" }]);
  expect(readFileSync(join(passed.path, "generate_script/generated.spec.js"), "utf8")).toContain("Add lamp");

  const alone = `zibby agent run my-test-agent --headless --json --input 'spec=Base URL: ${app.url}'`;
  expect(JSON.parse(await succeed(machine, alone)).state.execute_live.details).toEqual([
    { assertion: "The total is $40", passed: true },
  ]);
});
