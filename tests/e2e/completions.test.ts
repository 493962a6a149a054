import { expect, test } from "bun:test";
import { join } from "node:path";
import { zibby } from "../../cmd/zibby";
import { complete } from "../../src/base/cli/complete";
import { ROOT } from "../support/executable";

test.each([
  ["mem", ["memory"]],
  ["memory remote a", ["add"]],
  ["test a.txt --headl", ["--headless"]],
  ["test --no-ru", ["--no-rules"]],
  ["test --video o", ["on", "off", "on-failure"]],
  ["hub ba", ["backup"]],
  ["hub --no-w", ["--no-workflows"]],
  ["agent env p", ["push"]],
  ["test --junit ", []],
  ["test --headless ", []],
  ["constructor ", []],
])("%j completes to %j", async (typed, choices) => expect(await complete(zibby, typed.split(" "))).toEqual(choices));

test("bash completes through the script", async () => {
  const typing = 'eval "$(zibby completions bash)"; COMP_WORDS=(zibby test --video ""); COMP_CWORD=3; _zibby';
  const env = { PATH: `${join(ROOT, "dist")}:${process.env.PATH}` };
  const child = Bun.spawn(["bash", "-c", `${typing}; echo "\${COMPREPLY[*]}"`], { env });
  expect(await child.stdout.text()).toBe("on off on-failure\n");
});
