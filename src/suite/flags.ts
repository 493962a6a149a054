// The flags of `zibby test`, and the options that they make.

import type { ParsedArgs } from "citty";
import { z } from "zod";
import { AGENT_NAMES } from "../agents/choice";
import { allOf, anyWords, defineFlags, refuseTogether, refuseWithout } from "../base/cli/flags";
import type { Env } from "../base/environment";
import { ZibbyError } from "../base/errors";
import { Capture } from "../base/project/config";
import { runIdFrom } from "../model/run-id";
import { parseShard } from "./reports/shard";
import type { RunOptions } from "./run";

export const FLAGS = defineFlags({
  specs: anyWords("Specs, test files, folders, globs or an inline spec (default: test-specs and tests)"),
  headless: {
    type: "boolean",
    description: "Show no browser window",
    negativeDescription: "Show the browser window",
  },
  browser: {
    type: "string",
    multiple: true,
    valueHint: "name",
    description: "chromium, firefox or one of the config's browsers; may be repeated",
  },
  "base-url": { type: "string", valueHint: "url", description: "Where the app is, in place of the config's baseUrl" },
  var: { type: "string", multiple: true, valueHint: "NAME=value", description: "Set {{NAME}}; may be repeated" },
  secret: {
    type: "string",
    multiple: true,
    valueHint: "NAME",
    description: "Keep a variable out of all output; may be repeated",
  },
  agent: { type: "enum", options: [...AGENT_NAMES], description: "Who takes the lines that the rules cannot read" },
  model: { type: "string", valueHint: "name|auto", description: "The agent's model; auto is its own default" },
  rules: {
    type: "boolean",
    description: "Let the built-in rules run the lines that they can",
    negativeDescription: "Give every line to the agent",
    default: true,
  },
  workflow: { type: "string", valueHint: "name", description: "Run each test through this workflow of your own" },
  video: { type: "enum", options: Capture.options, description: "When to keep a video" },
  trace: { type: "enum", options: Capture.options, description: "When to keep a Playwright trace" },
  fresh: { type: "boolean", description: "Ignore the recordings, and record anew" },
  frozen: { type: "boolean", description: "For CI: start no agent and write no recording" },
  update: {
    type: "boolean",
    description: "Ask whether a value that an agent recorded may change to what the page now shows",
  },
  memory: { type: "boolean", alias: "m", description: "Start a test memory; one that exists is always used" },
  offline: { type: "boolean", description: "Neither pull nor push memory" },
  sync: {
    type: "boolean",
    description: "Upload the results to the hub (default when signed in, except under --watch)",
    negativeDescription: "Upload nothing. Memory still syncs; see --offline",
  },
  sources: { type: "string", valueHint: "id,id", description: "Run these cases, which the hub stores" },
  execution: { type: "string", valueHint: "id", description: "Run this execution's cases, and attach the results" },
  verify: { type: "boolean", description: "Also run the generated script, which repeats the test's side effects" },
  strict: { type: "boolean", description: "Fail on warnings, heals, and flaky or inactive tests" },
  grep: { type: "string", valueHint: "regex", description: "Run the tests whose title, path or @tag matches" },
  tag: {
    type: "string",
    multiple: true,
    valueHint: "name",
    description: "Run the tests with this tag; may be repeated",
  },
  "skip-tag": {
    type: "string",
    multiple: true,
    valueHint: "name",
    description: "Leave out the tests with this tag; may be repeated",
  },
  "last-failed": { type: "boolean", description: "Run the tests that did not pass when they last ran" },
  workers: { type: "string", valueHint: "n", description: "How many tests run at once" },
  retries: { type: "string", valueHint: "n", description: "Try a test again up to n times; a pass is then flaky" },
  repeat: { type: "string", valueHint: "n", description: "Run every test n times" },
  bail: { type: "boolean", description: "Start no more tests once one has not passed" },
  watch: { type: "boolean", description: "Keep the browser open, and run a test again when its spec changes" },
  pause: { type: "boolean", description: "At the first line that does not pass, open the editor on that page" },
  shard: { type: "string", valueHint: "i/n", description: "Run the i-th of n parts of the tests" },
  durations: {
    type: "string",
    valueHint: "path",
    description: "The file by which shards are balanced (default: .zibby/durations.json)",
  },
  "save-durations": { type: "boolean", description: "Write how long each test took into that file" },
  "run-id": { type: "string", valueHint: "id", description: "The id that the shards of one run share" },
  parts: {
    type: "string",
    valueHint: "n",
    description: "How many calls of zibby test the run has in all, so that it cannot pass without one",
  },
  connect: {
    type: "string",
    multiple: true,
    valueHint: "url",
    description: "Use the browser of a Playwright server or a CDP endpoint; may be repeated",
  },
  junit: { type: "string", valueHint: "path", description: "Write a JUnit XML report" },
  report: { type: "string", valueHint: "path", description: "Write the JSON report to a file" },
  github: {
    type: "boolean",
    description: "Write annotations and a step summary (default on GitHub Actions)",
    negativeDescription: "Write neither",
  },
  session: { type: "string", valueHint: "id|last", description: "The session in which --node runs again" },
  node: {
    type: "enum",
    options: ["preflight", "execute_live", "generate_script"],
    description: "Run only this node",
  },
  onward: { type: "boolean", description: "Also run the nodes after --node" },
  copy: { type: "boolean", description: "Run --node in a new session, linked to the old one" },
  "prompt-file": { type: "string", valueHint: "path", description: "Give --node's agent this prompt; implies --copy" },
  json: { type: "boolean", description: "Print one JSON document; progress goes to stderr" },
});

const LISTS = ["var", "secret", "tag", "skip-tag", "browser", "connect"] as const;
type Lists = Record<(typeof LISTS)[number], string[]>;
export type Flags = Pick<ParsedArgs<typeof FLAGS>, Exclude<keyof typeof FLAGS, keyof Lists>> & Lists;

export function flagsOf(args: ParsedArgs<typeof FLAGS>, rawArgs: string[]): Flags {
  return { ...args, ...(Object.fromEntries(LISTS.map((name) => [name, allOf(name, rawArgs)])) as Lists) };
}

const MOST = 10_000;

function parseVariables(pairs: string[]): Record<string, string> {
  return Object.fromEntries(
    pairs.map((pair) => {
      const [, name, value] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
      // The argument is not repeated, since it may be a password that lacks its name.
      if (name === undefined) throw new ZibbyError("--var needs a name and a value.", "Write --var NAME=value.");
      return [name, value ?? ""];
    }),
  );
}

export function parseBaseUrl(url?: string): string | undefined {
  if (url === undefined) return;
  if (z.url({ protocol: /^https?$/ }).safeParse(url).success) return new URL(url).href;
  throw new ZibbyError(`--base-url "${url}" is not an address.`, "Write it in full, such as http://localhost:3000.");
}

function parseCount(flag: string, text: string | undefined, least: number): number | undefined {
  if (text === undefined) return;
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= MOST) return Number(text);
  throw new ZibbyError(`--${flag} takes a whole number from ${least} to ${MOST}, not "${text}".`, `Write --${flag} 2.`);
}

function runIdOf({ "run-id": id, shard, parts }: Flags, env: Env): string | undefined {
  if (id !== undefined && !/^[\w-]+$/.test(id))
    throw new ZibbyError(`--run-id "${id}" is not an id.`, "Use letters, digits, - and _.");
  return id ?? (shard || parts ? runIdFrom(env) : undefined);
}

function refuseClashes(flags: Flags): void {
  const { frozen, rules, agent = "none" } = flags;
  const frozenMeans = "--frozen starts no agent and changes no recording. Leave one of them out.";
  refuseTogether(flags, "frozen", ["fresh", "update", "prompt-file"], frozenMeans);
  if (frozen && (!rules || agent !== "none"))
    throw new ZibbyError(`--frozen and ${rules ? `--agent ${agent}` : "--no-rules"} do not go together.`, frozenMeans);
  refuseTogether(flags, "watch", ["update", "shard", "parts"], "Run once without --watch.");
  const pauseMeans = "--pause runs one spec at a time, once, and waits for you. Leave one of them out.";
  refuseTogether(flags, "pause", ["watch", "workers", "retries", "update", "workflow", "node"], pauseMeans);
  refuseTogether(flags, "shard", ["last-failed"], "Each machine knows only its own failures. Leave out --shard.");
  refuseTogether(
    flags,
    "shard",
    ["save-durations"],
    "Every shard must read the same file. Save them afterwards: zibby merge-reports --save-durations",
  );
  for (const flag of ["sources", "execution"] as const)
    refuseTogether(
      flags,
      flag,
      ["watch", "last-failed", "node"],
      "To work on stored cases, fetch them first: zibby cases pull",
    );
  const example = "For example: zibby test --session last --node execute_live --copy";
  refuseWithout(flags, "node", ["onward", "copy", "prompt-file"], example);
  refuseTogether(flags, "node", ["workflow"], "A node of the built-in recipe runs again, not one of a workflow.");
  const ofSuites = ["grep", "tag", "skip-tag", "last-failed", "workers", "retries", "repeat"] as const;
  refuseTogether(flags, "node", [...ofSuites, "watch", "shard", "parts"], "--node runs one node of one session, once.");
  if (!flags.session !== !flags.node || (flags.node && flags.specs !== undefined))
    throw new ZibbyError(
      "--session and --node go together, and with no spec.",
      "For example: zibby test --session last --node generate_script",
    );
}

export function optionsOf(flags: Flags, env: Env): RunOptions {
  refuseClashes(flags);
  const { agent, model, rules, headless, video, trace, strict, fresh, frozen, verify, bail, shard } = flags;
  return {
    ...{ model, rules, headless, video, trace, strict, verify, bail },
    browsers: flags.browser,
    connect: [...new Set(flags.connect)],
    agent: frozen ? "none" : agent,
    recordings: frozen ? "frozen" : fresh ? "fresh" : "use",
    baseUrl: parseBaseUrl(flags["base-url"]),
    variables: parseVariables(flags.var),
    secrets: flags.secret,
    workers: flags.pause ? 1 : parseCount("workers", flags.workers, 1),
    retries: flags.pause ? 0 : parseCount("retries", flags.retries, 0),
    repeat: parseCount("repeat", flags.repeat, 1),
    shard: shard === undefined ? undefined : parseShard(shard),
    partsDue: parseCount("parts", flags.parts, 1),
    runId: runIdOf(flags, env),
    memory: { isAsked: flags.memory, offline: flags.offline },
  };
}
