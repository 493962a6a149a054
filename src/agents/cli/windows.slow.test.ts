// The real CLIs, with the environment and the launchers that they have on Windows.
import { expect, spyOn, test } from "bun:test";
import { realpathSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { cliEnvironment } from "../../../tests/support/agent-clis";
import { tempProject } from "../../../tests/support/executable";
import { mockModel } from "../../../tests/support/mock-model";
import { asOnWindows } from "../../../tests/support/windows";
import { gemini } from "./gemini";
import { usageInTranscript } from "./gemini-usage";
import { startCli } from "./start";
import { echoTask } from "./testing";

/** The lines that matter of the batch files that npm and pnpm write, for a script and for a program. */
const LAUNCHERS = [
  [
    "codex",
    (path) => `@ECHO off\r\nIF EXIST "%dp0%\\node.exe" (\r\n)\r\nendLocal & "%_prog%"  "%dp0%\\${path}" %*\r\n`,
  ],
  ["gemini", (path) => `@SETLOCAL\r\n  "%~dp0\\node.exe"  "%~dp0\\${path}" %*\r\n`],
  ["claude", (path) => `@ECHO off\r\n"%dp0%\\${path}"   %*\r\n`],
];

test.each(LAUNCHERS)("%s.cmd is passed over for what it starts, as it can take no quotes", async (name, launcher) => {
  using home = tempProject();
  using task = echoTask();
  using model = mockModel(() => ({ text: "Done." }));
  const env = cliEnvironment(name, model.url, home.path);
  const batch = join(env.PATH, `${name}.cmd`);
  writeFileSync(batch, launcher(relative(env.PATH, realpathSync(join(env.PATH, name))).replaceAll("/", "\\")));
  const { which } = Bun;
  using _ = spyOn(Bun, "which").mockImplementation((program, where) =>
    program === name ? batch : which(program, where),
  );
  expect(await (await startCli(name, task, { env })).ended).toBeUndefined();
  expect(task.texts).toEqual(["Done."]);
});

test("Gemini's temporary folder is the private one", () => {
  using _ = asOnWindows();
  const { env } = gemini.launch({ folders: { config: "C:\\private" }, write: () => "" });
  expect(env).toMatchObject({ TEMP: "C:\\private", TMP: "C:\\private" });
});

test("Gemini's transcript is looked for in the profile, not in a shell's HOME", () => {
  using _ = asOnWindows();
  const answer = JSON.stringify({ id: "a", type: "gemini", tokens: { total: 30, input: 20, cached: 0 } });
  using profile = tempProject({ ".gemini/tmp/work/chats/session-1-12345678.jsonl": `${answer}\n` });
  const env = { USERPROFILE: profile.path, HOME: join(dirname(profile.path), "none") };
  expect(usageInTranscript("12345678", env)).toMatchObject({ input: 20, output: 10 });
});
