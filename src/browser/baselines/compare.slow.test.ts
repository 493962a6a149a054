import { describe, expect, test } from "bun:test";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { runScripts } from "../../../tests/support/scenarios";
import { scriptedAgents } from "../../../tests/support/scripted-agent";
import { Config } from "../../base/project/config";
import { approve } from "../../suite/approvals/approve";
import { discover } from "../../suite/discover";
import { exportProject } from "../../suite/export";

const site = (fill) => `<style>@keyframes spin { to { rotate: 1turn } }</style>
  <p style="animation: spin 1s infinite; width: 20px">*</p><p id="clock"></p><p class="visit">Visit <b id="visit"></b></p>
  <button style="background: ${fill}">Pay</button>
  <footer>Page: <b id="took"></b> <a href="#">Help</a></footer>
  <script>took.textContent = Math.floor(10 ** (Math.random() * 4)) + "ms"; visit.textContent = Math.random(); setInterval(() => { clock.textContent = Date.now() }, 50)</script>`;
const spec = "The page looks like the approved screenshot, ignoring `p.visit`";

describe("a screenshot", () => {
  const driver = scriptedAgents();
  const project = { root: driver.project.path, env: {}, config: Config.parse({}) };
  const play = (name, fill) => driver.play({ name, site: site(fill), spec, settings: { recordings: "use" } });

  test("waits for approval, passes in a run and in an export, and fails once changed", async () => {
    expect((await play("shot", "blue")).failure.reason).toContain("a first screenshot of the page");
    const { written } = await approve(project, async () => true);
    expect(written).toEqual([expect.stringMatching(/^\.zibby\/screenshots\/shot\.txt\/page-\w+\.chromium-.+\.png$/)]);
    const passed = await play("shot", "blue");
    expect(passed.status).toBe("passed");

    const folder = join(project.root, "..", `${passed.sessionId}-export`);
    using _ = { [Symbol.dispose]: () => rmSync(folder, { recursive: true, force: true }) };
    await exportProject(await discover(["shot.txt"], project, project.root), project, folder);
    const script = readFileSync(passed.files.script, "utf8");
    rmSync(join(folder, "package.json"));
    writeFileSync(join(folder, "a.sound.spec.js"), script);
    writeFileSync(join(folder, "a.broken.spec.js"), `${script.replace(/(?<=:\d+)\/shot/g, "/other")}\ntest.fail();\n`);
    await driver.play({ name: "other", site: site("green"), spec: 'Verify "Pay" is shown' });
    const errors = await runScripts(folder);
    expect(errors.get("a.sound.spec.js")).toBeUndefined();
    expect(Bun.stripANSI(errors.get("a.broken.spec.js"))).toMatch(/Received: \d+/);

    const { status, failure } = await play("shot", "green");
    expect([status, failure.reason]).toEqual(["failed", expect.stringMatching(/\d+ of its pixels have changed/)]);
    const { approved } = await approve(project, async (question) => question.includes("changed"));
    const { before, after, difference } = approved[0].pictures;
    for (const path of [before, difference]) expect(existsSync(join(project.root, path))).toBe(true);
    expect(readFileSync(join(project.root, written[0]))).toEqual(readFileSync(join(project.root, after)));
  });
});
