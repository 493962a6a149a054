// SQLite makes files beside the mirror even to read it, so in a folder that is read-only it reads a copy.

import type { Database } from "bun:sqlite";
import { chmodSync, copyFileSync, existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { connect } from "../../base/sqlite";
import { temporaryFolder } from "../../base/temporary-folder";
import { MIGRATIONS } from "./migrations";

/** It refuses to be written to, since what it took would be lost. Closing it deletes the copy. */
export function connectToCopy(path: string): Database {
  const folder = temporaryFolder("mirror");
  const copy = join(folder, "mirror.db");
  for (const suffix of ["", "-wal"].filter((suffix) => existsSync(path + suffix))) {
    copyFileSync(path + suffix, copy + suffix);
    chmodSync(copy + suffix, 0o600);
  }
  const sqlite = connect(copy, MIGRATIONS);
  sqlite.run("PRAGMA query_only = ON");
  const close = sqlite.close.bind(sqlite);
  sqlite.close = () => {
    close();
    rmSync(folder, { recursive: true, force: true });
  };
  return sqlite;
}
