// Every route of routes/all.ts is tried here, so a new one is covered as soon as it is listed.
import { afterAll, expect, test } from "bun:test";
import { ROLES } from "../../base/hub/names";
import { ROUTES } from "../routes/all";
import { createProject, createToken, revokeToken } from "../routes/people";
import { issueToken } from "../store/tokens";
import { testHub } from "../testing";
import { hubApp } from "./app";

const team = await testHub({ limits: { strangerRequests: 10_000 } });
afterAll(() => team[Symbol.asyncDispose]());

const revoked = await team.admin.call(createToken, { body: { role: "admin" } });
await team.admin.call(revokeToken, { params: { id: revoked.id } });
const admin = { project: "default", user: "admin", role: "admin", label: "test" };
const unknown = {
  none: undefined,
  revoked: revoked.token,
  expired: issueToken(team.hub.db, { ...admin, expiresAt: "2020-01-01T00:00:00.000Z" }).token,
  madeUp: `zby_default_${"0".repeat(64)}`,
  cookie: issueToken(team.hub.db, { ...admin, kind: "browser" }).token,
};
const stranger = (await team.admin.call(createProject, { body: { name: "other" } })).token;

async function statusOf({ method, path }, token, body = "{}") {
  const address = team.url + path.replace(":project", "default").replace(/:\w+(\{.*?\})?/g, "x");
  const headers = token ? { authorization: `Bearer ${token}` } : {};
  const response = await fetch(address, { method, headers, body: method === "GET" ? undefined : body });
  await response.body?.cancel();
  return response.status;
}

const guarded = Object.entries(ROUTES).filter(([, { access }]) => access !== "public");

test.each(guarded)("%s admits only its role, in its project", async (_, route) => {
  for (const [name, token] of Object.entries(unknown))
    expect([name, await statusOf(route, token)]).toEqual([name, 401]);
  for (const role of ROLES.slice(0, ROLES.indexOf(route.access)))
    expect([role, await statusOf(route, await team.tokenFor(role))]).toEqual([role, 403]);
  if (route.path !== "/api/v1/me") expect(await statusOf(route, stranger)).toBe(403);
  expect([200, 400, 404]).toContain(await statusOf(route, await team.tokenFor(route.access)));
});

test.each(Object.entries(ROUTES).filter(([, { body }]) => body))("%s validates its body", async (_, route) => {
  for (const body of ["", "{", "null", "[1]"]) expect(await statusOf(route, team.token, body)).toBe(400);
});

test("only health and logging in are public, and a viewer changes nothing but their own token", () => {
  const named = (wanted) => Object.entries(ROUTES).flatMap(([name, route]) => (wanted(route) ? name : []));
  expect(named(({ access }) => access === "public").sort()).toEqual(["beginLogin", "claimLogin", "health"]);
  expect(named(({ access, method }) => access === "viewer" && method !== "GET")).toEqual(["revokeOwnToken"]);
});

test("the hub serves nothing but those routes, their description and its pages", () => {
  const listed = new Set(Object.values(ROUTES).map(({ method, path }) => `${method} ${path}`));
  const served = hubApp(team.hub, console.error).routes.map(({ method, path }) => `${method} ${path}`);
  expect(served.filter((route) => !listed.has(route))).toEqual([
    "ALL /*",
    "GET /openapi.json",
    ...["GET /", "GET /sign-in", "POST /sign-in", "POST /sign-out", "GET /approve/:code", "POST /approve/:code"],
    "GET /p/:project{[a-z0-9-]+}/*",
  ]);
});

test("the OpenAPI description has every route, with its parameters, and docs/reference/hub-api.md lists them", async () => {
  const { paths } = await (await fetch(`${team.url}/openapi.json`)).json();
  const manual = await Bun.file(new URL("../../../docs/reference/hub-api.md", import.meta.url)).text();
  for (const [name, route] of Object.entries(ROUTES)) {
    const path = route.path.replace(/:(\w+)/g, "{$1}");
    const { operationId, parameters } = paths[path][route.method.toLowerCase()];
    expect(operationId).toBe(name);
    const inPath = parameters.filter((each) => each.in === "path").map(({ name }) => `{${name}}`);
    expect(inPath).toEqual(path.match(/\{\w+\}/g) ?? []);
    expect(manual).toContain(`\`${route.method} ${path.replace("/api/v1/projects/{project}", "…")}\``);
  }
  const { schema } = paths["/api/v1/projects/{project}/users"].post.requestBody.content["application/json"];
  expect(schema).toMatchObject({ required: ["name", "role"], properties: { role: { enum: [...ROLES] } } });
});

test("a token's requests and a stranger's are limited, and neither uses up the other's", async () => {
  await using small = await testHub({ limits: { requests: 3, strangerRequests: 2 }, trustsProxy: true });
  const ask = (token, from = "192.0.2.1") =>
    fetch(`${small.url}/api/v1/me`, { headers: { authorization: `Bearer ${token}`, "x-forwarded-for": from } });
  const statuses = async (times, token) => {
    const seen = [];
    for (let at = 0; at < times; at++) seen.push((await ask(token)).status);
    return seen;
  };
  expect(await statuses(3, "wrong")).toEqual([401, 401, 429]);
  expect((await ask("wrong", "192.0.2.1, 192.0.2.2")).status).toBe(401);
  expect(await statuses(4, small.token)).toEqual([200, 200, 200, 429]);
  expect(Number((await ask(small.token)).headers.get("retry-after"))).toBeWithin(1, 61);
});
