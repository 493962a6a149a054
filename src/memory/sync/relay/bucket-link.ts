import type { Address } from "../address";
import { holdsOtherData } from "../faults";
import { DOLTS_FILE, type Link, type LinkOptions } from "../link";
import { Bucket } from "./bucket";
import { relayLink } from "./relay-link";

type BucketAddress = Extract<Address, { bucket: string }>;

export function bucketLink(address: BucketAddress, { folder, env, deadline }: LinkOptions): Link {
  const parts = new DisposableStack();
  const bucket = parts.use(new Bucket(address, env, deadline));
  return {
    ...parts.use(relayLink(bucket, folder)),
    examine: () => bucket.examine(),
    [Symbol.dispose]: () => parts.dispose(),
  };
}

/** Dolt's own layout must not start beside the relay's, or beside anything else. */
export async function examineDoltsBucket(address: BucketAddress, { env, deadline }: LinkOptions): Promise<void> {
  using bucket = new Bucket(address, env, deadline);
  if (!(await bucket.names()).every((name) => DOLTS_FILE.test(name))) throw holdsOtherData(address.shown);
}
