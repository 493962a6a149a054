// Credentials that nobody declared, through the executable: none may reach a file, a report, the hub or memory.
import { afterAll, expect, test } from "bun:test";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { $ } from "bun";
import { unzipSync } from "fflate";
import { writeWhole } from "../../src/base/write-whole";
import { spawnHub } from "../../src/hub/testing";
import { standIn } from "../support/agent-runs";
import { doltEnvironment } from "../support/dolt";
import { runZibby, tempProject } from "../support/executable";

const stack = new AsyncDisposableStack();
afterAll(() => stack.disposeAsync());

const COOKIE = "c00kie-9f8e7d6c5b4a";
const BEARER = "bearer.Zm9vYmFy7QxK2p";
const RESET = "r3set0a1b2c3d4e5f";
const KEY = "k3y-55aa66bb77cc";
const PASSWORD = "Tr0ub4dor&horse/42";

const html = (body, headers = {}) =>
  new Response(`<!doctype html><html lang=en>${body}`, { headers: { "content-type": "text/html", ...headers } });
const isSignedIn = ({ headers }) => headers.get("cookie")?.includes(COOKIE);
const app = Bun.serve({
  hostname: "127.0.0.1",
  port: 0,
  routes: {
    "/": () =>
      html(
        `<label>Username <input id="who"></label><label>Kennwort <input id="pw" type="password"></label>
        <button id="go">Sign in</button><script>go.onclick = async () => {
          const reply = await fetch("/session", { method: "POST", body: JSON.stringify({ who: who.value, pw: pw.value }) });
          if (reply.ok) { localStorage.token = (await reply.json()).accessToken; location = "/account" } }</script>`,
        { "set-cookie": "lang=en" },
      ),
    "/session": async (request) =>
      (await request.json()).pw === PASSWORD
        ? Response.json({ accessToken: BEARER }, { headers: { "set-cookie": `sid=${COOKIE}; HttpOnly; Path=/` } })
        : new Response("No", { status: 401 }),
    "/account": (request) =>
      isSignedIn(request)
        ? html(`<h1>Your account</h1><p>Language: en</p><a href="/reset?reset_token=${RESET}">Reset it</a><p id="out"></p>
          <script>console.error("Signed in with " + localStorage.token);
          fetch("/me", { headers: { authorization: "Bearer " + localStorage.token, "x-api-key": ["${KEY.slice(0, 6)}", "${KEY.slice(6)}"].join("") } })
            .then((reply) => reply.json()).then(({ name }) => out.append("Hello, " + name))</script>`)
        : new Response("No", { status: 401 }),
    "/me": ({ headers }) =>
      Response.json({
        name: headers.get("authorization") === `Bearer ${BEARER}` ? "Ada" : "?",
        echo: headers.get("cookie"),
      }),
    "/reset": ({ url }) =>
      html(`<h1>Choose anew</h1><button>Save</button><img src="/gone?from=${encodeURIComponent(url)}">`),
  },
  fetch: () => new Response("Not found", { status: 404 }),
});
stack.defer(() => app.stop(true));

const SIGN_IN = `1. Open /\n2. Type "ada" into Username\n3. Type "${PASSWORD}" into Kennwort\n4. Click "Sign in"\n5. Verify "Hello, Ada" is shown`;

function person(files, config = {}) {
  const home = stack.use(tempProject()).path;
  const settings = {
    baseUrl: app.url.href,
    headless: true,
    timeouts: { step: 3_000 },
    agent: { provider: "none" },
    ...config,
  };
  const cwd = stack.use(
    tempProject({ ".zibby.config.mjs": `export default ${JSON.stringify(settings)}`, ...files }),
  ).path;
  const env = doltEnvironment(home);
  const printed = [];
  const run = async (args, more = {}) => {
    const outcome = await runZibby(args, { cwd, ...more, env: { ...env, ...more.env } });
    printed.push(outcome.stdout, outcome.stderr);
    return outcome;
  };
  return { home, cwd, env, printed, run };
}

/** A value plain, escaped and in base64 at each alignment. */
function spellings(value) {
  const base64 = [0, 1, 2].map((shift) =>
    Buffer.from("x".repeat(shift) + value)
      .toString("base64")
      .slice(4, -4),
  );
  return [value, encodeURIComponent(value), Bun.escapeHTML(value), Buffer.from(value).toString("hex"), ...base64];
}

function unpacked(name, bytes) {
  if (name.endsWith(".zip"))
    return Object.entries(unzipSync(bytes)).flatMap(([inner, own]) => unpacked(`${name}/${inner}`, own));
  return [[name, Buffer.from(bytes).toString("latin1")]];
}

function filesIn(folder) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name))
    .flatMap((path) => unpacked(relative(folder, path), readFileSync(path)));
}

const holders = (value, texts) =>
  texts.filter(([, text]) => spellings(value).some((spelt) => text.includes(spelt))).map(([name]) => name);

test("a login's cookie, tokens and password reach no report, hub or memory", async () => {
  const hubFolder = stack.use(tempProject()).path;
  const hub = stack.use(await spawnHub(hubFolder));
  const sent = [];
  const relay = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    async fetch(request) {
      const { pathname, search } = new URL(request.url);
      const body = await request.bytes();
      sent.push(...unpacked(`${request.method} ${pathname}`, body));
      const headers = new Headers(request.headers);
      headers.delete("host");
      return fetch(new URL(pathname + search, hub.url), {
        method: request.method,
        headers,
        body: body.length ? body : undefined,
      });
    },
  });
  stack.defer(() => relay.stop(true));
  const shared = { memorySync: { remote: "hosted" } };
  const ana = person(
    {
      "member.txt": SIGN_IN,
      // Only a login with a check is stored.
      "check.txt": '1. Open /account\n2. Verify "Your account" is shown',
      "test-specs/passes.txt": `Reset\n\n${SIGN_IN}\n6. Ask for a fresh start\n7. Verify "Choose anew" is shown`,
      "test-specs/fails.txt": `Wrong page\n\n${SIGN_IN}\n6. Click "Reset it"\n7. Verify the URL contains "/done"\n8. Type "${PASSWORD}" into Kennwort`,
      "test-specs/stops.txt": `Stops early\n\n1. Open /\n2. Verify "Closed" is shown\n3. Type "${PASSWORD}" into the password field`,
      "test-specs/stored.txt": `Title: Stored @login:member\n\n1. Open /account\n2. Verify "Language: en" is shown`,
    },
    { ...shared, logins: { member: { spec: "member.txt", check: "check.txt" } }, video: "on", trace: "on" },
  );
  const agent = standIn(`await stateClaims();
    await call("browser_network_requests", {});
    await call("browser_console_messages", {});
    say(await call("browser_steps", { steps: [{ tool: "click", target: 'link "Reset it"', finish: 6 }] }));
    result();`);
  writeWhole(join(ana.env.PATH, "claude"), agent, { mode: 0o755 });
  const ben = person({}, shared);
  for (const one of [ana, ben]) {
    expect(await one.run(["login", relay.url.origin, "--paste"], { input: `${hub.token}\n` })).toMatchObject({
      exit: 0,
    });
    expect(await one.run(["memory", "init"])).toMatchObject({ exit: 0 });
  }

  const github = { GITHUB_ACTIONS: "true", GITHUB_STEP_SUMMARY: join(ana.cwd, "summary.md") };
  const flags = ["--agent", "claude", "--junit", "junit.xml", "--report", "report.json", "--verify", "--workers", "1"];
  const ran = await ana.run(["test", ...flags], { env: github });
  const report = JSON.parse(readFileSync(join(ana.cwd, "report.json"), "utf8"));
  expect(
    report.tests.map(({ status }) => status),
    ran.stdout,
  ).toEqual(["failed", "passed", "failed", "passed"]);
  expect(ran.stdout).toContain("Uploaded to");
  expect(await ana.run(["report", "--out", "site"])).toMatchObject({ exit: 0 });
  // A run waits only briefly for its own push.
  expect(await ana.run(["memory", "push"])).toMatchObject({ exit: 0 });
  expect(await ben.run(["memory", "pull"])).toMatchObject({ exit: 0 });

  // Dolt compresses its rows, so what reached the remote is read from a clone of it.
  const dolt = join(
    ben.cwd,
    readdirSync(ben.cwd, { recursive: true }).find((path) => /(^|\/)\.dolt$/.test(path)),
    "..",
  );
  const rows = await $`dolt sql -r json -q ${"SELECT * FROM dolt_patch('HEAD~1', 'HEAD')"}`
    .cwd(dolt)
    .env(ben.env)
    .text();
  expect(rows).toContain("Reset it");
  expect(sent.filter(([, body]) => body.includes("SPEC_PASSWORD")).length).toBeGreaterThan(3);
  const elsewhere = [
    ...[ana.home, ben.home, ben.cwd, hubFolder].flatMap(filesIn),
    ...sent,
    ["the remote", rows],
    ["the terminal", ana.printed.join("\n")],
  ];
  const own = filesIn(ana.cwd);
  expect(own.map(([name]) => name)).toEqual(expect.arrayContaining(["junit.xml", "summary.md", "site/index.html"]));
  for (const credential of [COOKIE, BEARER, RESET, KEY])
    expect(holders(credential, [...own, ...elsewhere]).filter((name) => !/logins\/.*member/.test(name))).toEqual([]);
  expect(holders(COOKIE, [...own, ...elsewhere])).toHaveLength(1);
  expect(holders(PASSWORD, elsewhere)).toEqual([]);
  const besideSpec =
    /^(member\.txt|test-specs\/|\.zibby\/recordings\/|\.zibby\/output\/sessions\/\w+\/generate_script\/generated\.spec\.js)/;
  expect(holders(PASSWORD, own).filter((name) => !besideSpec.test(name))).toEqual([]);

  const [failed, , , stored] = report.tests;
  expect(failed.failure.actual).toContain("/reset?reset_token={{SEEN_TOKEN}}");
  expect(stored.lines[1].text).toContain("Language: en");
  const trace = own
    .filter(([name]) => name.includes(`${failed.sessionId}/execute_live/browser-trace`))
    .map(([, text]) => text)
    .join();
  for (const kept of ["Language: en", "<html lang=en>", "sid={{SEEN_COOKIE}}", "Bearer {{SEEN_TOKEN}}", "Hello, Ada"])
    expect(trace).toContain(kept);
});

test("a node that runs again takes a masked password from the spec", async () => {
  const { cwd, run } = person({ "a.txt": `Sign in\n\n${SIGN_IN}` }, { video: "off", trace: "off" });
  const again = (...args) => run(["test", "--session", "last", "--json", "--node", ...args]);
  const [{ files }] = JSON.parse((await run(["test", "a.txt", "--json"])).stdout).tests;
  const script = readFileSync(files.script, "utf8");
  expect(script).toContain(PASSWORD);

  writeFileSync(join(cwd, "a.txt"), `Sign in\n\n1. Reload the page\n${SIGN_IN}`);
  expect(await again("generate_script")).toMatchObject({ exit: 0 });
  expect(readFileSync(files.script, "utf8")).toBe(script);
  expect(await again("execute_live", "--copy", "--onward", "--verify")).toMatchObject({ exit: 0 });
  expect(holders(PASSWORD, filesIn(join(cwd, ".zibby/output"))).filter((name) => !name.endsWith(".spec.js"))).toEqual(
    [],
  );

  writeFileSync(join(cwd, "a.txt"), "Sign in\n\n1. Open /");
  expect(await again("execute_live")).toMatchObject({
    exit: 3,
    stdout: expect.stringContaining("--var SPEC_PASSWORD="),
  });
  expect(await again("execute_live", "--var", `SPEC_PASSWORD=${PASSWORD}`)).toMatchObject({ exit: 0 });
});

test("an inline spec's password is in neither its title nor its id, and comes back from its recording", async () => {
  const { cwd, run, printed } = person({}, { video: "off", trace: "off" });
  const spec = `Log in as "ada" with password "${PASSWORD}". Verify "Hello, Ada" is shown`;
  expect(await run(["test", spec, "--json"])).toMatchObject({ exit: 0 });
  expect(await run(["test", "--session", "last", "--node", "execute_live"])).toMatchObject({ exit: 0 });
  expect(printed.join()).not.toMatch(/tr0ub/i);
  expect(
    filesIn(cwd).filter(([name, text]) => /tr0ub/i.test(name + text) && !/recordings|\.spec\.js$/.test(name)),
  ).toEqual([]);
});
