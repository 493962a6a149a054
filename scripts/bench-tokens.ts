// Usage: bench-tokens.ts [--zibby PATH] [--json] [--transcripts]. The bytes that a model reads to run three specs through
// zibby and through @playwright/mcp; fails above one fifth. The method is in docs/reference/benchmarks.md.
import { rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { install, projectWith, serve } from "../specs/acceptance/score/harness";
import { EXIT } from "../src/base/errors";
import { findBrowser } from "../src/browser/locate";
import { ROOT } from "../tests/support/executable";
import { compiledZibby, runMain } from "./bench/main";
import { type Transcript, tally } from "./bench-tokens/conversation";
import { assertStated, FLOWS, type Flow, type Setup } from "./bench-tokens/flows";
import peerManifest from "./bench-tokens/peer/package.json";
import { inFewRequests, playPeer } from "./bench-tokens/play-peer";
import { playZibby } from "./bench-tokens/play-zibby";
import { type Played, printReport, reportOf, type Way } from "./bench-tokens/report";

async function playEveryWay(flow: Flow, setup: Setup): Promise<Record<Way, Transcript>> {
  assertStated(flow, await Bun.file(join(setup.project, setup.spec)).text());
  const peerLooking = await playPeer(flow, { looksFirst: true }, setup);
  return {
    "zibby, looking first": await playZibby(flow, { looksFirst: true, isBatched: true }, setup),
    "peer, looking first": peerLooking,
    "zibby, by name": await playZibby(flow, { looksFirst: false, isBatched: true }, setup),
    "peer, by name": await playPeer(flow, { looksFirst: false }, setup),
    "zibby, no batching": await playZibby(flow, { looksFirst: true, isBatched: false }, setup),
    "zibby, stating claims": await playZibby(flow, { looksFirst: true, isBatched: true, claimsAll: true }, setup),
    "peer, several calls a request": inFewRequests(peerLooking),
    "peer, one script": await playPeer(flow, "code", setup),
  };
}

function printTranscript(title: string, { prompt, turns }: Transcript): void {
  const exchanges = turns.flat().map(({ call, reply }) => `> ${call.name} ${JSON.stringify(call.arguments)}\n${reply}`);
  console.error([`===== ${title}`, prompt, ...exchanges].join("\n"));
}

async function main(): Promise<number> {
  const { values: options } = parseArgs({
    options: { zibby: { type: "string" }, json: { type: "boolean" }, transcripts: { type: "boolean" } },
  });
  const browser = findBrowser({ env: process.env, headless: true });
  if (!browser) throw new Error("Install Chrome, Chromium or Edge, or set ZIBBY_BROWSER to its path.");
  const zibby = options.zibby ? resolve(options.zibby) : await compiledZibby();
  const peer = await install(join(ROOT, "scripts/bench-tokens/peer"));
  const corpus = await install(join(ROOT, "specs/acceptance"));
  await using server = await serve(corpus);

  const played: Played[] = [];
  for (const flow of FLOWS) {
    console.error(`Playing ${flow.name}…`);
    const spec = `specs/${flow.name}.txt`;
    const project = await projectWith(corpus, spec, server.base);
    const ways = await playEveryWay(flow, { zibby, peer, browser, base: server.base, project, spec }).finally(() =>
      rmSync(project, { recursive: true, force: true }),
    );
    for (const [way, transcript] of Object.entries(ways)) {
      if (options.transcripts) printTranscript(`${flow.name}: ${way}`, transcript);
      played.push({ way: way as Way, flow: flow.name, ...tally(transcript) });
    }
  }
  const report = reportOf(played, `@playwright/mcp ${peerManifest.dependencies["@playwright/mcp"]}`);
  if (options.json) console.log(JSON.stringify(report, null, 2));
  else printReport(report);
  return report.isMet ? EXIT.passed : EXIT.failed;
}

await runMain(main);
