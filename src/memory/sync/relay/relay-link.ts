import { rmSync } from "node:fs";
import { dirname } from "node:path";
import { aliasOf } from "../../dolt/dolt";
import { folderUrl, MISREAD_IN_PATHS } from "../address";
import type { Link } from "../link";
import { relayFolder } from "../settings";
import { download, publish, readSnapshot, type Snapshot, stampOf } from "./relay";
import type { Store } from "./store";

/** Dolt's `origin` is a private folder in the memory's, whose files are carried to and from `store`. */
export function relayLink(store: Store, memoryFolder: string): Link & Disposable {
  const folder = relayFolder(memoryFolder);
  const alias = MISREAD_IN_PATHS.test(folder) ? aliasOf(memoryFolder) : undefined;
  let snapshot: Snapshot;
  return {
    name: store.name,
    origin: folderUrl(relayFolder(alias ?? memoryFolder)),
    async look() {
      snapshot = await readSnapshot(store);
      return stampOf(snapshot.index);
    },
    carrier: {
      async receive() {
        snapshot = await download(store, folder, snapshot);
        return stampOf(snapshot.index);
      },
      async deliver() {
        const index = await publish(store, folder, snapshot);
        return index && stampOf(index);
      },
    },
    [Symbol.dispose]() {
      if (alias) rmSync(dirname(alias), { recursive: true });
    },
  };
}
