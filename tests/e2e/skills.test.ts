// `zibby skills`, and `zibby mcp` for a project's own skills, in the compiled executable.
import { afterAll, expect, test } from "bun:test";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { EXECUTABLE, runZibby, tempProject } from "../support/executable";
import { stdioServer } from "../support/stdio-server";
import { workflowFile } from "../support/workflows";

const project = tempProject({
  ".env": "TRACKER_TOKEN=tracker-9f3k2\nOTHER_TOKEN=other-4h8d1",
  "server.mjs": stdioServer(["create"]),
  ".zibby.config.mjs": `export default { skills: {
    a: { id: "tracker", envKeys: ["TRACKER_TOKEN"], resolve: () => ({ command: "node", args: ["server.mjs"] }) },
    b: { id: "keyless", envKeys: ["NO_KEY"], resolve: () => null },
    c: { id: "absent", resolve: () => ({ command: "no-such-program" }) },
    d: { id: "faulty", resolve: () => null.command },
  } };`,
  ...workflowFile(
    "own",
    `import { skill } from "@zibby/skills";
    skill("shout", { input: { text: "string" }, handler: ({ text }) => console.log("Noise") ?? text.match(/\\w+/)[0] + "!" });
    export default new WorkflowGraph().addNode("a", {}).setEntryPoint("a");`,
  ),
  ...workflowFile("unfinished", "export default {;"),
});
afterAll(() => project[Symbol.dispose]());

const zibby = (...args) => runZibby(args, { cwd: project.path });

/** Makes each call through `zibby mcp <id>`, and gives the replies and all that the server said besides. */
async function served(id, ...calls) {
  const env = { HOME: project.path, PATH: project.path };
  const options = { command: EXECUTABLE, args: ["mcp", id], cwd: project.path, env, stderr: "pipe" };
  const [client, transport] = [new Client({ name: "test", version: "0" }), new StdioClientTransport(options)];
  const stderr = transport.stderr.toArray();
  const replies = [];
  try {
    await client.connect(transport);
    for (const [name, args] of calls) replies.push(await client.callTool({ name, arguments: args }));
  } finally {
    await client.close();
  }
  return { replies, stderr: (await stderr).join("") };
}

test("the list says where each skill comes from and what it lacks, despite a broken workflow", async () => {
  const { exit, stdout, stderr } = await zibby("skills", "--json");
  expect([exit, stderr]).toEqual([0, expect.stringMatching(/unfinished\/graph\.mjs:2:/)]);
  expect(Object.fromEntries(JSON.parse(stdout).skills.map((skill) => [skill.id, skill]))).toMatchObject({
    browser: { ready: true, source: "built-in" },
    memory: { ready: false, note: expect.stringContaining("zibby memory init") },
    github: { ready: false, missing: ["GITHUB_TOKEN"] },
    shout: { ready: true, source: "workflow", type: "function" },
    tracker: { ready: true, source: "config" },
    keyless: { ready: false, missing: ["NO_KEY"] },
    absent: { ready: false, note: expect.stringContaining("no-such-program") },
    faulty: { ready: false, note: expect.stringMatching(/\.zibby\.config\.mjs:5:/) },
  });
});

test.each([
  ["skills tracker", 0, "create: Does create"],
  ["skills keyless", 1, "Set NO_KEY"],
  ["skills trakcer", 3, "tracker"],
  ["mcp keyless", 3, "no tools to serve"],
])("%s exits %i", async (line, code, text) => {
  const { exit, stdout, stderr } = await zibby(...line.split(" "));
  expect([exit, stdout + stderr]).toEqual([code, expect.stringContaining(text)]);
});

test("a function is served alone, and a slip in it names its line", async () => {
  const { replies, stderr } = await served("shout", ["shout", { text: "hey" }], ["shout", { text: "" }], ["shout", {}]);
  expect(replies).toMatchObject([{ content: [{ text: "hey!" }] }, { isError: true }, { isError: true }]);
  expect(stderr).toContain("Noise");
  expect(stderr).toMatch(/Skill 'shout' failed: .*own\/graph\.mjs:3:/);
});

test("a server is served alone where there is no Node, and sees only the variable that it declares", async () => {
  const { replies } = await served("tracker", ["create", {}]);
  const { env } = JSON.parse(replies[0].content[0].text);
  expect([env.TRACKER_TOKEN, env.OTHER_TOKEN]).toEqual(["{{TRACKER_TOKEN}}", undefined]);
});
