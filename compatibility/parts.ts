// What releases after 0.1.0 store besides. Each part is put into a sample, and then read from it by every later release.
import { expect } from "bun:test";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { printed } from "../src/hub/testing";
import { tempProject } from "../tests/support/executable";
import type { Answer, Sample } from "./sample";

export type Part = {
  name: string;
  /** The first release that stores it. */
  since: string;
  /** By their paths in the project. */
  files?: Record<string, string>;
  store(sample: Sample): Promise<unknown>;
  read(sample: Sample): Promise<void>;
};

const FOR_AN_AGENT = "Lege eine Lampe in den Korb";
const LOGO = 'The "Logo" image matches the screenshot "logo"';
const UNSAVED = "Open /typed-and-not-saved";

/** Runs a spec whose first line an external agent works out. */
async function runWithAgent(sample: Sample, spec: string): Promise<void> {
  await using run = sample.start(`test ${spec} --agent external`);
  await printed(run.stderr, /Waiting for an agent/);
  const call = (tool: string, args: object): Promise<Answer> =>
    sample.zibby(`call ${tool} -`, { input: JSON.stringify(args) });
  await call("state_claims", { claims: [{ line: 1, words: FOR_AN_AGENT, is: "deed" }] });
  await call("browser_click", { target: 'button "Add lamp"', finish: 1 });
  await call("memory_save_insight", { category: "general", content: "The total changes at once." });
  await run.exited;
}

/** The newest session of a spec, in full. */
const sessionOf = (sample: Sample, spec: string): Promise<Answer> => sample.zibby(`runs last --test ${spec}`);

export const PARTS: Part[] = [
  {
    name: "an agent's recording, with its claims",
    since: "0.2.0",
    files: { "more/claimed.txt": `- ${FOR_AN_AGENT}\n- Verify "Total $40" is shown` },
    store: (sample) => runWithAgent(sample, "more/claimed.txt"),
    async read(sample) {
      const lines = [{ by: "recording", claims: [{ words: FOR_AN_AGENT }] }, { by: "recording" }];
      expect(await sample.zibby("test more/claimed.txt --frozen")).toMatchObject({
        status: "passed",
        tests: [{ lines }],
      });
    },
  },
  {
    name: "the draft of a failed test",
    since: "0.2.0",
    files: { "more/drafted.txt": `- ${FOR_AN_AGENT}\n- Verify "Total $99" is shown within 1 second` },
    store: (sample) => runWithAgent(sample, "more/drafted.txt --fresh"),
    async read(sample) {
      const lines = [{ by: "recording", status: "passed" }, { status: "failed" }];
      expect(await sample.zibby("test more/drafted.txt")).toMatchObject({ tests: [{ lines }] });
    },
  },
  {
    name: "an approved screenshot",
    since: "0.2.0",
    files: { "more/approved.txt": LOGO },
    async store(sample) {
      await sample.zibby("test more/approved.txt");
      await sample.zibby("approve --all");
    },
    async read(sample) {
      expect(await sample.zibby("test more/approved.txt")).toMatchObject({ status: "passed" });
    },
  },
  {
    name: "a rename and a screenshot that await approval",
    since: "0.2.0",
    files: { "more/waiting/rename.txt": 'Click "Save"\nVerify "Saved" is shown', "more/waiting/screenshot.txt": LOGO },
    async store(sample) {
      sample.isRenamed = false;
      await sample.zibby("test more/waiting/rename.txt");
      sample.isRenamed = true;
      await sample.zibby("test more/waiting");
    },
    async read(sample) {
      const picture = { path: expect.stringContaining("heal-") };
      expect(await sessionOf(sample, "more/waiting/rename.txt")).toMatchObject({ lines: [{ picture }, {}] });
      const comparisons = [{ after: expect.stringContaining("compared-") }];
      expect(await sessionOf(sample, "more/waiting/screenshot.txt")).toMatchObject({ lines: [{ comparisons }] });
      expect(await sample.zibby("approve --all")).toMatchObject({ approved: [{}, {}], outdated: [] });
      expect(await Bun.file(sample.path("more/waiting/rename.txt")).text()).toStartWith('Click "Save address"');
      expect(await sample.zibby("test more/waiting")).toMatchObject({ status: "passed" });
    },
  },
  {
    name: "a proof, and a session's copy of it",
    since: "0.2.0",
    files: { "more/proved.txt": 'Click "Add lamp"\nVerify "Total $40" is shown' },
    async store(sample) {
      await sample.zibby("prove more/proved.txt");
      await sample.zibby("test more/proved.txt --sync");
    },
    async read(sample) {
      const proved = { proof: { status: "proved", sabotages: [{ outcome: "noticed" }, { outcome: "noticed" }] } };
      expect(await sessionOf(sample, "more/proved.txt")).toMatchObject(proved);
      await sample.zibby("test more/proved.txt");
      expect(await sessionOf(sample, "more/proved.txt")).toMatchObject(proved);
    },
  },
  {
    name: "several people's videos and traces, and an API's response",
    since: "0.2.0",
    files: { "more/people.txt": 'As Ann, click "Add lamp"\nAs Bob, verify "Total $0" is shown\nGET /api/stock' },
    store: (sample) => sample.zibby("test more/people.txt --video on --trace on --run-id people --sync"),
    async read(sample) {
      const { id, people, lines } = await sessionOf(sample, "more/people.txt");
      expect(JSON.stringify(lines)).toContain("lampsInStock");
      expect(people).toMatchObject([{ person: "Ann" }, { person: "Bob" }]);
      using site = tempProject();
      await sample.zibby(`report --run people --out ${site.path}`);
      const files = people.flatMap(({ videoPath, tracePath }: Answer) => [videoPath, tracePath]);
      expect(
        files.filter((file: string) => existsSync(join(site.path, "api/sessions", id, "files", file))),
      ).toHaveLength(4);
    },
  },
  {
    name: "the verdict of a run that lacks a shard",
    since: "0.2.0",
    store: (sample) => sample.zibby("test more/proved.txt more/approved.txt --shard 1/2 --run-id half"),
    async read(sample) {
      await using studio = await sample.serve("studio");
      expect(await studio.ask("sessions?run=half")).toMatchObject({ run: { status: "incomplete", passed: 1 } });
    },
  },
  {
    name: "durations, and the reports of shards that they balanced",
    since: "0.2.0",
    // Measured times might give the very split that dealing in turn does, which a report does not name.
    files: { "lopsided.json": '{ "formatVersion": 1, "durations": { "more/approved.txt": 1, "more/proved.txt": 9 } }' },
    async store(sample) {
      const both = "test more/proved.txt more/approved.txt";
      await sample.zibby(`${both} --save-durations`);
      for (const shard of [1, 2])
        await sample.zibby(
          `${both} --durations lopsided.json --shard ${shard}/2 --run-id balanced --report balanced/${shard}.json`,
        );
    },
    async read(sample) {
      expect(await Bun.file(sample.path("balanced/1.json")).json()).toHaveProperty("shard.split");
      expect(await sample.zibby("merge-reports balanced")).toMatchObject({ status: "passed", tests: [{}, {}] });
      const saved = (): Promise<Answer> => Bun.file(sample.path(".zibby/durations.json")).json();
      const { durations } = await saved();
      await sample.zibby("merge-reports shards --save-durations");
      const both = { ...durations, "test-specs/lamp.txt#add-a-lamp": expect.any(Number) };
      expect(await saved()).toMatchObject({ durations: both });
    },
  },
  {
    name: "an export's sums, a static report and a JUnit file",
    since: "0.2.0",
    async store(sample) {
      await sample.zibby("export more/proved.txt --out exported");
      await sample.zibby("report --run half --out site");
      await sample.zibby("test more/proved.txt --junit junit.xml");
    },
    // Each is replaced only if zibby knows it for its own.
    async read(sample) {
      await Bun.write(sample.path("more/proved.txt"), 'Click "Add lamp"');
      expect(await sample.zibby("test more/proved.txt --junit junit.xml")).toMatchObject({ status: "passed" });
      expect(await sample.zibby("export more/proved.txt --out exported")).toMatchObject({
        written: [expect.anything()],
      });
      expect(await sample.zibby("report --run half --out site")).toMatchObject({ sessions: 1 });
    },
  },
  {
    name: "the editor's unsaved lines",
    since: "0.2.0",
    files: { "more/edited.txt": "Open /" },
    async store(sample) {
      await using editor = await sample.serve("write more/edited.txt --headless");
      await editor.ask("editor/text", { file: "more/edited.txt", base: "Open /", text: UNSAVED });
    },
    async read(sample) {
      await using editor = await sample.serve("write more/edited.txt --headless");
      expect(await editor.ask("editor/state?after=-1")).toMatchObject({ text: UNSAVED, saving: "unsaved" });
    },
  },
  {
    name: "an outdated node",
    since: "0.2.0",
    async store(sample) {
      await sample.zibby("test more/edited.txt");
      await sample.zibby("test --session last --node preflight");
    },
    async read(sample) {
      const nodes = [{ status: "done" }, { status: "outdated" }, { status: "outdated" }];
      expect(await sessionOf(sample, "more/edited.txt")).toMatchObject({ graph: { nodes } });
    },
  },
  {
    name: "a hub's retention",
    since: "0.2.0",
    // So long that it never deletes the sample's runs.
    store: (sample) => sample.zibby("hub retention 36500"),
    async read(sample) {
      expect(await sample.zibby("hub retention")).toMatchObject({ keepDays: 36500 });
    },
  },
];
