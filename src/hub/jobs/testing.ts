// Workflows for tests and benchmarks.
import type { HubClient } from "../../base/hub/client";
import { triggerWorkflow } from "../routes/jobs";
import { deployWorkflow } from "../routes/workflows";
import type { DeploymentInfo } from "../store/deployments";
import type { Job, Values } from "../store/jobs";
import { endOf, logOf } from "./follow";

/** A graph of one node, `work`, with this body. It sees `state` and `fs`. */
export function graphOf(body: string): string {
  return `import fs from "node:fs";
import { runTests } from "@zibby/core";
import { WorkflowGraph, z } from "@zibby/agent-workflow";
export default new WorkflowGraph()
  .addNode("work", { outputSchema: z.any(), async execute(state) { ${body} } })
  .setEntryPoint("work");`;
}

/** Adds a line to the file `tally`, so that its runs can be counted. */
export const TALLY = `fs.appendFileSync(state.tally, process.env.ZIBBY_JOB_ID + "\\n");`;

/** Starts a process that leaves its group, and then blocks as a runaway loop would. Neither heeds SIGTERM. */
export const HANG = `
  const child = Bun.spawn(["/bin/sh", "-c", "trap '' TERM; while :; do /bin/sleep 1; done"], { detached: true });
  fs.writeSync(1, "hanging " + JSON.stringify({ pids: [process.ppid, process.pid, child.pid], cwd: process.cwd() }) + "\\n");
  Bun.sleepSync(150_000);`;

/** Waits until a job has reached HANG. The ids are the supervisor's, the worker's and its child's. */
export async function hanging(hub: HubClient, id: string): Promise<{ pids: number[]; cwd: string }> {
  let log = "";
  for await (const text of logOf(hub, id, true)) {
    log += text;
    const facts = /^hanging (.*)\n/m.exec(log)?.[1];
    if (facts) return JSON.parse(facts);
  }
  throw new Error(`The job ended: ${log}`);
}

export function deployNode(hub: HubClient, name: string, body: string, more: object = {}): Promise<DeploymentInfo> {
  const files = [{ path: `.zibby/workflows/${name}/graph.mjs`, base64: Buffer.from(graphOf(body)).toBase64() }];
  return hub.call(deployWorkflow, { body: { name, files, ...more } });
}

export async function queueJob(hub: HubClient, workflow: string, input: Values = {}): Promise<string> {
  return (await hub.call(triggerWorkflow, { params: { workflow }, body: { input } })).id;
}

export async function finishJob(hub: HubClient, workflow: string, input?: Values): Promise<Job & { log: string }> {
  const id = await queueJob(hub, workflow, input);
  const log = (await Array.fromAsync(logOf(hub, id, true))).join("");
  return { ...(await endOf(hub, id)), log };
}
