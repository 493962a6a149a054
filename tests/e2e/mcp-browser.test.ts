// The standalone browser server, as an MCP client meets it.
import { afterAll, describe, expect, test } from "bun:test";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { startServer } from "../../src/api/mcp-browser";
import { findBrowser } from "../../src/browser/locate";
import { projectWith } from "../support/agent-runs";
import { sharedBrowser } from "../support/browser";
import { outcomeOf, ROOT, runZibby, spawnZibby, tempProject } from "../support/executable";
import { browserClient } from "../support/mcp-client";
import { descendantsOf, survivorsOf } from "../support/processes";

const ZIBBY = join(ROOT, "dist/zibby");
const ZIBBY_BROWSER = findBrowser({ env: process.env, headless: true });
const PAGE = `<!doctype html><body style="background: lime"><button onclick="count.textContent++">More</button>
  <h1>Clicks <span id="count">0</span></h1><p id="size"></p><label>File <input type="file"></label><input aria-label="Code">
  <script>size.textContent = "Window " + innerWidth + "x" + innerHeight</script>`;
const app = Bun.serve({
  hostname: "127.0.0.1",
  port: 0,
  fetch: () => new Response(PAGE, { headers: { "content-type": "text/html" } }),
});
const HOME = { url: app.url.href };
const player = await sharedBrowser().get();
afterAll(() => app.stop(true));

/** Unlike the SDK's own client, this one leaves the way of parting to the test. */
async function serve({ path }, flags = [], { program = [ZIBBY, "mcp", "browser"], env = {} } = {}) {
  const child = spawn(program[0], [...program.slice(1), ...flags], {
    cwd: path,
    env: { HOME: path, ZIBBY_BROWSER, ...env },
    stdio: ["pipe", "pipe", "inherit"],
  });
  const exited = once(child, "exit");
  return {
    ...(await browserClient(new StdioServerTransport(child.stdout, child.stdin))),
    pid: child.pid,
    /** Gives the exit code, once no process is left. */
    async leave(signal) {
      const started = descendantsOf(child.pid);
      signal ? child.kill(signal) : child.stdin.end();
      const [code] = await exited;
      expect(await survivorsOf(started)).toEqual([]);
      return code;
    },
    [Symbol.dispose]: () => child.kill("SIGKILL"),
  };
}

async function inProcess(options) {
  const [near, transport] = InMemoryTransport.createLinkedPair();
  const server = await startServer({ ...options, transport, env: { ZIBBY_BROWSER, ...options.env } });
  return { ...(await browserClient(near)), server, [Symbol.asyncDispose]: server.close };
}

const eventsIn = (...folder) => JSON.parse(readFileSync(join(...folder, "events.json"), "utf8"));
const videosIn = (folder) => readdirSync(folder).flatMap((name) => (name.endsWith(".webm") ? join(folder, name) : []));

/** Plays a video to its end, and gives its size and the last colour in its middle. */
async function play(path) {
  await using page = await player.newPage();
  return await page.evaluate(
    async (data) => {
      const video = Object.assign(document.createElement("video"), {
        src: `data:video/webm;base64,${data}`,
        muted: true,
      });
      document.body.append(video);
      video.playbackRate = 16;
      await Promise.all([
        new Promise((done, fail) => Object.assign(video, { onended: done, onerror: fail })),
        video.play(),
      ]);
      const pen = new OffscreenCanvas(1, 1).getContext("2d");
      // On a busy machine the last frame is drawn some time after the end.
      const isLime = () =>
        pen
          .getImageData(0, 0, 1, 1)
          .data.slice(0, 3)
          .map((level) => level > 128)
          .join() === "0,1,0";
      for (let tries = 0; tries < 100 && !isLime(); tries++) {
        await new Promise((done) => setTimeout(done, 30));
        pen.drawImage(video, video.videoWidth / 2, video.videoHeight / 2, 1, 1, 0, 0, 1, 1);
      }
      return `${video.videoWidth}x${video.videoHeight}${isLime() ? " lime" : ""}`;
    },
    readFileSync(path, "base64"),
  );
}

test("takes its flags, logs every call, and leaves a video for each browser when stdin closes", async () => {
  using project = tempProject();
  const flags = ["--save-video=640x360", "--viewport-size=800x450", "--output-dir=./out", "--headless"];
  using server = await serve(project, flags);
  const { call } = server;
  const out = join(project.path, "out");
  expect(descendantsOf(server.pid)).toEqual([]);
  expect(server.client.getInstructions()).toContain("Call browser_close");

  const page = await call("navigate", HOME);
  expect(page).toContain("Window 800x450");
  const [, ref] = /button "More" \[ref=(e\d+)/.exec(page);
  expect(await call("click", { element: "More button", ref })).toContain("Clicks 1");
  expect(await call("click", { target: ref })).toContain("Clicks 2");
  const [, first] = /The video is (.+)/.exec(await call("close"));
  expect(videosIn(out)).toEqual([first]);
  expect(await call("navigate", HOME)).toContain("Clicks 0");
  expect(await server.leave()).toBe(0);

  const events = eventsIn(out);
  expect(events.map(({ tool }) => tool.replace("browser_", ""))).toEqual([
    "navigate",
    "click",
    "click",
    "close",
    "navigate",
  ]);
  expect(events[1]).toEqual({
    timestamp: expect.any(Number),
    node: "execute_live",
    tool: "browser_click",
    arguments: { element: "More button", ref },
    result: expect.stringContaining("click"),
    duration: expect.any(Number),
  });
  expect(await Promise.all(videosIn(out).map(play))).toEqual(["640x360 lime", "640x360 lime"]);
  expect(readdirSync(out)).toHaveLength(3);
});

test("under the name mcp-browser-zibby it has the defaults, and SIGTERM leaves the video", async () => {
  using project = tempProject();
  const link = join(project.path, "mcp-browser-zibby");
  symlinkSync(ZIBBY, link);
  using server = await serve(project, ["--save-video", "400x300"], { program: [link] });
  expect(await server.call("navigate", HOME)).toContain("Window 1280x720");
  expect(await server.leave("SIGTERM")).toBe(130);
  expect(await Promise.all(videosIn(join(project.path, "test-results")).map(play))).toEqual(["400x300 lime"]);
});

test("npm's launcher serves it too, with no video unless one is asked for", async () => {
  using project = tempProject();
  const program = [Bun.which("node"), join(ROOT, "scripts/launch-mcp-browser.mjs")];
  using server = await serve(project, ["--viewport-size=500,400"], { program });
  expect(await server.call("navigate", HOME)).toContain("Window 500x400");
  expect(await server.leave()).toBe(0);
  expect(readdirSync(join(project.path, "test-results"))).toEqual(["events.json"]);
});

test("it uses the project's base URL and secrets, and SIGKILL leaves the events and no browser", async () => {
  using project = projectWith([], { baseUrl: app.url.origin, secrets: ["CODE"] });
  using server = await serve(project, [], { env: { CODE: "open-sesame" } });
  await server.call("navigate", { url: "/" });
  const type = (text) => server.call("type", { target: 'textbox "Code"', text });
  expect(await type("{{CODE}}")).toMatch(/textbox "Code".*: \S*CODE/);
  expect(await type("{{HOME}}")).toContain("{{HOME}} is not set");
  expect(descendantsOf(server.pid)).not.toEqual([]);
  await server.leave("SIGKILL");
  expect(eventsIn(project.path, "test-results")).toHaveLength(3);
  expect(JSON.stringify(eventsIn(project.path, "test-results"))).not.toContain("sesame");
});

test.each([
  [["--headed"], false],
  [["--no-headless"], false],
  [["--headless"], true],
  [[], true],
])("with %j the browser is started headless: %p", async (flags, isHeadless) => {
  using project = tempProject({ browser: '#!/bin/sh\necho "$@" > "$HOME/arguments"; exit 1' });
  using server = await serve(project, flags, { env: { ZIBBY_BROWSER: join(project.path, "browser") } });
  expect(await server.call("navigate", HOME)).toMatch(/^Error: The browser .* did not start/);
  expect(readFileSync(join(project.path, "arguments"), "utf8").includes("--headless")).toBe(isHeadless);
  expect(await server.leave()).toBe(0);
});

test.each([
  [["--save-video=big"], {}, 'The video size "big" is not a size.'],
  [["--save-video=0x0"], {}, 'The video size "0x0" is not a size.'],
  [["--viewport-size=1280"], {}, 'The viewport size "1280" is not a size.'],
  [["--viewport-size=99999x720"], {}, "from 100 to 8192"],
  [["--output-dir=file/out"], {}, "cannot be used for output"],
  [["--headed", "--headless"], {}, "--headed and --headless"],
  [["--save-vidoe=640x360"], {}, "--save-vidoe"],
  [[], { ZIBBY_SESSION_INFO: "missing.json" }, "ZIBBY_SESSION_INFO names missing.json"],
  [[], { ZIBBY_SESSION_INFO: "file" }, "ZIBBY_SESSION_INFO names file"],
])("%j %j is refused before it serves", async (flags, env, words) => {
  using project = tempProject({ file: '{ "sessionPath": ".", "currentNode": "../elsewhere" }' });
  const outcome = await runZibby(["mcp", "browser", ...flags], { cwd: project.path, env });
  expect(outcome).toEqual({ exit: 3, stdout: "", stderr: expect.stringContaining(words) });
});

test("its tools are those of a run, but for those that serve a line", async () => {
  using project = projectWith([`Open ${app.url}`, "Make the number go up somehow"]);
  const run = spawnZibby(["test", "spec.txt", "--agent", "external"], { cwd: project.path });
  const ended = outcomeOf(run);
  using server = await serve(project);
  const ask = () => runZibby(["call", "--json"], { cwd: project.path });
  let answer = await ask();
  while (answer.exit !== 0 && run.exitCode === null) answer = await Bun.sleep(200).then(ask);
  run.kill("SIGINT");
  await ended;
  const tools = (await server.client.listTools()).tools.filter(({ name }) => !name.startsWith("spec_"));
  const inRun = JSON.parse(answer.stdout).tools;
  const forLines = ["state_claims", "finish_line", "browser_mail_or_totp", "browser_call"];
  expect(inRun.filter(({ name }) => !forLines.includes(name))).toEqual(tools);
  expect(inRun).toHaveLength(tools.length + forLines.length);
});

describe("startServer", () => {
  test("follows the node that the ZIBBY_SESSION_INFO file names, and rounds an odd video size up", async () => {
    using session = tempProject();
    const info = join(session.path, "info.json");
    const enter = (currentNode) => writeFileSync(info, JSON.stringify({ sessionPath: session.path, currentNode }));
    enter("first");
    const options = { saveVideo: "333x201", viewportSize: "600x400", outputDir: join(session.path, "unused") };
    await using browser = await inProcess({ ...options, env: { ZIBBY_SESSION_INFO: info } });
    expect(await browser.call("navigate", HOME)).toContain("Window 600x400");
    enter("second");
    await browser.call("snapshot");
    await browser.client.close();
    await browser.server.closed;
    expect(eventsIn(session.path, "first")).toMatchObject([{ node: "first", tool: "browser_navigate" }]);
    expect(eventsIn(session.path, "second")).toMatchObject([{ node: "second", tool: "browser_snapshot" }]);
    expect(readdirSync(session.path).sort()).toEqual(["first", "info.json", "second"]);
    expect(await Promise.all(videosIn(join(session.path, "second")).map(play))).toEqual(["334x202 lime"]);
  });

  test("takes a folder for ZIBBY_SESSION_INFO, and opens no file of this machine", async () => {
    using session = tempProject({ "private.html": "<h1>For my eyes</h1>" });
    const file = join(session.path, "private.html");
    await using browser = await inProcess({ env: { ZIBBY_SESSION_INFO: session.path } });
    const { call } = browser;
    await call("navigate", HOME);
    const refused = /^Error: file: addresses cannot be opened/;
    for (const url of [`file://${file}`, `FILE:${file}`]) expect(await call("navigate", { url })).toMatch(refused);
    expect(await call("steps", { steps: [{ tool: "navigate", url: `file://${file}` }] })).toContain("cannot be opened");
    for (const url of [` file://${file}`, `view-source:file://${file}`, file])
      expect(await call("navigate", { url })).toContain(`Page: ${app.url}`);
    expect(await call("file_upload", { target: "input[type=file]", paths: [file] })).toContain("Only files under");
    expect(await call("tabs", { action: "new", url: `file://${file}` })).toContain("cannot be opened");
    expect(eventsIn(session.path, "execute_live")).toHaveLength(9);

    writeFileSync(
      join(session.path, ".session-info.json"),
      JSON.stringify({ sessionPath: session.path, currentNode: "next" }),
    );
    expect(await call("snapshot")).not.toContain("For my eyes");
    expect(eventsIn(session.path, "next")).toHaveLength(1);
  });

  test("two servers with one output folder each leave their own video", async () => {
    using out = tempProject();
    await using one = await inProcess({ saveVideo: "200x200", outputDir: out.path });
    await using other = await inProcess({ saveVideo: "300x200", outputDir: out.path });
    for (const { call } of [one, other]) await call("navigate", HOME);
    // The first is left while its browser_close is under way, with another call behind it.
    const unanswered = Promise.allSettled([one.call("close"), one.call("navigate", HOME)]);
    await Bun.sleep(10);
    for (const { server } of [one, other]) await server.close();
    await unanswered;
    expect(await Promise.all(videosIn(out.path).sort().map(play))).toEqual(["200x200 lime", "300x200 lime"]);
    expect(eventsIn(out.path).map(({ result }) => result)).toEqual([
      expect.stringContaining("Done"),
      expect.stringContaining("Done"),
      expect.stringContaining("The video is"),
      "Error: The server has been closed.",
    ]);
  });
});
