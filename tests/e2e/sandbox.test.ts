// Chromium's sandbox, for a user who is not root. It is read from what Linux says of the process that holds the page.
import { afterAll, describe, expect, test } from "bun:test";
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { $ } from "bun";
import { EXECUTABLE, outcomeOf, tempProject } from "../support/executable";
import { browserClient } from "../support/mcp-client";
import { AS_PLAIN_USER, browserFor } from "../support/plain-user";
import { descendantsOf } from "../support/processes";

function read(pid, file) {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "utf8");
  } catch {
    return ""; // It has just ended.
  }
}

/** A sandboxed process has an id of its own in one namespace more than zibby. */
function isSandboxed(zibby) {
  const depth = (pid) => /^NSpid:(.*)/m.exec(read(pid, "status"))?.[1].trim().split("\t").length;
  return descendantsOf(zibby).some((pid) => depth(pid) > depth(zibby));
}

describe.if(process.platform === "linux")("as a user who is not root", async () => {
  const hasNamespaces =
    (await $`${AS_PLAIN_USER} unshare --user --map-root-user true`.nothrow().quiet()).exitCode === 0;
  const home = tempProject();
  afterAll(() => home[Symbol.dispose]());
  const zibby = join(home.path, "zibby");
  copyFileSync(EXECUTABLE, zibby);
  const env = { HOME: home.path, PATH: "/usr/bin:/bin", ZIBBY_BROWSER: browserFor(home.path) };
  await $`chmod -R a+rwX ${home.path}`;

  /** Notes, whenever its page is asked for, whether the browser of `pid()` is sandboxed. */
  function watchingSite(pid) {
    const seen = [];
    const fetch = ({ url }) => {
      if (url.endsWith("/")) seen.push(isSandboxed(pid()));
      return new Response("<h1>Welcome</h1>", { headers: { "content-type": "text/html" } });
    };
    return Object.assign(Bun.serve({ hostname: "127.0.0.1", port: 0, fetch }), { seen });
  }

  async function testAndVerify(...within) {
    await using site = watchingSite(() => child.pid);
    const args = ["test", `Open ${site.url}\nVerify "Welcome" is shown`, "--verify", "--agent", "none", "--headless"];
    const child = Bun.spawn([...AS_PLAIN_USER, ...within, zibby, ...args], { cwd: home.path, env, stderr: "pipe" });
    const { exit, stdout, stderr } = await outcomeOf(child);
    expect(exit, stdout + stderr).toBe(0);
    return site.seen;
  }

  test("a test and --verify have the sandbox wherever the system allows it", async () => {
    expect(await testAndVerify()).toEqual([hasNamespaces, hasNamespaces]);
  });

  test("so has zibby mcp browser", async () => {
    const [command, ...args] = [...AS_PLAIN_USER, zibby, "mcp", "browser"];
    const transport = new StdioClientTransport({ command, args, env, cwd: home.path });
    await using site = watchingSite(() => transport.pid);
    const { client, call } = await browserClient(transport);
    await call("navigate", { url: site.url.href });
    await client.close();
    expect(site.seen).toEqual([hasNamespaces]);
  });

  test("the browser still starts where it can make no namespace", async () => {
    // A user who has no id in their namespace may make none below it, as in a container.
    const within = hasNamespaces ? ["unshare", "--user"] : [];
    expect(await testAndVerify(...within)).toEqual([false, false]);
  });
});
