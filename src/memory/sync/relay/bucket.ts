import {
  DeleteObjectCommand,
  GetObjectCommand,
  ListObjectsV2Command,
  PutObjectCommand,
  paginateListObjectsV2,
  S3Client,
  S3ServiceException,
} from "@aws-sdk/client-s3";
import type { Env } from "../../../browser/locate";
import { ZibbyError } from "../../../errors";
import { holdsOtherData } from "../faults";
import { BLOB_ID } from "./relay";
import type { Store } from "./store";

const INDEX = "zibby-memory.json";
const BLOBS = "blobs/";
const BLOB_GRACE_MS = 3_600_000;

interface Place {
  bucket: string;
  prefix: string;
  shown: string;
}

type Condition = { IfMatch: string } | { IfNoneMatch: "*" };

/** The relay's store in a plain S3 bucket. Every request ends when `abortSignal` fires. */
export class Bucket implements Store, Disposable {
  readonly name: string;
  private readonly client: S3Client;

  constructor(
    private readonly place: Place,
    env: Env,
    private readonly abortSignal: AbortSignal,
  ) {
    this.name = place.shown;
    this.client = s3Client(env);
  }

  [Symbol.dispose](): void {
    this.client.destroy();
  }

  async readIndex(): Promise<{ text: string; version: string } | undefined> {
    const found = await this.get(INDEX);
    if (found) return { text: new TextDecoder().decode(found.bytes), version: found.version };
    // Dolt's own layouts put files here too, and starting beside one would split the team.
    if ((await this.names()).some((name) => name !== INDEX && name !== BLOBS)) throw holdsOtherData(this.name);
    return undefined;
  }

  async swapIndex(text: string, version: string | undefined): Promise<boolean> {
    // `zibby init` may have wired this remote while it was out of reach, and so untried.
    if (!version) await this.tryConditions();
    return this.putIf(INDEX, text, version ? { IfMatch: version } : { IfNoneMatch: "*" });
  }

  async getBlob(id: string): Promise<Uint8Array | undefined> {
    return (await this.get(BLOBS + id))?.bytes;
  }

  async putBlob(id: string, bytes: Uint8Array): Promise<void> {
    await this.put(BLOBS + id, bytes);
  }

  async sweep(keep: Set<string>): Promise<void> {
    const { Bucket, Key: Prefix } = this.object(BLOBS);
    const blobs: { id: string; at: number }[] = [];
    for await (const page of paginateListObjectsV2({ client: this.client }, { Bucket, Prefix }, this.options)) {
      for (const { Key = "", LastModified } of page.Contents ?? []) {
        blobs.push({ id: Key.slice(Prefix.length), at: Number(LastModified) });
      }
    }
    // The newest blob was just written, so it tells the server's time. This machine's clock may be wrong.
    const now = blobs.reduce((latest, { at }) => Math.max(latest, at), 0);
    for (const { id, at } of blobs) {
      if (BLOB_ID.test(id) && !keep.has(id) && now - at > BLOB_GRACE_MS) await this.delete(BLOBS + id);
    }
  }

  /** What lies directly under the path. A folder's name ends in a slash. */
  async names(): Promise<string[]> {
    const { Bucket, Key: Prefix } = this.object("");
    const list = new ListObjectsV2Command({ Bucket, Prefix, Delimiter: "/" });
    const { Contents = [], CommonPrefixes = [] } = await this.client.send(list, this.options);
    const keys = [...Contents.map(({ Key }) => Key), ...CommonPrefixes.map((folder) => folder.Prefix)];
    return keys.map((key = "") => key.slice(Prefix.length)).filter(Boolean);
  }

  /** Throws if the server takes a write whose condition is false: two pushes at once would then lose one's rows. */
  async tryConditions(): Promise<void> {
    // Named like a blob, so that a sweep takes it if this is cut short.
    const name = `${BLOBS}${"0".repeat(64)}.${crypto.randomUUID().slice(0, 8)}`;
    await this.put(name, "first");
    const ignored =
      (await this.putIf(name, "second", { IfNoneMatch: "*" })) ||
      (await this.putIf(name, "third", { IfMatch: `"${"0".repeat(32)}"` }));
    await this.delete(name).catch(() => {});
    if (!ignored) return;
    throw new ZibbyError(
      `The server of ${this.name} ignores conditional writes, so simultaneous pushes would overwrite each other.`,
      "Update the server to one that honours If-Match and If-None-Match, or use another kind of remote.",
    );
  }

  private get options(): { abortSignal: AbortSignal } {
    return { abortSignal: this.abortSignal };
  }

  private object(name: string): { Bucket: string; Key: string } {
    return { Bucket: this.place.bucket, Key: `${this.place.prefix}/${name}` };
  }

  private async get(name: string): Promise<{ bytes: Uint8Array; version: string } | undefined> {
    try {
      const { Body, ETag = "" } = await this.client.send(new GetObjectCommand(this.object(name)), this.options);
      return { bytes: (await Body?.transformToByteArray()) ?? new Uint8Array(), version: ETag };
    } catch (error) {
      if (statusOf(error) === 404) return undefined;
      throw error;
    }
  }

  private put(name: string, Body: string | Uint8Array, condition?: Condition): Promise<unknown> {
    return this.client.send(new PutObjectCommand({ ...this.object(name), Body, ...condition }), this.options);
  }

  private async putIf(name: string, text: string, condition: Condition): Promise<boolean> {
    try {
      await this.put(name, text, condition);
      return true;
    } catch (error) {
      // 409: another conditional write was under way. 404: the object has been deleted.
      if ([412, 409, 404].includes(statusOf(error) ?? 0)) return false;
      throw error;
    }
  }

  private delete(name: string): Promise<unknown> {
    return this.client.send(new DeleteObjectCommand(this.object(name)), this.options);
  }
}

export function statusOf(error: unknown): number | undefined {
  return error instanceof S3ServiceException ? error.$metadata.httpStatusCode : undefined;
}

/** The SDK reads only the process's environment, and `env` also holds the project's `.env`. */
export function s3Client(env: Env): S3Client {
  const { AWS_ACCESS_KEY_ID: accessKeyId, AWS_SECRET_ACCESS_KEY: secretAccessKey } = env;
  const endpoint = env.AWS_ENDPOINT_URL_S3 || env.AWS_ENDPOINT_URL || undefined;
  return new S3Client({
    credentials:
      accessKeyId && secretAccessKey
        ? { accessKeyId, secretAccessKey, sessionToken: env.AWS_SESSION_TOKEN }
        : undefined,
    profile: env.AWS_PROFILE,
    region: env.AWS_REGION || env.AWS_DEFAULT_REGION || "us-east-1",
    followRegionRedirects: true,
    endpoint,
    forcePathStyle: endpoint !== undefined,
    // Not every S3 server knows the newer checksums, and blobs carry their own.
    requestChecksumCalculation: "WHEN_REQUIRED",
    responseChecksumValidation: "WHEN_REQUIRED",
  });
}
