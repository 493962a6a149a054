// A hub in this process, as its team sees it in real Chromium.
import { afterAll, expect, test } from "bun:test";
import { expect as playwrightExpect } from "@playwright/test";
import { sharedBrowser } from "../../../tests/support/browser";
import { tempProject } from "../../../tests/support/executable";
import { homeAt } from "../../base/environment";
import { isTooWide, PHONE } from "../../studio/ui/testing";
import { approvedToken, signIn, signOut } from "../client/login";
import { deployNode, finishJob, HANG, hanging, queueJob } from "../jobs/testing";
import { createExecution, pushCase } from "../routes/cases";
import { cancelJob } from "../routes/jobs";
import { whoAmI } from "../routes/logins";
import { reportPart, uploadSession } from "../routes/results";
import { clientOf, sessionTar, testHub } from "../testing";

const PATIENCE_MS = 60_000;
const see = playwrightExpect.configure({ timeout: PATIENCE_MS });

const team = await testHub();
afterAll(() => team[Symbol.asyncDispose]());
const ben = clientOf(team.url, await team.tokenFor("member", "ben"));
const page = await (await (await sharedBrowser().get()).newContext({ viewport: PHONE })).newPage();
page.setDefaultTimeout(PATIENCE_MS);
await page.goto(team.url);
await page.getByLabel("Token").fill(team.token);
await page.getByRole("button", { name: "Sign in" }).click();
await page.getByText("Your projects").waitFor();

async function follow(name, shown) {
  await page.getByRole("link", { name }).click();
  await see(page.getByRole("main")).toContainText(shown);
  expect(await isTooWide(page)).toBe(false);
}

test("cases and executions are found on the dashboard, and lead to results that say who sent them", async () => {
  const files = [{ path: "test-specs/pay.txt", base64: "" }];
  const { id: caseId } = await ben.call(pushCase, { body: { path: files[0].path, title: "Pay by card", files } });
  const { id: execution } = await ben.call(createExecution, { body: { name: "Release 7", cases: [caseId] } });
  await ben.call(uploadSession, { params: { id: "1_a" }, bytes: await sessionTar("1_a") });
  const tests = [{ id: "a", title: "A test", status: "passed", durationMs: 1, sessionId: "1_a", caseId }];
  const body = { status: "passed", endedAt: new Date().toISOString(), sessions: ["1_a"], tests, execution };
  await ben.call(reportPart, { params: { id: "run-1", part: "p" }, body });

  await page.goto(`${team.url}/p/default/`);
  await follow("Runs", "sent by ben");
  await follow("Cases", /Pay by card.*by ben/);
  await follow("Executions", "1 of 1 passed");
  await follow("Release 7", "test-specs/pay.txt");
  await follow("A test", "sent by ben");
});

test("a job that was cancelled, or that never began, is found with its true reason", async () => {
  await deployNode(team.admin, "broken", "} syntax error {");
  const { reason } = await finishJob(ben, "broken");
  await deployNode(team.admin, "slow", HANG);
  const id = await queueJob(ben, "slow");
  await hanging(ben, id);
  await ben.call(cancelJob, { params: { id } });

  await page.goto(`${team.url}/p/default/`);
  await follow("Jobs", reason);
  await follow("slow", /ben cancelled it\..*hanging/s);
  await follow(/^Session/, /sent by ben.*ben cancelled it\./);
  await see(page.getByRole("main")).not.toContainText("killed");
});

test("a second click on Approve changes nothing, and signing out leaves no token of an earlier login", async () => {
  using home = tempProject();
  const env = homeAt(home.path);
  const logIn = async () => {
    const address = Promise.withResolvers();
    const signingIn = signIn(env, { address: team.url }, (url) => approvedToken(url, address.resolve));
    await page.goto(await address.promise);
    const form = { project: "default" };
    await page.request.post(page.url(), { form, headers: { origin: team.url } });
    const { login } = await signingIn;
    await page.getByRole("button", { name: "Approve as admin" }).click();
    await see(page.getByRole("heading")).toHaveText("Login approved");
    return clientOf(team.url, login.token);
  };
  const clients = [await logIn(), await logIn()];
  await clients[1].call(whoAmI);
  await signOut(env, {});
  for (const client of clients) await expect(client.call(whoAmI)).rejects.toThrow("revoked");
});
