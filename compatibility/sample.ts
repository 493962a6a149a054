// A sample is all that one release stores: a project, a user's home and a hub's data, and what that release read in them.
import assert from "node:assert";
import { join } from "node:path";
import { EXIT } from "../src/base/errors";
import { type HubProcess, printed, spawnHub } from "../src/hub/testing";
import { doltEnvironment } from "../tests/support/dolt";
import {
  outcomeOf,
  type Piped,
  type RunOptions,
  spawnZibby,
  type TempProject,
  tempProject,
} from "../tests/support/executable";

export const SAMPLES: string = join(import.meta.dir, "samples");

/** `answers` has each command's JSON, by its arguments. `folder` and `hub` are where the sample was made. */
export type Manifest = { folder: string; hub: string; answers: Record<string, object> };

/** A command's JSON, whose shape its reader knows. */
export type Answer = Awaited<ReturnType<Bun.BunFile["json"]>>;

type Given = Pick<RunOptions, "env" | "input">;

/** A Studio or an editor. `ask` calls its API, and posts if it is given a body. */
type Served = AsyncDisposable & { ask(route: string, body?: object): Promise<Answer> };

/** Stored recordings and screenshots are of this page, so it may only be added to. */
const pageWith = (saveButton: string): string => `<title>Shop</title><h1>Welcome</h1>
<button onclick="document.cookie = 'user=tester'">Sign in</button>
<button onclick="total.textContent = 'Total $40'">Add lamp</button><p id="total">Total $0</p>
<button onclick="note.textContent = 'Saved'">${saveButton}</button><p id="note"></p>
<div role="img" aria-label="Logo" style="position: absolute; top: 8px; right: 8px; padding: 20px; background: teal"></div>`;

/** zibby with Dolt, in the sample at `folder`, and the app that its tests are for. */
export class Sample implements AsyncDisposable {
  /** The shop's button "Save" has become "Save address". */
  isRenamed = true;
  readonly #tools: TempProject = tempProject();
  readonly #shop = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    routes: { "/api/stock": Response.json({ lampsInStock: 3 }) },
    fetch: () =>
      new Response(pageWith(this.isRenamed ? "Save address" : "Save"), { headers: { "content-type": "text/html" } }),
  });

  constructor(readonly folder: string) {}

  path(inProject = ""): string {
    return join(this.folder, "project", inProject);
  }

  hub(...flags: string[]): Promise<HubProcess> {
    return spawnHub(join(this.folder, "hub"), flags);
  }

  start(line: string, { env, input }: Given = {}): Piped {
    const own = { HOME: join(this.folder, "home"), SHOP_URL: this.#shop.url.origin };
    const all = { ...doltEnvironment(this.#tools.path), ...own, ...env };
    return spawnZibby([...line.split(" "), "--json"], { cwd: this.path(), env: all, input });
  }

  /** The JSON that a command prints. It may report a test that did not pass, but no error. */
  async zibby(line: string, given?: Given): Promise<Answer> {
    const { exit, stdout, stderr } = await outcomeOf(this.start(line, given));
    assert(exit < EXIT.error, `zibby ${line} exited with ${exit}: ${stderr}`);
    return JSON.parse(stdout);
  }

  async serve(line: string): Promise<Served> {
    const child = this.start(`${line} --port 0 --no-open`);
    const [ready] = await printed(child.stdout, /^.*\n/);
    const url = new URL(JSON.parse(ready).url);
    const headers = { authorization: `Bearer ${url.searchParams.get("token")}` };
    return {
      async ask(route, body) {
        const posting = body && { method: "POST", body: JSON.stringify(body) };
        const response = await fetch(new URL(`/api/${route}`, url), { headers, ...posting });
        assert(response.ok, `${route} was answered with ${response.status}`);
        return response.json();
      },
      async [Symbol.asyncDispose]() {
        child.kill();
        await child.exited;
      },
    };
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#shop.stop(true);
    this.#tools[Symbol.dispose]();
  }
}
