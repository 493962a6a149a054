import { expect, test } from "bun:test";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { outcomeOf, runZibby, spawnZibby, tempProject } from "../support/executable";
import { descendantsOf, survivorsOf } from "../support/processes";

test("a run's temporary files are private, and the next run sweeps up after a killed one but not a live one", async () => {
  using project = tempProject();
  using temporary = tempProject();
  const waiting = [];
  await using site = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    idleTimeout: 0,
    async fetch({ url }) {
      if (url.endsWith("/slow")) await new Promise((answer) => waiting.shift()(answer));
      return new Response("<h1>Welcome</h1>", { headers: { "content-type": "text/html" } });
    },
  });
  const options = { cwd: project.path, env: { TMPDIR: temporary.path } };
  const args = (path) => ["test", `Open ${site.url}\nOpen ${site.url}${path}`, "--agent", "none"];
  // A full Chromium keeps a socket there, in a folder of its own.
  const entries = () => readdirSync(temporary.path).filter((name) => !/chrom(e|ium)\./i.test(name));
  async function midway() {
    const child = spawnZibby(args("slow"), options);
    return { child, answer: await new Promise((arrived) => waiting.push(arrived)) };
  }

  const live = await midway();
  expect(entries()).toHaveLength(1);
  const [own] = entries();
  expect(statSync(join(temporary.path, own)).mode & 0o777).toBe(0o700);
  expect(readdirSync(join(temporary.path, own)).sort().join()).toMatch(/frames.*artifacts.*profile/);

  const killed = await midway();
  const browser = descendantsOf(killed.child.pid);
  killed.child.kill("SIGKILL");
  await survivorsOf([killed.child.pid, ...browser]);
  killed.answer();
  expect(entries()).toHaveLength(2);
  expect((await runZibby(args(""), options)).exit).toBe(0);
  expect(entries()).toEqual([own]);

  live.answer();
  expect((await outcomeOf(live.child)).exit).toBe(0);
  expect(entries()).toEqual([]);
  expect(readdirSync(project.path, { recursive: true }).filter((name) => name.includes("frames"))).toEqual([]);
});
