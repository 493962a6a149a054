import { afterAll, expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { tempProject } from "../../tests/support/executable";
import { ZibbyError } from "../base/errors";
import { loadProject } from "../base/project/project";
import { NO_TOKENS } from "../model/usage";
import { FILES } from "../sessions/format";
import { Session } from "../sessions/session";
import { conclude, runTest } from "./lifecycle";
import { resultOf } from "./live-test";

const folder = tempProject({ ".zibby/.keep": "" });
afterAll(() => folder[Symbol.dispose]());
const project = await loadProject(folder.path, {});
const settings = { variables: { PIN: "k7-hidden-value" }, secrets: ["PIN"] };
const handles = { project, settings, interrupt: new AbortController().signal };
const line = { file: "a.txt", line: 1, text: "Go to /", section: "step" };
const TEST = { id: "a.txt", spec: "a.txt", title: "A", tags: [], data: {}, asides: [], lines: [line] };
const passing = async () => resultOf({ status: "passed", lines: [], notes: [], durationMs: 1 });
const breaking = () => Promise.reject(new ZibbyError("It broke.", "Mend it."));

async function run(body, obstacle) {
  const session = Session.create(project);
  const report = await runTest(TEST, session, "run", handles, { frontEnd: () => body, obstacle });
  const stored = (name) => session.present(name) && JSON.parse(readFileSync(session.file(name), "utf8"));
  return { report, session, stored, result: stored(FILES.result("execute_live")) };
}

test("a body's result is written and reported, with what its own agents spent", async () => {
  const spending = () => ["codex", "claude", "codex"].map((agent) => ({ agent, tokens: { ...NO_TOKENS, input: 5 } }));
  const { report, result, stored } = await run({ info: { workflow: "mine" }, execute: passing, spending });
  expect(report).toMatchObject({ status: "passed", agent: "claude+codex", tokens: { input: 15 } });
  expect(result).toMatchObject({ status: "passed", passed: true });
  expect(stored(FILES.info)).toMatchObject({ runId: "run", workflow: "mine", test: TEST });
});

test.each([
  ["a body that throws", { execute: breaking }, undefined],
  ["an obstacle", { execute: passing }, new ZibbyError("It broke.", "Mend it.")],
])("%s is the test's error, and leaves no result", async (_, body, obstacle) => {
  const { report, result } = await run(body, obstacle);
  expect(report).toMatchObject({ status: "error", failure: { reason: "It broke." }, lines: [{ status: "skipped" }] });
  expect(result).toBeUndefined();
});

test("a script that cannot be printed is an error, and the result stays for another try", async () => {
  const { report, result } = await run({ execute: passing, script: breaking });
  expect([report.status, result.status]).toEqual(["error", "passed"]);
});

test("the outcome is masked, also where a hook has changed the report", async () => {
  const { report, session, stored } = await run({ execute: passing });
  const objected = { ...report, status: "error", failure: { reason: "It printed k7-hidden-value" } };
  conclude(session, objected, { kind: "test", attempt: 1 }, handles);
  expect(stored(FILES.outcome)).toMatchObject({ status: "error", failure: { reason: "It printed {{PIN}}" } });
});
