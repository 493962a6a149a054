import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import type { Env } from "../../src/base/environment";
import { createTables } from "../../src/memory/dolt/statements";
import { type Contents, inMirror, MemoryProject } from "../../src/memory/testing";
import { runZibby } from "../../tests/support/executable";

export interface Setting {
  executable: string;
  address: string;
  baseUrl: string;
  env: Env;
}

export const PAGE = `<!doctype html><title>Shop</title><label>Name <input></label>
<button onclick="out.textContent = 'Saved'">Save</button><p id="out"></p>`;

const SPECS = {
  "save.txt": 'Open /\nFill "Name" with "Ada"\nClick "Save"\nVerify "Saved" is shown',
  "broken.txt": 'Open /\nClick "Save"\nVerify "Lost" is shown',
};

/** One teammate's checkout, worked through the compiled zibby. */
export class Clone implements Disposable {
  readonly project = new MemoryProject();
  /** How long each command took, by its name. */
  readonly times: [command: string, ms: number][] = [];

  constructor(private readonly setting: Setting) {
    const { root, env } = this.project;
    const git = Bun.which("git");
    Object.assign(env, setting.env, git && { PATH: env.PATH + delimiter + dirname(git) });
    const config = { baseUrl: setting.baseUrl, memorySync: { remote: setting.address }, timeouts: { step: 3000 } };
    mkdirSync(join(root, "specs"), { recursive: true });
    writeFileSync(join(root, ".zibby.config.mjs"), `export default ${JSON.stringify(config)};`);
    for (const [name, text] of Object.entries(SPECS)) writeFileSync(join(root, "specs", name), text);
  }

  /** Gives the repository a first commit of its own, as another version of Dolt might. */
  async beginApart(): Promise<void> {
    mkdirSync(this.project.paths.folder, { recursive: true });
    await this.project.dolt().run(["init", "--name", "apart", "--email", "apart@example.invalid"]);
    await this.project.sql(`${createTables()} CALL DOLT_COMMIT('-Am', 'Tables');`);
  }

  /** Returns what `--json` printed, and the warnings. */
  async zibby(line: string[], expectedExit = 0): Promise<{ json: unknown; warnings: string[] }> {
    const { root: cwd, env } = this.project;
    const started = performance.now();
    const { exit, stdout, stderr } = await runZibby([...line, "--json"], { ...this.setting, cwd, env });
    this.times.push([line.slice(0, 2).join(" "), performance.now() - started]);
    assert.equal(exit, expectedExit, `zibby ${line.join(" ")}\n${stdout}${stderr}`);
    return { json: JSON.parse(stdout), warnings: stderr.split("\n").filter((text) => /memory/i.test(text)) };
  }

  /** The rows in the repository, after checking that the mirror has committed the same. */
  async rows(): Promise<Contents> {
    const rows = await this.project.inDolt();
    using memory = await this.project.open();
    const local = (table: string): unknown[] =>
      memory.db.$client.query(`SELECT id FROM ${table} WHERE standing = 'local'`).values().flat();
    for (const [table, mirrored] of Object.entries(inMirror(memory))) {
      const shared = mirrored.filter(({ id }) => !local(table).includes(id));
      assert.deepEqual(shared, rows[table], `${table} differs between the mirror and the repository`);
    }
    return rows;
  }

  [Symbol.dispose](): void {
    this.project[Symbol.dispose]();
  }
}
