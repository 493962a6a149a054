import type { Address } from "../address";
import { holdsOtherData } from "../faults";
import { DOLTS_FILE, type Link, type LinkOptions } from "../link";
import { relayFolder } from "../settings";
import { Bucket } from "./bucket";
import { relayLink } from "./relay-link";

type BucketAddress = Extract<Address, { bucket: string }>;

export function bucketLink(address: BucketAddress, { folder, env, patience }: LinkOptions): Link {
  const bucket = new Bucket(address, env, patience);
  return {
    ...relayLink(bucket, relayFolder(folder)),
    examine: () => bucket.examine(),
    [Symbol.dispose]: () => bucket[Symbol.dispose](),
  };
}

/** Dolt's own layout must not start beside the relay's, or beside anything else. */
export async function examineDoltsBucket(address: BucketAddress, { env, patience }: LinkOptions): Promise<void> {
  using bucket = new Bucket(address, env, patience);
  if (!(await bucket.names()).every((name) => DOLTS_FILE.test(name))) throw holdsOtherData(address.shown);
}
