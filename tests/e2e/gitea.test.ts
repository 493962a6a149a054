// The example suite in specs/gitea, against a real Gitea and Mailpit.
import { afterAll, expect, test } from "bun:test";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { ROOT, runZibby, tempProject } from "../support/executable";
import { runExported } from "../support/exported";
import { ADMIN, startGitea } from "../support/gitea";
import { startMailpit } from "../support/mailpit";

const ROUNDS = Number(process.env.GITEA_ROUNDS ?? 1);
const ALL_PASSED = Array(14).fill("passed");

const mailpit = await startMailpit();
const gitea = await startGitea(mailpit.smtpPort);
const project = tempProject();
cpSync(join(ROOT, "specs/gitea"), project.path, { recursive: true });
afterAll(async () => {
  project[Symbol.dispose]();
  await gitea[Symbol.asyncDispose]();
  await mailpit[Symbol.asyncDispose]();
});

const env = { GITEA_URL: gitea.url, MAILPIT_URL: mailpit.url, ADMIN_NAME: ADMIN.name, ADMIN_PASSWORD: ADMIN.password };
const zibby = (...args) => runZibby(args, { cwd: project.path, env });

async function run(...specs) {
  const flags = ["--headless", "--agent", "none", "--video", "off", "--trace", "off", "--workers", "4", "--json"];
  return JSON.parse((await zibby("test", ...specs, ...flags)).stdout).tests;
}
const outcomes = (tests) =>
  tests.map(({ id, status, failure }) => (failure ? `${id}: ${JSON.stringify(failure)}` : status));

async function accounts() {
  const headers = { authorization: `Basic ${btoa(`${ADMIN.name}:${ADMIN.password}`)}` };
  const users = await (await fetch(`${gitea.url}/api/v1/admin/users`, { headers })).json();
  return users.map(({ login }) => login);
}

test("the rules run all fourteen tests, once their screenshot is approved", async () => {
  expect((await run("test-specs/11-looks.txt"))[0].status).toBe("undecided");
  expect((await zibby("approve", "--all")).exit).toBe(0);
  expect(outcomes(await run())).toEqual(ALL_PASSED);
  expect(await accounts()).toEqual([ADMIN.name]);
});

test.each(Array.from({ length: ROUNDS }, (_, index) => index + 1))("replay %i passes and leaves no data", async () => {
  const tests = await run();
  expect(outcomes(tests)).toEqual(ALL_PASSED);
  const others = tests.flatMap(({ lines }) => lines).filter(({ by, healed }) => by !== "recording" || healed);
  expect(others.map(({ text }) => text)).toEqual([]);
  expect(await accounts()).toEqual([ADMIN.name]);
});

test("their exported scripts pass under Playwright's own runner", async () => {
  expect((await zibby("export", "--out", "exported")).exit).toBe(0);
  expect(await runExported(join(project.path, "exported"), env)).toEqual(ALL_PASSED);
  expect(await accounts()).toEqual([ADMIN.name]);
});
