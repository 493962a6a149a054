import { folderUrl } from "../address";
import type { Link } from "../link";
import { download, publish, readSnapshot, type Snapshot, stampOf } from "./relay";
import type { Store } from "./store";

/** Dolt's `origin` is `folder`, whose files are carried to and from `store`. */
export function relayLink(store: Store, folder: string): Link {
  let snapshot: Snapshot;
  return {
    name: store.name,
    origin: folderUrl(folder),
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
  };
}
