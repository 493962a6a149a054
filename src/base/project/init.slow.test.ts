import { expect, test } from "bun:test";
import { runZibby, tempProject } from "../../../tests/support/executable";
import { SKILL_FILES } from "./init";

test("the skill file is offered, and written only when asked for", async () => {
  using folder = tempProject();
  const init = async (...flags) => (await runZibby(["init", ...flags], { cwd: folder.path })).stdout;
  expect(await init()).toContain("zibby init --skill");
  expect(await init("--no-skill")).not.toContain("skill");
  expect(JSON.parse(await init("--skill", "--json")).written).toEqual(SKILL_FILES);
  expect(await init()).not.toContain("--skill");
});

test("only the one who gets a new config is told to fill it in", async () => {
  using folder = tempProject();
  const init = async () => (await runZibby(["init"], { cwd: folder.path })).stdout;
  expect(await init()).toContain("Set baseUrl");
  expect(await init()).not.toContain("Set baseUrl");
});
