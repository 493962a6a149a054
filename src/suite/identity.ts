// What tells a shard's re-run from a shard of another suite in the same CI run.

import { digestOf } from "../base/digest";
import type { Project } from "../base/project/project";
import { jobFrom } from "../model/run-id";
import { outputSecrets } from "../runner/set-up";
import type { RunOptions } from "./run";

/** Stands for what all shards of a suite share. `tests` are those of all of them. */
export function suiteOf(tests: { id: string }[], { config }: Project, browsers: string[], workflow?: string): string {
  const { device, viewport, locale, timezone } = config;
  return digestOf([tests.map(({ id }) => id).sort(), device, viewport, locale, timezone, browsers, workflow]);
}

/**
 * Stands for what may differ between shards, but not between a shard and its re-run.
 * Secrets are left out, and it is too short to confirm a guess at any other value.
 */
export function setupOf(project: Project, options: RunOptions): string {
  const { baseUrl = project.config.baseUrl, variables, strict, verify, repeat, recordings } = options;
  const secrets = outputSecrets({ project, settings: options }, variables);
  const given = Object.entries(variables).map(([name, value]) => [name, secrets.redact(value)]);
  return digestOf([jobFrom(project.env), process.platform, baseUrl, given, strict, verify, repeat, recordings], 4);
}
