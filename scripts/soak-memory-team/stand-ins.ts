// Real servers that stand in for the clouds. Each listens on 127.0.0.1 only and takes dummy keys.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CreateBucketCommand, PutObjectCommand } from "@aws-sdk/client-s3";
import type { Env } from "../../src/base/environment";
import { s3Client } from "../../src/memory/sync/relay/bucket";
import { ask, CACHE, freePorts, fromCondaForge, HOST, provide, startProgram } from "../../tests/support/programs";
import { s3Env } from "../../tests/support/small-s3";

export const BUCKET = "my-bucket";
export const TABLE = "manifests";

export interface StandIn extends AsyncDisposable {
  /** What zibby and Dolt need to find it. */
  env: Env;
}

async function start(argv: (folder: string) => string[], env: Env, prepare: () => Promise<unknown>): Promise<StandIn> {
  return { ...(await startProgram(argv, prepare)), env };
}

export async function seaweedFs(): Promise<StandIn> {
  const weed = await fromCondaForge("weed", "seaweedfs=4.18");
  const listeners = ["s3", "master", "volume", "filer"].flatMap((part) => [`${part}.port`, `${part}.port.grpc`]);
  const ports = freePorts(listeners.length);
  const env = s3Env(`http://${HOST}:${ports[0]}`);
  const argv = (folder: string): string[] => {
    const credentials = [{ accessKey: env.AWS_ACCESS_KEY_ID, secretKey: env.AWS_SECRET_ACCESS_KEY }];
    const identities = [{ name: "soak", credentials, actions: ["Admin", "Read", "Write", "List"] }];
    writeFileSync(join(folder, "s3.json"), JSON.stringify({ identities }));
    return [
      ...[weed, "server", `-dir=${folder}`, `-ip=${HOST}`, `-ip.bind=${HOST}`, "-master.telemetry=false"],
      ...["-master.volumeSizeLimitMB=64", "-volume.max=32", `-filer.localSocket=${folder}/filer.sock`],
      ...["-s3", `-s3.config=${folder}/s3.json`, "-s3.port.iceberg=0", `-s3.localSocket=${folder}/s3.sock`],
      ...listeners.map((listener, index) => `-${listener}=${ports[index]}`),
    ];
  };
  let created = false;
  return start(argv, env, async () => {
    const [client, options] = [s3Client(env), { abortSignal: AbortSignal.timeout(60_000) }];
    if (!created) await client.send(new CreateBucketCommand({ Bucket: BUCKET }), options);
    created = true;
    // The first conditional write after start-up takes up to 40 s.
    const first = new PutObjectCommand({ Bucket: BUCKET, Key: crypto.randomUUID(), Body: "ready", IfNoneMatch: "*" });
    await client.send(first, options);
  });
}

export async function dynalite(): Promise<StandIn> {
  const home = join(CACHE, "dynalite-4.0.0");
  const install = ["npm", "install", "--prefix", home, "--ignore-scripts", "dynalite@4.0.0"];
  const program = await provide("dynalite", join(home, "node_modules/.bin/dynalite"), install);
  const port = String(freePorts(1)[0]);
  const url = `http://${HOST}:${port}`;
  const argv = (): string[] => [program, "--host", HOST, "--port", port, "--createTableMs", "0"];
  return start(argv, { AWS_ENDPOINT_URL_DYNAMODB: url }, () =>
    ask(url, {
      method: "POST",
      headers: {
        "content-type": "application/x-amz-json-1.0",
        "x-amz-target": "DynamoDB_20120810.CreateTable",
        "x-amz-date": "20260101T000000Z",
        authorization: "AWS4-HMAC-SHA256 Credential=dummy, SignedHeaders=host, Signature=dummy",
      },
      body: JSON.stringify({
        TableName: TABLE,
        KeySchema: [{ AttributeName: "db", KeyType: "HASH" }],
        AttributeDefinitions: [{ AttributeName: "db", AttributeType: "S" }],
        BillingMode: "PAY_PER_REQUEST",
      }),
    }),
  );
}

export async function fakeGcs(): Promise<StandIn> {
  const home = join(CACHE, "fake-gcs-server-1.56.1");
  const install = ["go", "install", "github.com/fsouza/fake-gcs-server@v1.56.1"];
  const program = await provide("fake-gcs-server", join(home, "fake-gcs-server"), install, { GOBIN: home });
  const port = String(freePorts(1)[0]);
  const address = `${HOST}:${port}`;
  const argv = (folder: string): string[] => {
    mkdirSync(join(folder, BUCKET), { recursive: true });
    return [
      ...[program, "-scheme", "http", "-host", HOST, "-port", port, "-backend", "memory", "-data", folder],
      ...["-public-host", address, "-external-url", `http://${address}`],
    ];
  };
  // The second keeps Google's client from looking for a metadata server off this machine.
  const env = { STORAGE_EMULATOR_HOST: address, GCE_METADATA_HOST: address };
  return start(argv, env, () => ask(`http://${address}/storage/v1/b/${BUCKET}`));
}
