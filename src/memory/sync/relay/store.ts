/** Where a team keeps the relay's files: blobs that are written once, and one index that is replaced whole. */
export interface Store {
  /** The address, fit to print. */
  name: string;
  /** The start of the remedy for damage. */
  howToEmpty: string;
  /** Nothing, if nobody has pushed yet. */
  readIndex(): Promise<{ text: string; version: string } | undefined>;
  /** Replaces the index only if it is still at `version` (none: only if there is no index). Says whether it did. */
  swapIndex(text: string, version: string | undefined): Promise<boolean>;
  /** Nothing, if the blob is gone. */
  getBlob(id: string): Promise<Uint8Array | undefined>;
  putBlob(id: string, bytes: Uint8Array): Promise<void>;
  /** Deletes old blobs that are not in `keep`. A young one may belong to a push that is still under way. */
  sweep?(keep: Set<string>): Promise<void>;
}
