// The manual's examples of requests and mocks, and where credentials may go, through the executable.
import { afterAll, expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { blocksOf, PAGES } from "../../scripts/manual/pages";
import { runZibby, tempProject } from "../support/executable";

const PASSWORD = "Tr0ub4dor&horse/42";
const BASIC = btoa(`ann:${PASSWORD}`);
const KEY = "k3y-55aa66bb77cc";
const ISSUED = "t0ken-9f8e7d6c5b4a";

const html = (body) => new Response(`<!doctype html>${body}`, { headers: { "content-type": "text/html" } });
const notes = [];
const seenElsewhere = [];
const elsewhere = Bun.serve({
  hostname: "127.0.0.1",
  port: 0,
  fetch({ headers }) {
    seenElsewhere.push(JSON.stringify(headers));
    return Response.json({ place: "elsewhere" });
  },
});
const app = Bun.serve({
  hostname: "127.0.0.1",
  port: 0,
  routes: {
    "/notes": () =>
      html(`<label>Title <input id="field"></label><button id="save">Save</button><p id="out"></p><script>
        save.onclick = async () => {
          [save.disabled, out.textContent] = [true, ""];
          const { ok } = await fetch("/api/notes", { method: "POST", body: JSON.stringify({ title: field.value }) });
          [save.disabled, out.textContent] = [false, ok ? "Saved" : "Could not save"];
        }</script>`),
    "/notes/:id": ({ params }) => html(`<h1>${notes[params.id - 1].title}</h1>`),
    "/api/notes": async (request) => {
      const name = request.headers.get("authorization") === `Basic ${BASIC}` ? "ann" : "guest";
      return Response.json({ id: notes.push(await request.json()), author: { name } }, { status: 201 });
    },
    "/login": () => Response.json({ access_token: ISSUED }, { headers: { "set-cookie": "who=ann; Path=/" } }),
    "/echo": ({ headers }) => Response.json(Object.fromEntries(headers)),
    "/moved": () => Response.redirect("/echo", 302),
    "/away": () => Response.redirect(elsewhere.url.href, 307),
  },
  fetch: () => new Response("Not found", { status: 404 }),
});
afterAll(() => Promise.all([app.stop(true), elsewhere.stop(true)]));

async function run({ path }, ...flags) {
  const args = ["test", "--agent", "none", "--base-url", app.url.href, "--json", ...flags];
  const { stdout, stderr } = await runZibby(args, { cwd: path, env: { PASSWORD, DOOR: KEY } });
  return { tests: JSON.parse(stdout).tests, printed: stdout + stderr };
}

test("the manual's examples pass, and then replay", async () => {
  const examples = blocksOf(
    PAGES.find(({ path }) => path === "docs/how-to/apis-and-mocks.md"),
    "text",
  );
  using project = tempProject(Object.fromEntries(examples.map((spec, at) => [`test-specs/${at}.txt`, spec])));
  for (const by of ["rules", "recording"]) {
    const { tests } = await run(project);
    expect(tests.map(({ status, failure }) => failure ?? status)).toEqual(["passed", "passed", "passed"]);
    expect([...new Set(tests.flatMap(({ lines }) => lines.map((line) => line.by)))]).toEqual([by]);
  }
});

test("credentials go only to their own origin, and into no file", async () => {
  using project = tempProject({
    "test-specs/a.txt": `POST /login with {"user": "ann", "password": "{{PASSWORD}}"}
Remember the response's "access_token" as PROOF
GET /echo
The response's "cookie" is "who=ann"
GET /moved with the token {{PROOF}}
The response's "authorization" is "Bearer {{PROOF}}"
The response has no "cookie" field
GET /away as ann:{{PASSWORD}} with my cookies and the header "X-Api-Key: {{DOOR}}"
The response's "place" is "elsewhere"`,
    "test-specs/b.txt": 'POST /away with {"secret": "{{DOOR}}"}',
    "test-specs/c.txt": 'GET /echo as ann:{{PASSWORD}} with my cookies\nThe response contains "nothing of the kind"',
  });
  const { tests, printed } = await run(project, "--trace", "on");
  expect(tests.map(({ status, failure }) => `${status} ${failure?.reason ?? ""}`)).toEqual([
    "passed ",
    expect.stringMatching(/^error .*its body goes only to its own origin/),
    expect.stringMatching(/^failed /),
  ]);
  expect(seenElsewhere).toEqual([expect.not.stringMatching(/authorization|x-api-key/)]);

  const paths = [...new Bun.Glob("**/*").scanSync({ cwd: project.path, dot: true })];
  expect(paths.filter((path) => /trace\.zip$|\.spec\.js$/.test(path)).length).toBeGreaterThan(3);
  const textOf = (path) => {
    const bytes = readFileSync(join(project.path, path));
    return path.endsWith(".zip") ? Buffer.concat(Object.values(unzipSync(bytes))).toString() : bytes.toString();
  };
  const leaks = [["output", printed], ...paths.map((path) => [path, textOf(path)])].flatMap(([path, text]) =>
    [PASSWORD, BASIC, KEY, ISSUED].filter((secret) => text.includes(secret)).map((secret) => `${path}: ${secret}`),
  );
  expect(leaks).toEqual([]);
});

test("a body that is not JSON is an error with its file and line, in lint too", async () => {
  using project = tempProject({ "test-specs/a.txt": "Open /notes\nPOST /api/notes with {title: 'Beans'}" });
  const { tests } = await run(project);
  expect(tests).toMatchObject([
    { status: "error", failure: { reason: expect.stringContaining("a.txt:2: The body is not JSON") } },
  ]);
  const { exit, stdout } = await runZibby(["lint"], { cwd: project.path });
  expect({ exit, stdout }).toEqual({
    exit: 3,
    stdout: expect.stringContaining("a.txt:2  error: The body is not JSON"),
  });
});
