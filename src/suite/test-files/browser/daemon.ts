// agent-browser keeps a daemon between its commands. Each test has its own, which ends with the test.

import { readdirSync, readFileSync, rmSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import type { Env } from "../../../base/environment";
import { type ProcessGuard, startProcessGuard } from "../../../base/process-guard";
import { sendSignal } from "../../../base/process-tree";
import { temporaryFolder } from "../../../base/temporary-folder";

/** With one of these from the user's environment, it would use another browser or refuse this one. */
const OTHER_BROWSERS = "AUTO_CONNECT PROVIDER ENGINE PROFILE EXTENSIONS RESTORE SESSION_NAME NAMESPACE CDP_HEADERS";

export class Daemon implements AsyncDisposable {
  readonly #folder = temporaryFolder("ab");
  /** By session name. A step that passes --session starts a second daemon. */
  readonly #guards = new Map<string, ProcessGuard>();

  env(address: string): Env {
    return {
      ...Object.fromEntries(OTHER_BROWSERS.split(" ").map((name) => [`AGENT_BROWSER_${name}`, undefined])),
      AGENT_BROWSER_CDP: address,
      // On Windows the name decides the daemon's port, so it differs from test to test.
      AGENT_BROWSER_SESSION: this.#folder.slice(-6),
      AGENT_BROWSER_SOCKET_DIR: this.#folder,
      AGENT_BROWSER_NO_VERSION_CHECK: "1",
    };
  }

  /** Called when a daemon connects. From then on it cannot outlive zibby. */
  track(): void {
    const running = this.#running();
    for (const [name, guard] of this.#guards) if (!running.has(name)) guard.adopt(0);
    for (const [name, pid] of running) {
      const guard = this.#guards.get(name) ?? startProcessGuard(this.#folder);
      this.#guards.set(name, guard);
      guard.adopt(pid);
    }
  }

  /** A daemon serves a live view that takes input from anyone on this machine, and has no setting against it. */
  closeLiveView(): void {
    for (const name of this.#running().keys()) {
      const socket = connect(join(this.#folder, `${name}.sock`)).unref();
      socket.on("data", () => socket.destroy()).on("error", () => {});
      socket.write(`${JSON.stringify({ id: "zibby", action: "stream_disable" })}\n`);
    }
  }

  /** A daemon carries on with the command of a step that was ended, and the teardown's would queue behind it. */
  abandon(): void {
    for (const [name, pid] of this.#running()) {
      if (pid > 0) sendSignal([pid], "SIGKILL");
      for (const ending of ["pid", "sock"]) rmSync(join(this.#folder, `${name}.${ending}`), { force: true });
    }
    this.track();
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.track();
    await Promise.all(this.#guards.values().map((guard) => guard.release()));
    this.#guards.clear();
    rmSync(this.#folder, { recursive: true, force: true });
  }

  #running(): Map<string, number> {
    try {
      const names = readdirSync(this.#folder).flatMap((file) => /^(.+)\.pid$/.exec(file)?.[1] ?? []);
      return new Map(names.map((name) => [name, Number(readFileSync(join(this.#folder, `${name}.pid`), "utf8"))]));
    } catch {
      // A daemon is just leaving, or the test is over.
      return new Map();
    }
  }
}
