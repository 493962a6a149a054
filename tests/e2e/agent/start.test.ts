import { expect, test } from "bun:test";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { runZibby, spawnZibby, tempProject } from "../../support/executable";
import { descendantsOf, survivorsOf } from "../../support/processes";
import { workflowFile } from "../../support/workflows";

test("it serves the workflow as its files now are, to programs alone, and takes its runs with it", async () => {
  using project = tempProject({
    ".zibby/workflows/greet/word.mjs": 'export default "Hello"',
    ...workflowFile(
      "greet",
      `import word from "./word.mjs";
      const hang = () => new Promise(() => { setInterval(() => {}, 1000); writeFileSync("waiting", ""); });
      const execute = ({ who, signal }) => who === "crash" ? process.exit(9) : who ? word + " " + who : Promise.race([hang(), new Promise((_, fail) => { signal.onabort = fail; })]);
      export default new WorkflowGraph().addNode("say", { outputSchema: z.string(), execute }).setEntryPoint("say");`,
    ),
  });
  await using server = spawnZibby(["agent", "start", "greet", "--port", "0", "--json"], { cwd: project.path });
  const { url } = JSON.parse(new TextDecoder().decode((await server.stdout.getReader().read()).value));
  const log = server.stderr.pipeThrough(new TextDecoderStream()).getReader();
  const until = async (text) => {
    for (let heard = ""; !heard.includes(text); ) heard += (await log.read()).value ?? expect(heard).toContain(text);
  };
  const post = (body, headers = {}) => fetch(`${url}/run`, { method: "POST", body, headers });
  const edit = (text) => writeFileSync(join(project.path, ".zibby/workflows/greet/word.mjs"), text);

  expect(await (await post('{"who": "Ana"}')).json()).toMatchObject({ status: "passed", state: { say: "Hello Ana" } });
  edit("\nexport default ;");
  await until("word.mjs:2");
  const broken = await post("{}");
  expect([broken.status, (await broken.json()).error.message]).toEqual([422, expect.stringContaining("word.mjs:2")]);
  edit('export default "Hi"');
  await until("Reloaded greet.");
  expect((await post('{"who": "crash"}')).status).toBe(500);
  expect((await (await post('{"who": "Ana"}')).json()).state.say).toBe("Hi Ana");
  expect((await (await fetch(`${url}/graph`)).json()).nodes).toEqual([{ id: "say", type: "custom" }]);

  expect((await post("not JSON")).status).toBe(422);
  expect((await post("{}", { origin: "http://page.test" })).status).toBe(403);
  expect((await post("{}", { host: "page.test:80" })).status).toBe(403);
  expect((await fetch(`${url}/run`)).status).toBe(404);
  const taken = await runZibby(["agent", "start", "greet", "--port", new URL(url).port], { cwd: project.path });
  expect(taken.stderr).toContain("Cannot listen on port");

  const hanging = post("");
  while (!existsSync(join(project.path, "waiting"))) await Bun.sleep(20);
  const runs = descendantsOf(server.pid);
  server.kill("SIGTERM");
  expect(await (await hanging).json()).toMatchObject({ interrupted: true, canResume: true });
  expect(await server.exited).toBe(130);
  expect(await survivorsOf(runs)).toEqual([]);
});
