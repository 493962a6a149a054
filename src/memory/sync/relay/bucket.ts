import {
  DeleteObjectCommand,
  GetObjectCommand,
  ListObjectsV2Command,
  PutObjectCommand,
  paginateListObjectsV2,
  S3Client,
  S3ServiceException,
} from "@aws-sdk/client-s3";
import type { Env } from "../../../base/environment";
import { messageOf, ZibbyError } from "../../../base/errors";
import { raceDeadline } from "../../../base/race-deadline";
import type { SyncDeadline } from "../deadline";
import { holdsOtherData, tooSlow, Unreachable } from "../faults";
import { BLOB_ID } from "./relay";
import type { Store } from "./store";

const INDEX = "zibby-memory.json";
const BLOBS = "blobs/";
const BLOB_GRACE_MS = 3_600_000;
/** 409: another conditional write was under way. 404: the object has been deleted. */
const CONDITION_FAILED = [412, 409, 404];

interface Place {
  bucket: string;
  prefix: string;
  shown: string;
}

type Condition = { IfMatch: string } | { IfNoneMatch: "*" };

class BucketRefusal extends Unreachable {
  readonly status?: number;

  constructor(remote: string, error: S3ServiceException) {
    const remedy = "Check the bucket's name, AWS_REGION, and that your keys may get, put, delete and list there.";
    super(remote, `${error.name} (${error.message.replace(/\.$/, "")})`, remedy);
    this.status = error.$metadata.httpStatusCode;
  }
}

/** The relay's store in a plain S3 bucket. */
export class Bucket implements Store, Disposable {
  readonly name: string;
  readonly howToEmpty = "Empty that path";
  private readonly client: S3Client;

  constructor(
    private readonly place: Place,
    env: Env,
    private readonly deadline: SyncDeadline,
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
    const pages = await this.ask((options) =>
      Array.fromAsync(paginateListObjectsV2({ client: this.client }, { Bucket, Prefix }, options)),
    );
    const blobs = pages.flatMap(({ Contents = [] }) => Contents);
    // The newest blob was just written, so it tells the server's time. This machine's clock may be wrong.
    const now = blobs.reduce((latest, { LastModified }) => Math.max(latest, Number(LastModified)), 0);
    for (const { Key = "", LastModified } of blobs) {
      const id = Key.slice(Prefix.length);
      if (BLOB_ID.test(id) && !keep.has(id) && now - Number(LastModified) > BLOB_GRACE_MS)
        await this.delete(BLOBS + id);
    }
  }

  /** What lies directly under the path. A folder's name ends in a slash. */
  async names(): Promise<string[]> {
    const { Bucket, Key: Prefix } = this.object("");
    const list = new ListObjectsV2Command({ Bucket, Prefix, Delimiter: "/" });
    const { Contents = [], CommonPrefixes = [] } = await this.ask((options) => this.client.send(list, options));
    const keys = [...Contents.map(({ Key }) => Key), ...CommonPrefixes.map((folder) => folder.Prefix)];
    return keys.map((key = "") => key.slice(Prefix.length)).filter(Boolean);
  }

  /** Someone who may only read can overwrite nothing, and is let in. */
  examine(): Promise<void> {
    return this.tryConditions().catch(unlessStatus([403], undefined));
  }

  /** Throws if the server takes a write whose condition is false: two pushes at once would then lose one's rows. */
  private async tryConditions(): Promise<void> {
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

  private object(name: string): { Bucket: string; Key: string } {
    return { Bucket: this.place.bucket, Key: `${this.place.prefix}/${name}` };
  }

  private get(name: string): Promise<{ bytes: Uint8Array; version: string } | undefined> {
    return this.ask(async (options) => {
      const { Body, ETag = "" } = await this.client.send(new GetObjectCommand(this.object(name)), options);
      return { bytes: (await Body?.transformToByteArray()) ?? new Uint8Array(), version: ETag };
    }).catch(unlessStatus([404], undefined));
  }

  private put(name: string, Body: string | Uint8Array, condition?: Condition): Promise<unknown> {
    const put = new PutObjectCommand({ ...this.object(name), Body, ...condition });
    return this.ask((options) => this.client.send(put, options));
  }

  private putIf(name: string, text: string, condition: Condition): Promise<boolean> {
    return this.put(name, text, condition).then(() => true, unlessStatus(CONDITION_FAILED, false));
  }

  private delete(name: string): Promise<unknown> {
    return this.ask((options) => this.client.send(new DeleteObjectCommand(this.object(name)), options));
  }

  private async ask<T>(request: (options: { abortSignal: AbortSignal }) => Promise<T>): Promise<T> {
    const { deadline } = this;
    try {
      // The signal does not reach the search for credentials.
      return await raceDeadline(request({ abortSignal: deadline.signal }), deadline.left.timeoutMs);
    } catch (error) {
      if (deadline.exhausted) throw tooSlow(this.name, deadline);
      if (error instanceof S3ServiceException) throw new BucketRefusal(this.name, error);
      throw new Unreachable(this.name, messageOf(error).split("\n")[0] || "the connection failed");
    }
  }
}

/** For `catch`: a refusal with one of these statuses is an answer. */
function unlessStatus<T>(statuses: number[], answer: T): (error: unknown) => T {
  return (error) => {
    if (error instanceof BucketRefusal && statuses.includes(error.status ?? 0)) return answer;
    throw error;
  };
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
