// Runs small specs against small pages in a real browser, then their generated scripts under @playwright/test.
import { afterAll, describe, expect, test } from "bun:test";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Config, type Engine } from "../../src/base/project/config";
import type { TestReport } from "../../src/model/report";
import { runTest } from "../../src/runner/lifecycle";
import { Session } from "../../src/sessions/session";
import { discover } from "../../src/suite/discover";
import { sharedBrowser } from "./browser";
import { TEST_ENGINE } from "./engine";
import { tempProject } from "./executable";
import { HANG_MS } from "./patience";
import { runPlaywright } from "./playwright-runner";
import { type Site, servedSites } from "./sites";

export type Scenario = {
  site: Site;
  spec: string;
  /** Left out for a pass. Any other verdict must come at the last line. */
  verdict?: "failed" | "undecided" | "error";
  /** Text that the failure or a warning must hold. */
  says?: string;
  /** A faulty site, on which neither the spec nor its script may pass. */
  broken?: Site;
  files?: Record<string, string>;
};

/** The names of the scripts in a folder that pass under Playwright's own runner, and the errors of the others. */
export async function runScripts(
  folder: string,
  env: Record<string, string> = {},
  settings: object = {},
): Promise<Map<string, string | undefined>> {
  // Scripts that must fail need not wait long to do so.
  const hurried = {
    name: "broken",
    testMatch: "*.broken.spec.js",
    expect: { timeout: 1_500 },
    use: { actionTimeout: 1_500 },
  };
  const config = {
    ...settings,
    workers: 2,
    // Each worker of each project would start a process and a browser of its own.
    projects: [{ name: "sound", testMatch: "*.sound.spec.js", timeout: HANG_MS }, hurried].map((project) => ({
      ...project,
      workers: 1,
    })),
  };
  const { errors, scripts } = await runPlaywright(folder, { config: JSON.stringify(config), env });
  expect(errors).toEqual([]);
  return scripts;
}

/** The scripts run in Chromium whatever the `engine`, since Playwright's runner cannot drive the Firefox that zibby does. */
export function scenarios(title: string, all: Record<string, Scenario>, engine?: Engine): void {
  describe(title, () => {
    const { sites, urlOf } = servedSites();
    const project = tempProject(Object.assign({}, ...Object.values(all).map(({ files }) => files)));
    const browser = sharedBrowser(engine);
    const scripts = new Map<string, string>();
    afterAll(() => project[Symbol.dispose]());

    async function run(name: string, site: Site, spec: string, isPass: boolean): Promise<TestReport> {
      sites.set(name, site);
      // Firefox takes several times as long over a step.
      const pace = (engine ?? TEST_ENGINE) === "firefox" ? 3 : 1;
      const timeouts = isPass ? { step: 5_000 * pace } : { step: 1_500 * pace, wait: 1_500 * pace };
      const own = {
        root: project.path,
        env: {},
        config: Config.parse({ baseUrl: urlOf(name), timeouts }),
      };
      const lines = spec
        .trim()
        .split("\n")
        .map((line) => `- ${line.trim()}`);
      writeFileSync(join(project.path, `${name}.txt`), lines.join("\n"));
      const [test] = await discover([`${name}.txt`], own, project.path);
      if (!test) throw new Error("The spec holds no test.");
      const settings = { variables: {}, secrets: [], video: "off" as const, trace: "off" as const };
      const listener = { lineStarted: () => {}, lineEnded: () => {} };
      return runTest(test, Session.create(own), "run", {
        project: own,
        settings,
        browser,
        listener,
        interrupt: new AbortController().signal,
      });
    }

    for (const [index, [name, { site, spec, verdict, says, broken }]] of Object.entries(all).entries()) {
      test(name, async () => {
        const { status, failure, lines, files } = await run(`s${index}`, site, spec, !verdict);
        const said = JSON.stringify([failure, lines.flatMap(({ warnings }) => warnings ?? [])]);
        // A gap that is declared is all that a test may meet under --firefox.
        if (!engine && status === "undecided" && failure?.reason.startsWith("In Firefox, zibby cannot")) return;
        expect(`${status} ${status === (verdict ?? "passed") ? "" : said}`.trim()).toBe(verdict ?? "passed");
        if (says) expect(said).toContain(JSON.stringify(says).slice(1, -1));
        if (verdict) return expect(lines.at(-1)?.status, said).toBe(verdict);
        const script = readFileSync(files.script ?? "", "utf8");
        writeFileSync(join(project.path, `${index}.sound.spec.js`), script);
        scripts.set(`${index}.sound.spec.js`, name);
        if (!broken) return;
        expect((await run(`b${index}`, broken, spec, false)).status).toMatch(/failed|undecided/);
        // Playwright starts a new process and browser after each failure that it was not told to expect.
        const failing = `${script.replaceAll(`/s${index}`, `/b${index}`)}\ntest.fail();\n`;
        writeFileSync(join(project.path, `${index}.broken.spec.js`), failing);
        scripts.set(`${index}.broken.spec.js`, name);
      });
    }

    test("the generated scripts pass on the sound sites and fail on the broken ones", async () => {
      // Node runs these as they are. Babel would take half a second over each, and the tests of export go through it.
      writeFileSync(join(project.path, "package.json"), '{ "type": "module" }');
      const errors = await runScripts(project.path, {}, { build: { external: ["**/*.spec.js*"] } });
      expect([...errors.keys()].sort()).toEqual([...scripts.keys()].sort());
      const wrong = [...errors].filter(([file, error]) => file.includes("sound") === (error !== undefined));
      expect(
        wrong.map(([file, error]) => `${scripts.get(file)}: ${Bun.stripANSI(error ?? "passed on the broken site")}`),
      ).toEqual([]);
    });
  });
}
