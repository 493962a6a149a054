// Rows and projects for tests of memory.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { doltEnvironment, doltPath } from "../../tests/support/dolt";
import { tempProject } from "../../tests/support/executable";
import type { Env } from "../base/environment";
import { Dolt, type DoltRow } from "./dolt/dolt";
import { Memory, type MemoryOptions } from "./memory";
import { mend } from "./mend";
import { memoryPaths } from "./paths";
import { type AnyRow, type Row, type Rows, TABLE_NAMES, type TableName } from "./schema";

export type Contents = Record<string, AnyRow[]>;

/** A row with these values, and empty ones for the rest. */
export function rowOf<T extends TableName>(table: T, values: Partial<Row<T>>): Row<T> {
  return mend(table, { created_at: new Date().toISOString(), ...values }) as Row<T>;
}

/** What a passing session leaves: its run, its spend and one selector. */
export function sessionOf(id: string, values: Partial<Row<"spend"> & Row<"selector_history">> = {}): Rows {
  const shared = { id, kind: "test", test_id: "login", input_tokens: 100, ...values };
  return {
    test_runs: [rowOf("test_runs", { passed: true, ...shared })],
    spend: [rowOf("spend", shared)],
    selector_history: [rowOf("selector_history", { session_id: id, item: "button", succeeded: true, ...shared })],
  };
}

/** A project with a home of its own and the real dolt. */
export class MemoryProject implements MemoryOptions, Disposable {
  private readonly temporary = tempProject();
  readonly root = join(this.temporary.path, "project");
  readonly paths = memoryPaths(this.root);
  readonly env: Env = { ...doltEnvironment(join(this.temporary.path, "home")), DOLT_DISABLE_EVENT_FLUSH: "1" };
  readonly warnings: string[] = [];
  readonly warn = (message: string): void => void this.warnings.push(message);

  open(env: Env = this.env): Promise<Memory> {
    return Memory.open({ root: this.root, env, warn: this.warn }, { create: true });
  }

  /** Dolt in a person's hands. */
  dolt(): Dolt {
    return new Dolt(doltPath(), this.paths.folder, this.env);
  }

  async sql(script: string): Promise<DoltRow[]> {
    await using dolt = this.dolt();
    return await dolt.sql(script);
  }

  async inDolt(): Promise<Contents> {
    await using dolt = this.dolt();
    const contents: Contents = {};
    for (const table of TABLE_NAMES) contents[table] = sorted(table, await dolt.sql(`SELECT * FROM ${table};`));
    return contents;
  }

  /** From now on, counts the dolt processes that zibby starts. */
  countStarts(): () => number {
    const [program, log] = [join(String(this.env.PATH), "dolt"), join(this.temporary.path, "starts")];
    rmSync(program);
    writeFileSync(log, "");
    writeFileSync(program, `#!/bin/sh\necho >> ${Bun.$.escape(log)}\nexec ${Bun.$.escape(doltPath())} "$@"\n`, {
      mode: 0o755,
    });
    return () => readFileSync(log).length;
  }

  deleteMirror(): void {
    rmSync(this.paths.mirror);
  }

  [Symbol.dispose](): void {
    this.temporary[Symbol.dispose]();
  }
}

export function inMirror({ db }: Memory): Contents {
  const rows = (table: TableName): DoltRow[] => db.$client.query<DoltRow, []>(`SELECT * FROM ${table}`).all();
  return Object.fromEntries(TABLE_NAMES.map((table) => [table, sorted(table, rows(table))]));
}

function sorted(table: TableName, rows: DoltRow[]): AnyRow[] {
  return rows.map((row) => mend(table, row)).sort((a, b) => (a.id < b.id ? -1 : 1));
}

/** Numbers from 0 to 1, the same for the same seed. */
export function seeded(seed: number): () => number {
  let count = 0;
  return () => Bun.hash.xxHash32(String(count++), seed) / 2 ** 32;
}
