import { afterAll, beforeAll, expect, test } from "bun:test";
import { cpSync, existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { runZibby, tempProject } from "../support/executable";
import { runScripts } from "../support/scenarios";

const PAGE = `<label>Amount <input id="a"></label><label>PIN <input type="password"></label><label>CV <input type="file"></label>
  <button onclick="document.body.append(a.value > 100 ? 'Offer' : 'Refused')">Ask</button>`;
const serve = () =>
  Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    fetch: () => new Response(PAGE, { headers: { "content-type": "text/html" } }),
  });
const [server, other] = [serve(), serve()];
const project = tempProject({
  ".zibby.config.mjs": `export default { baseUrl: "${server.url.origin}", variables: { CODE: process.env.CODE } };`,
  "test-specs/cv.txt": 'Open /\nUpload "files/cv.pdf" to "CV"\nType {{CODE}} into "PIN"\nVerify "Ask" is shown',
  "test-specs/files/cv.pdf": "cv",
  "test-specs/loan.feature": `Feature: Loan
  Scenario Outline: Ask
    Given I open ${server.url.origin}/
    When I type "<amount>" into "Amount"
    And I click "Ask"
    Then I should see "<answer>"
    Examples:
      | amount | answer  |
      | 500    | Offer   |
      | 5      | Refused |`,
});
const env = { CODE: "pin-8842" };
const zibby = async (args, cwd = project.path) => {
  const { exit, stdout } = await runZibby([...args, "--json"], { cwd, env });
  return { exit, ...JSON.parse(stdout) };
};
const folder = join(project.path, ".zibby/recordings/test-specs");

beforeAll(async () => {
  expect((await zibby(["recordings", "check"])).unrecorded).toHaveLength(12);
  // Two runs at once write the same files.
  const runs = await Promise.all([0, 1].map(() => zibby(["test", "--agent", "none"])));
  expect(runs.map(({ exit }) => exit)).toEqual([0, 0]);
});

afterAll(async () => {
  await Promise.all([server.stop(true), other.stop(true)]);
  project[Symbol.dispose]();
});

test("each test and data row has a file, with no secret, host or absolute path", async () => {
  expect(readdirSync(folder).sort()).toEqual(["cv.txt.json", "loan.feature.ask.1.json", "loan.feature.ask.2.json"]);
  for (const name of readdirSync(folder))
    expect(readFileSync(join(folder, name), "utf8")).not.toMatch(/pin-8842|127\.0\.0\.1|zibby-test-/);
  expect(await zibby(["recordings", "check"])).toMatchObject({ exit: 0, unrecorded: [], orphans: [] });
});

test("they replay from another folder against another base URL", async () => {
  using copy = tempProject();
  cpSync(project.path, copy.path, { recursive: true });
  const { exit, tests } = await zibby(
    ["test", ".", "--frozen", "--base-url", other.url.origin],
    join(copy.path, "test-specs"),
  );
  expect([exit, new Set(tests.flatMap(({ lines }) => lines.map(({ by }) => by)))]).toEqual([0, new Set(["recording"])]);
});

test("export writes a project that passes under Playwright's own runner", async () => {
  using out = tempProject();
  const { exit, written, needs } = await zibby(["export", "--out", out.path]);
  expect([exit, written.length, needs]).toEqual([0, 5, ["CODE"]]);
  for (const path of written.filter((path) => path.endsWith(".spec.js"))) {
    expect(readFileSync(path, "utf8")).not.toContain("pin-8842");
    renameSync(path, path.replace(".spec.js", ".sound.spec.js"));
  }
  expect([...(await runScripts(out.path, env)).values()]).toEqual([undefined, undefined, undefined]);
  writeFileSync(written[0], "// Mine");
  expect((await zibby(["export", "--out", out.path])).error.message).toContain("not written by zibby");
});

test("check names what an edit left behind, and prune removes only that", async () => {
  const spec = join(project.path, "test-specs/cv.txt");
  writeFileSync(spec, readFileSync(spec, "utf8").replace('Verify "Ask" is shown', "It should look inviting"));
  rmSync(join(project.path, "test-specs/loan.feature"));
  writeFileSync(join(folder, "odd.json"), "{");
  const { exit, unrecorded, orphans, unusable } = await zibby(["recordings", "check"]);
  expect([exit, unrecorded.map(({ line, needsAgent }) => [line, needsAgent]), unusable.length]).toEqual([
    1,
    [[4, true]],
    1,
  ]);
  expect(orphans.map(({ line }) => line)).toEqual(['Verify "Ask" is shown', undefined, undefined]);
  expect(await zibby(["export"])).toMatchObject({
    exit: 2,
    skipped: [{ reason: "test-specs/cv.txt:4 is not recorded" }],
  });
  expect(existsSync(join(project.path, "playwright-export"))).toBe(false);
  await zibby(["recordings", "prune"]);
  expect(readdirSync(folder).sort()).toEqual(["cv.txt.json", "odd.json"]);
  expect(await zibby(["recordings", "check"])).toMatchObject({ orphans: [], unrecorded: [{ line: 4 }] });
});
