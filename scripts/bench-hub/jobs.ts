// Each gives a line of figures, or throws where a job was lost or ran twice.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { HubClient } from "../../src/base/hub/client";
import { endOf, trigger } from "../../src/hub/jobs/follow";
import { deployNode, TALLY } from "../../src/hub/jobs/testing";
import { listJobs } from "../../src/hub/routes/jobs";
import type { Job } from "../../src/hub/store/jobs";
import { clientOf, spawnHub } from "../../src/hub/testing";

const JOBS = 50;

/** The same keys each time, so every call after the first must give the same jobs. */
async function triggerAll(hub: HubClient, tally: string): Promise<string[]> {
  const triggers = Array.from({ length: JOBS }, (_, at) => trigger(hub, "count", { tally }, `key ${at}`));
  return (await Promise.all(triggers)).map(({ id }) => id);
}

async function endsOf(hub: HubClient, ids: string[]): Promise<Job[]> {
  const jobs: Job[] = [];
  for (const id of ids) jobs.push(await endOf(hub, id));
  assert.equal((await hub.call(listJobs, { query: { limit: 2 * JOBS } })).jobs.length, JOBS);
  return jobs;
}

const runsIn = (tally: string): string[] => readFileSync(tally, "utf8").trim().split("\n").sort();

export async function manyJobs(folder: string): Promise<string> {
  await using running = await spawnHub(join(folder, "hub"));
  const [hub, tally] = [clientOf(running.url, running.token ?? ""), join(folder, "tally")];
  await deployNode(hub, "count", TALLY);
  const started = performance.now();
  const seconds = (): string => ((performance.now() - started) / 1000).toFixed(1);
  const [ids, repeated] = await Promise.all([triggerAll(hub, tally), triggerAll(hub, tally)]);
  const queued = seconds();
  assert.deepEqual(repeated, ids);
  for (const { status, reason } of await endsOf(hub, ids)) assert.equal(status, "passed", reason ?? status);
  assert.deepEqual(runsIn(tally), ids.toSorted());
  return `${JOBS} jobs, each triggered twice at once: queued in ${queued} s, ended in ${seconds()} s. Each ran once.`;
}

export async function killedAmongJobs(folder: string): Promise<string> {
  const [data, tally] = [join(folder, "hub"), join(folder, "tally")];
  await using first = await spawnHub(data);
  const { token = "" } = first;
  const before = clientOf(first.url, token);
  await deployNode(before, "count", TALLY);
  const ids = await triggerAll(before, tally);
  await endOf(before, ids[JOBS / 5] ?? "");
  first.child.kill("SIGKILL");
  await first.child.exited;

  await using second = await spawnHub(data);
  const after = clientOf(second.url, token);
  assert.deepEqual(await triggerAll(after, tally), ids);
  const { passed = [], interrupted = [] } = Object.groupBy(await endsOf(after, ids), ({ status }) => status);
  const runs = runsIn(tally);
  assert.equal(passed.length + interrupted.length, JOBS);
  assert.equal(new Set(runs).size, runs.length);
  for (const { id } of passed) assert(runs.includes(id), id);
  return `SIGKILL among ${JOBS} jobs: ${passed.length} passed, ${interrupted.length} marked interrupted, and none ran twice.`;
}
