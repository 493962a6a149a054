import { afterAll, expect, test } from "bun:test";
import { HubClient } from "../../base/hub/client";
import { beginLogin, claimLogin, whoAmI } from "../routes/logins";
import { createProject, createToken, revokeToken } from "../routes/people";
import { uploadSession } from "../routes/results";
import { clientOf, sessionTar, testHub } from "../testing";

const team = await testHub();
afterAll(() => team[Symbol.asyncDispose]());
const anyone = new HubClient({ url: team.url });

const get = (path, cookie = "") => fetch(team.url + path, { headers: { cookie }, redirect: "manual" });
const post = (path, form, headers = {}) =>
  fetch(team.url + path, {
    method: "POST",
    headers: { origin: team.url, ...headers },
    body: new URLSearchParams(form),
    redirect: "manual",
  });
const cookieFor = async (token) => (await post("/sign-in", { token })).headers.get("set-cookie").split(";")[0];

const SCRIPT = "<script>alert(1)</script>";
const files = { "page.html": SCRIPT, "shape.svg": SCRIPT, "run.js": "alert(1)", "execute_live/failure.png": SCRIPT };
await team.admin.call(uploadSession, { params: { id: "1_a" }, bytes: await sessionTar("1_a", files) });
const PICTURE = "/p/default/api/sessions/1_a/files/execute_live/failure.png";

test("the dashboard is for the project's own people, while their token lasts", async () => {
  const issued = await team.admin.call(createToken, { body: { role: "viewer" } });
  const cookie = await cookieFor(issued.token);
  const stranger = await cookieFor((await team.admin.call(createProject, { body: { name: "other" } })).token);
  const paths = ["/", "/studio.js", "/api/about", "/api/sessions", "/api/sessions/1_a"].map((at) => `/p/default${at}`);
  const statuses = (cookie) => Promise.all([...paths, PICTURE].map(async (path) => (await get(path, cookie)).status));
  const shutOut = [303, 401, 401, 401, 401, 401];
  expect(await statuses(cookie)).toEqual([200, 200, 200, 200, 200, 200]);
  for (const wrong of ["", stranger, stranger.replace("hub_other", "hub_default"), `zibby_hub_default=${team.token}`])
    expect(await statuses(wrong)).toEqual(shutOut);
  const sideways = "/p/other/api/sessions/..%2F..%2Fdefault%2Fsessions%2F1_a";
  expect((await get(sideways, stranger)).status).toBe(404);
  expect((await post("/p/default/api/sessions/1_a/rerun", {}, { cookie })).status).toBe(404);
  await team.admin.call(revokeToken, { params: issued });
  expect(await statuses(cookie)).toEqual(shutOut);
});

test("nothing that was uploaded is served as a page or a script", async () => {
  const cookie = await cookieFor(team.token);
  for (const name of ["page.html", "shape.svg", "run.js", "..%2F..%2F..%2F..%2Fhub.db"])
    expect((await get(`/p/default/api/sessions/1_a/files/${name}`, cookie)).status).toBe(404);
  const { headers } = await get(PICTURE, cookie);
  expect([headers.get("content-type"), headers.get("x-content-type-options")]).toEqual(["image/png", "nosniff"]);
});

test("signing in takes only the hub's own form, leads only into the hub, and can be undone", async () => {
  const { token } = team;
  for (const headers of [{ origin: "http://localhost:1" }, { origin: "null" }, { "sec-fetch-site": "same-site" }])
    expect((await post("/sign-in", { token }, headers)).status).toBe(403);
  expect((await post("/sign-in", { token: "wrong" })).status).toBe(401);
  expect(await (await post("/sign-in?next=/p/other/", { token })).text()).toContain("is for the project “default”");
  expect((await post("/sign-in?next=//elsewhere.example/", { token })).headers.get("location")).toBe("/");
  const overTls = await post("/sign-in", { token }, { origin: "https://hub.example", "sec-fetch-site": "same-origin" });
  expect(overTls.headers.get("set-cookie")).toMatch(/HttpOnly; Secure; SameSite=Lax/);
  const cookie = await cookieFor(token);
  expect((await get("/", cookie)).status).toBe(200);
  await post("/sign-out", {}, { cookie });
  expect((await get("/", cookie)).status).toBe(303);
});

test("an approved login gives one token, which ends with the one that approved it", async () => {
  const issued = await team.admin.call(createToken, { body: { role: "viewer" } });
  const cookie = await cookieFor(issued.token);
  const { code, secret } = await anyone.call(beginLogin, { body: { machine: SCRIPT } });
  const claim = () => anyone.call(claimLogin, { body: { secret } });
  expect(await (await get(`/approve/${code}`, cookie)).text()).toContain("&lt;script&gt;alert(1)");
  expect((await post(`/approve/${code}`, { project: "default" })).status).toBe(303);
  const forged = await post(`/approve/${code}`, { project: "default" }, { cookie, origin: "http://localhost:1" });
  expect(forged.status).toBe(403);
  expect(await claim()).toEqual({});
  await post(`/approve/${code}`, { project: "default" }, { cookie });
  const terminal = clientOf(team.url, (await claim()).issued.token);
  await expect(claim()).rejects.toThrow("expired");
  await post("/sign-out", {}, { cookie });
  expect(await terminal.call(whoAmI)).toMatchObject({ user: "admin", role: "viewer", kind: "login" });
  await team.admin.call(revokeToken, { params: issued });
  await expect(terminal.call(whoAmI)).rejects.toThrow("revoked");
});

test("a refused login gives none", async () => {
  const { code, secret } = await anyone.call(beginLogin, { body: { machine: "laptop" } });
  await post(`/approve/${code}`, { project: "" }, { cookie: await cookieFor(team.token) });
  await expect(anyone.call(claimLogin, { body: { secret } })).rejects.toThrow("refused in the browser");
});
