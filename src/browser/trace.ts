import { join } from "node:path";
import type { BrowserContext } from "playwright-core";
import { raceDeadline } from "../base/race-deadline";
import { scratchFolder } from "../base/temporary-folder";
import type { Secrets } from "../sessions/secrets";
import { redactTrace } from "./redact-trace";

const DEADLINE_MS = 60_000;

/** Screenshots are left out: the video shows the same, and a secret cannot be removed from a picture. */
export async function startTrace(context: BrowserContext, title: string): Promise<void> {
  await context.tracing.start({ title, snapshots: { dom: true }, screenshots: false });
}

/** Ends the trace and writes it to `path`. The unredacted zip exists only in a private temporary folder. */
export async function saveTrace(context: BrowserContext, path: string, secrets: Secrets): Promise<void> {
  using folder = scratchFolder("trace");
  const raw = join(folder.path, "trace.zip");
  await raceDeadline(context.tracing.stop({ path: raw }), DEADLINE_MS);
  await Bun.write(path, redactTrace(await Bun.file(raw).bytes(), secrets));
}
