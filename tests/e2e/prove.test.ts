import { afterAll, expect, test } from "bun:test";
import { readdirSync } from "node:fs";
import { runZibby, tempProject } from "../support/executable";

const PAGE = `<h1>Lamp</h1><button>Buy</button><p role="status"></p><script>
  document.querySelector("button").onclick = async () => {
    if (location.search === "?ask" && !confirm("Buy it?")) return;
    const { ok } = await fetch("/api/orders", { method: "POST" });
    document.querySelector("p").textContent = ok ? "Ordered 1 Lamp" : "";
  };
</script>`;
let visits = 0;
const app = Bun.serve({
  hostname: "127.0.0.1",
  port: 0,
  fetch: ({ url }) =>
    new Response(url.endsWith("/once") && visits++ === 0 ? "Welcome" : PAGE, {
      headers: { "content-type": "text/html" },
    }),
});
afterAll(() => app.stop(true));

const FILES = {
  ".zibby.config.mjs": `export default { baseUrl: "${app.url.origin}", timeouts: { step: 1500, quiet: 100 } }`,
  "weak.txt": 'Open /\nClick "Buy"\nVerify "Lamp" is shown',
  "strong.txt": 'Open /?ask\nClick "Buy"\nAccept the dialog\nVerify "Ordered 1 Lamp" is shown',
  "failing.txt": 'Open /\nVerify "Sold out" is shown',
  "once.txt": 'Open /once\nVerify "Welcome" is shown',
};

test("a weak test is told the check that it lacks, and one that does not keep passing is no proof", async () => {
  using project = tempProject(FILES);
  const args = ["prove", "weak.txt", "failing.txt", "once.txt", "--workers", "2", "--json"];
  const { exit, stdout, stderr } = await runZibby(args, { cwd: project.path });
  const [weak, failing, once] = JSON.parse(stdout).tests;

  const unnoticed = { outcome: "unnoticed", suggestion: { check: 'Verify "Ordered 1 Lamp" is shown' } };
  expect(weak).toMatchObject({
    status: "weak",
    sabotages: [
      { kind: "action", line: 2, ...unnoticed },
      { kind: "write", line: 2, description: "POST /api/orders gets a 500", ...unnoticed },
      { kind: "checkedValue", line: 3, ...unnoticed },
    ],
  });
  expect(stderr).toContain('Add after weak.txt:2: Verify "Ordered 1 Lamp" is shown');
  expect(failing).toMatchObject({ status: "unproved", failure: { line: 2 }, sabotages: [] });
  expect(once).toMatchObject({ status: "unproved", reason: expect.stringContaining("passed once"), sabotages: [] });
  expect(exit).toBe(1);
});

test("a test with that check notices every sabotage, and only that finding is left in the project", async () => {
  using project = tempProject(FILES);
  const { exit, stdout } = await runZibby(["prove", "strong.txt"], { cwd: project.path });

  expect(stdout).toMatch(/repeats its real writes.*It noticed 3 of 3 sabotages/s);
  expect(readdirSync(project.path).sort()).toEqual([...Object.keys(FILES), ".zibby"].sort());
  expect(readdirSync(`${project.path}/.zibby`, { recursive: true }).sort()).toEqual([
    "output",
    "output/.gitignore",
    "output/proofs.json",
  ]);
  expect(exit).toBe(0);
});
