import { expect, test } from "bun:test";
import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { zipSync } from "fflate";
import { registry } from "playwright-core/lib/coreBundle";
import { tempProject } from "../../tests/support/executable";
import { fetchHeadlessShell } from "../../tests/support/headless-shell";
import { ensureBrowser, installBrowser } from "./install";
import { findBrowser, findDownloaded } from "./locate";

const WORKING = `#!/bin/sh\nexec '${findBrowser({ env: process.env, headless: true })}' "$@"\n`;
const BROKEN = "#!/bin/sh\necho 'libnss3.so is missing' >&2; exit 127\n";
const BREW = `#!/bin/sh\necho '#!/bin/sh' > "$PATH/chromium"; /bin/chmod +x "$PATH/chromium"\n`;

function archiveOf(program, name = "chromium") {
  const build = registry.registry.findExecutable(name);
  return new Response(zipSync({ [relative(build.directory, build.executablePath())]: Buffer.from(program) }));
}

/** A machine whose PATH holds only `programs`, and whose download mirror is on loopback. */
function machine(answer, programs = {}) {
  const bin = tempProject(programs);
  const cache = tempProject();
  const requests = [];
  const mirror = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    fetch(request) {
      requests.push(new URL(request.url).pathname);
      return answer();
    },
  });
  const said = [];
  return {
    env: { PATH: bin.path, PLAYWRIGHT_BROWSERS_PATH: cache.path, PLAYWRIGHT_DOWNLOAD_HOST: mirror.url.origin },
    log: (message) => said.push(message),
    said,
    requests,
    mirror,
    [Symbol.dispose]() {
      for (const part of [bin, cache, mirror]) part[Symbol.dispose]();
    },
  };
}

test("an installed browser is used without a word", async () => {
  using host = machine(() => archiveOf(WORKING), { chromium: WORKING });
  expect(await ensureBrowser(host)).toBe(join(host.env.PATH, "chromium"));
  expect([...host.said, ...host.requests]).toEqual([]);
});

test("a wrong setting installs nothing", async () => {
  using host = machine(() => archiveOf(WORKING));
  await expect(ensureBrowser({ ...host, setting: "no-such-browser" })).rejects.toThrow("browser.path");
  expect(host.requests).toEqual([]);
});

test("the download lands where it is found next time", async () => {
  using host = machine(() => archiveOf(WORKING));
  const path = await installBrowser(host);
  expect(readFileSync(path, "utf8")).toBe(WORKING);
  expect(findDownloaded(host.env, false)).toBe(path);
  expect(host.requests).toEqual([expect.stringMatching(/^\/builds\/.+\.zip$/)]);
  expect(host.said).toEqual([expect.stringContaining("Downloading"), `Installed ${path}`]);
});

test.each([
  ["is refused", () => new Response("", { status: 403 }), "status 403"],
  ["is no archive", () => new Response("<html>Sign in to the proxy</html>"), "did not work"],
  ["does not start", () => archiveOf(BROKEN), "libnss3.so is missing"],
])("a download that %s leaves nothing, and the package manager takes over", async (_, answer, reason) => {
  using host = machine(answer, { brew: BREW });
  expect(await installBrowser(host)).toBe(join(host.env.PATH, "chromium"));
  expect(host.said[1]).toContain(reason);
  expect(readdirSync(host.env.PLAYWRIGHT_BROWSERS_PATH)).toEqual([]);
});

test("with no mirror and no package manager, it says so", async () => {
  using host = machine(() => archiveOf(WORKING));
  await host.mirror.stop();
  await expect(installBrowser(host)).rejects.toThrow("no known package manager");
  expect(host.said[1]).toContain("cannot be reached");
});

test("the suite's headless shell is downloaded, or comes from apt-get, or is done without", async () => {
  using online = machine(() => archiveOf(WORKING, "chromium-headless-shell"));
  expect(readFileSync(await fetchHeadlessShell(online), "utf8")).toBe(WORKING);

  const missing = () => new Response("", { status: 404 });
  const apt = `#!/bin/sh\necho "$*" >> "$PATH/calls"\n`;
  using debian = machine(missing, { "apt-get": apt, sudo: '#!/bin/sh\nshift; "$@"\n' });
  await fetchHeadlessShell(debian);
  expect(readFileSync(join(debian.env.PATH, "calls"), "utf8")).toEndWith("install -y chromium-headless-shell\n");

  using bare = machine(missing);
  expect(await fetchHeadlessShell(bare)).toBeUndefined();
});
