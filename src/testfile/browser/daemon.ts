// agent-browser keeps a daemon between its commands. Each test has its own, which ends with the test.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Env } from "../../browser/locate";

/** With one of these from the user's environment, it would use another browser or refuse this one. */
const OTHER_BROWSERS = "AUTO_CONNECT PROVIDER ENGINE PROFILE EXTENSIONS RESTORE SESSION_NAME NAMESPACE CDP_HEADERS";

export class Daemon implements AsyncDisposable {
  readonly #folder = mkdtempSync(join(tmpdir(), "zibby-ab-"));
  /** On Windows the name decides the daemon's port, so it differs from test to test. */
  readonly #name = this.#folder.slice(-6);

  env(address: string): Env {
    return {
      ...Object.fromEntries(OTHER_BROWSERS.split(" ").map((name) => [`AGENT_BROWSER_${name}`, undefined])),
      AGENT_BROWSER_CDP: address,
      AGENT_BROWSER_SESSION: this.#name,
      AGENT_BROWSER_SOCKET_DIR: this.#folder,
      // The scene accepts alerts, and a second answer would be an error.
      AGENT_BROWSER_NO_AUTO_DIALOG: "1",
      AGENT_BROWSER_NO_VERSION_CHECK: "1",
    };
  }

  async [Symbol.asyncDispose](): Promise<void> {
    for (const file of new Bun.Glob("*.pid").scanSync({ cwd: this.#folder, absolute: true }))
      try {
        process.kill(Number(await Bun.file(file).text()));
      } catch {}
    rmSync(this.#folder, { recursive: true, force: true });
  }
}
