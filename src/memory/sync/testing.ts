// A team of clones for tests of sync.
import { mkdirSync } from "node:fs";
import { HANG_MS } from "../../../tests/support/patience";
import type { Env } from "../../base/environment";
import { createTables } from "../dolt/statements";
import type { Memory } from "../memory";
import { MemoryProject, sessionOf } from "../testing";
import { parseAddress } from "./address";
import { saveRemote } from "./settings";
import { pull, push, type Synced, type SyncOptions } from "./sync";

type Options = Partial<SyncOptions>;

export class Teammate implements Disposable {
  private constructor(
    readonly project: MemoryProject,
    readonly memory: Memory,
  ) {}

  /** `apart` gives the repository a first commit of its own, as another version of Dolt might. */
  static async of(address: string | null, { env, apart }: { env?: Env; apart?: boolean } = {}): Promise<Teammate> {
    const project = new MemoryProject();
    Object.assign(project.env, env);
    if (apart) {
      mkdirSync(project.paths.folder, { recursive: true });
      await project.dolt().run(["init", "--name", crypto.randomUUID(), "--email", "apart@example.invalid"]);
      await project.sql(`${createTables()} CALL DOLT_COMMIT('-Am', 'Tables');`);
    }
    if (address) saveRemote(project.paths.folder, parseAddress(address, project.root));
    return new Teammate(project, await project.open());
  }

  /** The sessions that the mirror knows. */
  get sessions(): string[] {
    return this.memory.db.$client.query("SELECT id FROM spend ORDER BY id").values().flat().map(String);
  }

  async record(...session: Parameters<typeof sessionOf>): Promise<void> {
    this.memory.add(sessionOf(...session));
    await this.memory.commit(`Run ${session[0]}`);
  }

  pull(options?: Options): Promise<Synced> {
    return pull(this.memory, { env: this.project.env, timeoutMs: HANG_MS, ...options });
  }

  push(options?: Options): Promise<Synced> {
    return push(this.memory, { env: this.project.env, timeoutMs: HANG_MS, ...options });
  }

  /** Runs `work` with no dolt on PATH, so that it fails if it needs one. */
  async withoutDolt<T>(work: () => Promise<T>): Promise<T> {
    const { env } = this.project;
    const { PATH } = env;
    env.PATH = "";
    return work().finally(() => Object.assign(env, { PATH }));
  }

  [Symbol.dispose](): void {
    this.memory.close();
    this.project[Symbol.dispose]();
  }
}
