import { join } from "node:path";
import { $ } from "bun";
import { tempProject } from "../tests/support/executable";
import { PARTS } from "./parts";
import { type Manifest, Sample } from "./sample";

const FILES = {
  "project/.zibby.config.mjs": `export default {
  baseUrl: process.env.SHOP_URL,
  agent: { provider: "none" },
  video: "off",
  trace: "off",
  hub: { sync: false },
  logins: { tester: { spec: 'Click "Sign in"', check: 'Verify "Welcome" is shown' } },
};`,
  "project/test-specs/lamp.txt": 'Title: Add a lamp @login:tester\nClick "Add lamp"\nVerify "Total $40" is shown',
  "project/test-specs/sofa.txt": 'Title: Find a sofa\nVerify "Sofa" is shown within 1 second',
  "project/tests/shell.ts": `import { step, test } from "@zibby/testing";
export default test("shell", { steps: ['Verify "Welcome" is shown', step({ name: "Sum", run: "test $((1 + 1)) = 2" })] });`,
  "project/.zibby/workflows/double/graph.mjs": `import { WorkflowGraph, z } from "@zibby/core";
const outputSchema = z.object({ number: z.number() });
export default new WorkflowGraph()
  .addNode("first", { outputSchema, execute: () => ({ number: 21 }) })
  .addNode("second", { outputSchema, execute: ({ first }) => ({ number: first.number * 2 }) })
  .addEdge("first", "second")
  .setEntryPoint("first");`,
};

const READINGS = [
  ...["runs", "runs --limit 100", "runs last", "recordings check", "logins list", "merge-reports shards"],
  ...["memory cost", "memory stats", "memory list", "memory remote info"],
  ...["status", "hub users list", "hub runs list", "cases list", "cases executions"],
  ...["agent list", "agent jobs", "agent env list double"],
];

/** These differ with the Dolt that is installed. */
const OF_THE_MACHINE = ["doltVersion", "bytes"];

export async function makeSample(archive: string): Promise<void> {
  using folder = tempProject(FILES);
  await using sample = new Sample(folder.path);
  for (const [path, text] of PARTS.flatMap(({ files = {} }) => Object.entries(files)))
    await Bun.write(sample.path(path), text);
  const answers: Manifest["answers"] = {};
  const hub = await sample.hub();
  {
    await using _ = hub;
    await sample.zibby(`login ${hub.url} --paste`, { input: hub.token });
    await sample.zibby("memory init");
    await sample.zibby("memory remote use --hosted");
    for (const part of PARTS) await part.store(sample);
    await sample.zibby("agent run double");
    for (const shard of [1, 2])
      await sample.zibby(`test --sync --shard ${shard}/2 --run-id sample --report shards/${shard}.json`);
    for (const line of ["cases push", "cases group Release", "agent deploy double", "agent env set double SIZE=2"])
      await sample.zibby(line);
    await sample.zibby("agent trigger double --wait");
    // With the hub stopped, this run's results stay in the outbox. With no Dolt, its rows wait for a commit.
    hub.child.kill();
    await hub.child.exited;
    await sample.zibby("test test-specs/lamp.txt --sync --offline --run-id waiting", { env: { PATH: "" } });
  }
  {
    await using _ = await sample.hub("--port", new URL(hub.url).port);
    for (const line of READINGS) answers[line] = await sample.zibby(line);
  }
  const manifest: Manifest = { folder: folder.path, hub: hub.url, answers };
  const stored = (key: string, value: unknown): unknown => (OF_THE_MACHINE.includes(key) ? undefined : value);
  await Bun.write(join(folder.path, "manifest.json"), JSON.stringify(manifest, stored, 2));
  await $`tar --owner=0 --group=0 --numeric-owner -czf ${archive} -C ${folder.path} manifest.json project hub home/.zibby`;
}
