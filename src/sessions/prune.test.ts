import { expect, test } from "bun:test";
import { readdirSync } from "node:fs";
import { tempProject } from "../../tests/support/executable";
import { Config } from "../base/project/config";
import { markRunning, pruneSessions } from "./prune";
import { sessionsFolder } from "./session";

const daysAgo = (days) => 1_800_000_000_000 - days * 86_400_000;
const idOf = (days) => `${daysAgo(days)}_abcd`;

async function leftOf(ages, sessions, { runningSince, formatVersion = 1 } = {}) {
  const names = [...ages.map(idOf), "notes"];
  const info = JSON.stringify({ formatVersion });
  using folder = tempProject(
    Object.fromEntries(names.map((name) => [`.zibby/output/sessions/${name}/session.json`, info])),
  );
  const project = { root: folder.path, env: {}, config: Config.parse({ sessions }) };
  using _ = runningSince && markRunning(project, daysAgo(runningSince));
  await pruneSessions(project, daysAgo(0));
  const left = readdirSync(sessionsFolder(project));
  expect(left).toContain("notes");
  return ages.filter((age) => left.includes(idOf(age)));
}

test("a session goes only when it is both old and not among the newest", async () => {
  expect(await leftOf([1, 2, 8, 9], { keep: 1 })).toEqual([1, 2]);
  expect(await leftOf([1, 2, 8, 9], { keep: 3 })).toEqual([1, 2, 8]);
});

test("the sessions of a run in progress stay, and so do those of a newer zibby", async () => {
  expect(await leftOf([1, 2, 8], { keep: 0, days: 0 }, { runningSince: 3 })).toEqual([1, 2]);
  expect(await leftOf([8], { keep: 0 }, { formatVersion: 99 })).toEqual([8]);
});

test("of the files in running/, only the marks of dead runs go", async () => {
  const dead = `${daysAgo(9)}_${2 ** 30}`;
  const own = { "notes.txt": "Mine", "2024_01": "", [`${daysAgo(8)}_${2 ** 30}`]: "Mine", "plans/a.txt": "Mine" };
  using folder = tempProject(
    Object.fromEntries(Object.entries({ ...own, [dead]: "" }).map(([name, text]) => [`out/running/${name}`, text])),
  );
  await pruneSessions({ root: folder.path, env: {}, config: Config.parse({ paths: { output: "out" } }) }, daysAgo(0));
  const left = [...new Bun.Glob("**").scanSync(`${folder.path}/out/running`)];
  expect(left.sort()).toEqual(Object.keys(own).sort());
});
