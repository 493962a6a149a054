// Usage: soak-memory-crash.ts [--zibby PATH] [--kills N] [--seed N]. Kills zibby and its dolt while they commit and
// sync; fails if a finished run is then missing or doubled. docs/reference/benchmarks.md has the method.
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { $ } from "bun";
import { z } from "zod";
import { ensureBrowser } from "../src/browser/install";
import { ensureDolt } from "../tests/support/dolt";
import { ROOT } from "../tests/support/executable";
import { crashAndRecover } from "./soak-memory-crash/crashes";

const count = z.coerce.number().int().positive();
const Flags = z.object({ zibby: z.string().optional(), kills: count.default(30), seed: count.default(1) });

const text = { type: "string" } as const;
const { zibby, kills, seed } = Flags.parse(parseArgs({ options: { zibby: text, kills: text, seed: text } }).values);
const tools = { env: process.env, log: console.log };
await Promise.all([ensureDolt(tools), ensureBrowser(tools)]);
if (!zibby) await $`${process.execPath} ${join(ROOT, "scripts/compile.ts")}`;
await crashAndRecover({ executable: resolve(zibby ?? join(ROOT, "dist/zibby")), kills, seed, log: console.log });
console.log(`Nothing was lost in ${kills} kills.`);
