import type { Address } from "./address";
import { folderLink, type Link, type LinkOptions } from "./link";

// The S3 client is large, so it is loaded only for a bucket.
const buckets = () => import("./relay/bucket-link");

export async function openLink(address: Address, options: LinkOptions): Promise<Link & Disposable> {
  return { [Symbol.dispose]() {}, ...(await linkTo(address, options)) };
}

async function linkTo(address: Address, options: LinkOptions): Promise<Link> {
  if (address.kind === "folder") return folderLink(address, options);
  if (address.kind === "s3") return (await buckets()).bucketLink(address, options);
  if (address.kind === "hosted") return (await import("./relay/hub-link")).hubLink(address, options);
  const direct = { name: address.shown, origin: address.url };
  if (address.kind !== "s3+dynamodb") return direct;
  return { ...direct, examine: async () => (await buckets()).examineDoltsBucket(address, options) };
}
