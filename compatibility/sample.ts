// A sample is all that one release stores: a project, a user's home and a hub's data, and what that release read in them.
import assert from "node:assert";
import { join } from "node:path";
import { doltEnvironment } from "../tests/support/dolt";
import { runZibby, type TempProject, tempProject } from "../tests/support/executable";

export const SAMPLES: string = join(import.meta.dir, "samples");

/** `answers` has each command's JSON, by its arguments. `folder` and `hub` are where the sample was made. */
export type Manifest = { folder: string; hub: string; answers: Record<string, object> };

const PAGE = `<title>Shop</title><h1>Welcome</h1>
<button onclick="document.cookie = 'user=tester'">Sign in</button>
<button onclick="total.textContent = 'Total $40'">Add lamp</button><p id="total">Total $0</p>`;

/** zibby with Dolt, in the sample at `folder`, and the app that its tests are for. */
export class Sample implements AsyncDisposable {
  readonly #tools: TempProject = tempProject();
  readonly #shop = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    fetch: () => new Response(PAGE, { headers: { "content-type": "text/html" } }),
  });

  constructor(readonly folder: string) {}

  /** The JSON that a command prints. It may report a failed test, but no error. */
  async zibby(line: string, input?: string): Promise<object> {
    const tools = doltEnvironment(this.#tools.path);
    const env = { ...tools, HOME: join(this.folder, "home"), SHOP_URL: this.#shop.url.origin };
    const cwd = join(this.folder, "project");
    const { exit, stdout, stderr } = await runZibby([...line.split(" "), "--json"], { cwd, env, input });
    assert(exit <= 1, `zibby ${line} exited with ${exit}: ${stderr}`);
    return JSON.parse(stdout);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#shop.stop(true);
    this.#tools[Symbol.dispose]();
  }
}
