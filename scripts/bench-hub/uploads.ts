// Each gives a line of figures, or throws where something was lost or doubled.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { HubClient } from "../../src/base/hub/client";
import { now } from "../../src/base/hub/names";
import { loadProject } from "../../src/base/project/project";
import { queue } from "../../src/hub/client/outbox";
import { uploadSession } from "../../src/hub/routes/results";
import { clientOf, type HubProcess, sessionInfo, sessionTar, spawnHub } from "../../src/hub/testing";
import { FILES } from "../../src/sessions/format";
import { Session } from "../../src/sessions/session";
import { spawnZibby } from "../../tests/support/executable";

const MB = 1e6;
const AT_ONCE = 50;
const LARGE_MB = 200;

type Upload = { id: string; video: Buffer; bytes: Blob };

const sessionsIn = (data: string): string => join(data, "projects/default/sessions");
const hashOf = (path: string): string => Bun.SHA256.hash(readFileSync(path), "hex");

function makeUploads(): Promise<Upload[]> {
  return Promise.all(
    Array.from({ length: AT_ONCE }, async (_, at) => {
      const [id, video] = [`1768974629717_${at}`, randomBytes(2 * MB)];
      return { id, video, bytes: await sessionTar(id, { [FILES.video]: video }) };
    }),
  );
}

async function send({ url }: HubProcess, token: string, { id, bytes }: Upload): Promise<boolean> {
  return (await clientOf(url, token).call(uploadSession, { params: { id }, bytes })).isNew;
}

function assertWhole(data: string, uploads: Upload[]): void {
  for (const { id, video } of uploads) assert(video.equals(readFileSync(join(sessionsIn(data), id, FILES.video))), id);
}

export async function manyUploads(data: string): Promise<string> {
  await using hub = await spawnHub(data);
  const uploads = await makeUploads();
  const all = (): Promise<boolean[]> => Promise.all(uploads.map((upload) => send(hub, hub.token ?? "", upload)));
  const started = performance.now();
  assert((await all()).every(Boolean));
  const seconds = (performance.now() - started) / 1000;
  assert(!(await all()).some(Boolean));
  assert.equal(readdirSync(sessionsIn(data)).length, AT_ONCE);
  assertWhole(data, uploads);
  return `${AT_ONCE} uploads of 2 MB at once: ${seconds.toFixed(1)} s. All whole, and none doubled by sending them again.`;
}

export async function killedAmongUploads(data: string): Promise<string> {
  await using first = await spawnHub(data);
  const { token = "" } = first;
  const uploads = await makeUploads();
  const acknowledged: Upload[] = [];
  const waiting = uploads.values();
  const sender = async (): Promise<void> => {
    for (const upload of waiting) {
      await send(first, token, upload);
      if (acknowledged.push(upload) === AT_ONCE / 2) first.child.kill("SIGKILL");
    }
  };
  await Promise.allSettled(Array.from({ length: 8 }, sender));
  await first[Symbol.asyncDispose]();
  await using second = await spawnHub(data);
  assertWhole(data, acknowledged);
  assert.deepEqual(readdirSync(join(data, "incoming")), []);
  await Promise.all(uploads.map((upload) => send(second, token, upload)));
  assert.equal(readdirSync(sessionsIn(data)).length, AT_ONCE);
  assertWhole(data, uploads);
  return `SIGKILL among ${AT_ONCE} uploads: all ${acknowledged.length} acknowledged were whole, and the rest went afterwards.`;
}

/** Sends one session with `zibby hub upload` to a hub of its own, and gives the peak memory of both. */
async function peaksFor(folder: string, megabytes: number): Promise<{ hub: number; client: number; seconds: number }> {
  const [data, cwd] = [join(folder, "hub"), join(folder, "project")];
  mkdirSync(join(cwd, ".zibby"), { recursive: true });
  await using hub = await spawnHub(data);
  const project = await loadProject(cwd, {});
  const session = Session.create(project);
  session.write(FILES.info, sessionInfo(session.id));
  const video = session.file(FILES.video);
  mkdirSync(dirname(video));
  for (let at = 0; at < megabytes; at++) appendFileSync(video, randomBytes(MB));
  const part = { status: "passed" as const, caseSizes: {}, endedAt: now(), sessions: [session.id], tests: [] };
  await queue(project, new HubClient({ url: hub.url, project: "default" }), "run-1", part);
  const started = performance.now();
  const client = spawnZibby(["hub", "upload"], { cwd, env: { ZIBBY_API_URL: hub.url, ZIBBY_USER_TOKEN: hub.token } });
  // A child's own peak starts from its parent's, so it is read while the child lives.
  let peak = 0;
  for (; client.exitCode === null; await Bun.sleep(5)) peak = Math.max(peak, peakOf(client.pid));
  assert.equal(client.exitCode, 0);
  const seconds = (performance.now() - started) / 1000;
  assert.equal(hashOf(join(sessionsIn(data), session.id, FILES.video)), hashOf(video));
  return { hub: peakOf(hub.child.pid), client: peak, seconds };
}

/** In MB, and 0 for a process that has ended. */
function peakOf(pid: number): number {
  try {
    return Math.round(
      (Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1] ?? 0) * 1024) / MB,
    );
  } catch {
    return 0;
  }
}

export async function largeUpload(folder: string): Promise<string> {
  assert(existsSync("/proc/self/status"), "Peak memory is read from Linux's /proc.");
  const small = await peaksFor(join(folder, "small"), 1);
  const large = await peaksFor(join(folder, "large"), LARGE_MB);
  const peaks = (who: "hub" | "client"): string => `${who} ${large[who]} MB (${small[who]} MB for 1 MB)`;
  const line = `One upload of ${LARGE_MB} MB: ${large.seconds.toFixed(1)} s. Peak memory: ${peaks("hub")}, ${peaks("client")}.`;
  assert(Math.max(large.hub - small.hub, large.client - small.client) < LARGE_MB / 2, line);
  return line;
}
