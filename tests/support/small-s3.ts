// Just enough of S3, on loopback, for the relay's tests. The team soak uses a real server.
import type { Env } from "../../src/base/environment";

export interface SmallS3 extends Disposable {
  /** The objects of its one bucket. */
  objects: Map<string, { bytes: Uint8Array<ArrayBuffer>; at: Date }>;
  /** "METHOD key" for each request so far. */
  requests: string[];
  /** Runs before each request, and may answer in its place. */
  intercept?: (method: string, key: string) => Response | undefined | Promise<Response | undefined>;
  ignoresConditions: boolean;
  env: Env;
}

export function s3Env(endpoint: string): Env {
  return {
    AWS_ENDPOINT_URL_S3: endpoint,
    AWS_ACCESS_KEY_ID: "dummy",
    AWS_SECRET_ACCESS_KEY: "dummy",
    AWS_REGION: "us-east-1",
    AWS_EC2_METADATA_DISABLED: "true",
  };
}

export function s3Error(status: number, code: string): Response {
  return new Response(`<Error><Code>${code}</Code><Message>${code}</Message></Error>`, { status });
}

export function smallS3(name = "bucket"): SmallS3 {
  const objects: SmallS3["objects"] = new Map();
  const etagOf = (bytes: Uint8Array): string => `"${Bun.MD5.hash(bytes, "hex")}"`;

  function list(prefix: string, shallow: boolean): Response {
    const entries = [...objects].flatMap(([key, { at }]) => {
      if (!key.startsWith(prefix)) return [];
      const end = shallow ? key.indexOf("/", prefix.length) : -1;
      return end < 0
        ? `<Contents><Key>${key}</Key><LastModified>${at.toISOString()}</LastModified></Contents>`
        : `<CommonPrefixes><Prefix>${key.slice(0, end + 1)}</Prefix></CommonPrefixes>`;
    });
    return new Response(`<ListBucketResult>${[...new Set(entries)].join("")}</ListBucketResult>`);
  }

  async function answer(request: Request): Promise<Response> {
    const { method, headers } = request;
    const { pathname, searchParams } = new URL(request.url);
    const [, bucket, ...path] = decodeURIComponent(pathname).split("/");
    const key = path.join("/");
    const bytes = await request.bytes();
    s3.requests.push(`${method} ${key}`);
    const intercepted = await s3.intercept?.(method, key);
    if (intercepted) return intercepted;
    if (bucket !== name) return s3Error(404, "NoSuchBucket");
    if (!key) return list(searchParams.get("prefix") ?? "", searchParams.has("delimiter"));
    const old = objects.get(key)?.bytes;
    if (method === "GET")
      return old ? new Response(old, { headers: { etag: etagOf(old) } }) : s3Error(404, "NoSuchKey");
    const stale = headers.has("if-match") && headers.get("if-match") !== (old && etagOf(old));
    const taken = headers.has("if-none-match") && old;
    if ((stale || taken) && !s3.ignoresConditions) return s3Error(412, "PreconditionFailed");
    if (method === "DELETE") objects.delete(key);
    else objects.set(key, { bytes, at: new Date() });
    return new Response();
  }

  const server = Bun.serve({ hostname: "127.0.0.1", port: 0, fetch: answer });
  const s3: SmallS3 = {
    objects,
    requests: [],
    ignoresConditions: false,
    env: s3Env(server.url.origin),
    [Symbol.dispose]: () => void server.stop(true),
  };
  return s3;
}
