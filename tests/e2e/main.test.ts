import { expect, test } from "bun:test";
import { version } from "../../package.json";
import { runZibby, tempProject } from "../support/executable";

async function zibby(...args) {
  using project = tempProject();
  return await runZibby(args, { cwd: project.path });
}

test("--version prints the version alone", async () => {
  expect(await zibby("--version")).toEqual({ exit: 0, stdout: `${version}\n`, stderr: "" });
});

test.each([[[]], [["--help"]], [["help"]]])("%j lists the commands in plain text", async (args) => {
  const { exit, stdout } = await zibby(...args);
  expect(exit).toBe(0);
  for (const name of ["test", "lint", "init", "demo", "doctor"])
    expect(stdout).toMatch(new RegExp(`^ +${name} +\\w`, "m"));
  expect(stdout).not.toContain("\x1b");
});

test.each([[["doctor", "-h"]], [["help", "doctor"]]])("%j shows the flags and an example", async (args) => {
  expect((await zibby(...args)).stdout).toMatch(/USAGE zibby doctor.+--json.+EXAMPLE\s+zibby doctor --install/s);
});

test.each([
  [["docter"], "Did you mean doctor?"],
  [["constructor"], 'Unknown command "constructor".'],
  [["--verison"], "Did you mean --version?"],
  [["doctor", "--jsno"], "Did you mean --json?"],
])("%j is exit 3", async (args, advice) => {
  expect(await zibby(...args)).toEqual({ exit: 3, stdout: "", stderr: expect.stringContaining(advice) });
});
