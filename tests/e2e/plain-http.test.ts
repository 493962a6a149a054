// A hub's token and plain HTTP. The name hub.test is served by a proxy on loopback, which sees all that is sent.
import { expect, test } from "bun:test";
import { testHub } from "../../src/hub/testing";
import { runZibby, tempProject } from "../support/executable";

const ADDRESS = "http://hub.test";

async function setUp(filesFor = () => ({})) {
  const stack = new AsyncDisposableStack();
  const hub = stack.use(await testHub());
  const home = stack.use(tempProject(filesFor(hub.token)));
  const tokens = [];
  const proxy = stack.use(
    Bun.serve({
      hostname: "127.0.0.1",
      port: 0,
      fetch(request) {
        if (request.headers.has("authorization")) tokens.push(request.url);
        return fetch(hub.url + new URL(request.url).pathname, request);
      },
    }),
  );
  const zibby = (args, env) =>
    runZibby(args, {
      cwd: home.path,
      input: hub.token,
      env: { HOME: home.path, HTTP_PROXY: proxy.url.origin, ...env },
    });
  return { token: hub.token, tokens, zibby, [Symbol.asyncDispose]: () => stack.disposeAsync() };
}

test("login refuses plain HTTP beyond loopback, and remembers --allow-http", async () => {
  await using rig = await setUp();
  const refused = await rig.zibby(["login", ADDRESS, "--paste"]);
  expect([refused.exit, refused.stderr, rig.tokens]).toEqual([3, expect.stringContaining("--allow-http"), []]);
  expect((await rig.zibby(["login", ADDRESS, "--paste", "--allow-http"])).exit).toBe(0);
  expect((await rig.zibby(["hub", "users", "list"])).stdout).toContain("admin");
});

test("a token from the environment stays back, unless the real environment allows it", async () => {
  await using rig = await setUp(() => ({ ".env": "ZIBBY_ALLOW_HTTP=1" }));
  const env = { ZIBBY_API_URL: ADDRESS, ZIBBY_USER_TOKEN: rig.token };
  const refused = await rig.zibby(["hub", "users", "list"], env);
  expect([refused.exit, refused.stderr, rig.tokens]).toEqual([3, expect.stringContaining("ZIBBY_ALLOW_HTTP"), []]);
  expect((await rig.zibby(["hub", "users", "list"], { ...env, ZIBBY_ALLOW_HTTP: "1" })).exit).toBe(0);
});

test("so does a stored token that was never allowed, also at logout", async () => {
  const stored = (token) => JSON.stringify({ formatVersion: 1, logins: [{ url: ADDRESS, project: "default", token }] });
  await using rig = await setUp((token) => ({ ".zibby/config.json": stored(token) }));
  expect((await rig.zibby(["hub", "users", "list"])).exit).toBe(3);
  expect((await rig.zibby(["logout"])).stdout).toContain("not revoked");
  expect(rig.tokens).toEqual([]);
});
