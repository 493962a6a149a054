// Usage: soak-memory-crash.ts [--zibby PATH] [--kills N] [--seed N]. Kills zibby and its dolt while they commit and
// sync; fails if a finished run is then missing or doubled. docs/reference/benchmarks.md has the method.
import { z } from "zod";
import { ensureBrowser } from "../src/browser/install";
import { ensureDolt } from "../tests/support/dolt";
import { compiledZibby } from "./bench/main";
import { Count, Executable, readOptions } from "./bench/options";
import { crashAndRecover } from "./soak-memory-crash/crashes";

const Flags = z.object({ zibby: Executable, kills: Count.default(30), seed: Count.default(1) });
const { zibby, kills, seed } = readOptions(Flags);
const tools = { env: process.env, log: console.log };
await Promise.all([ensureDolt(tools), ensureBrowser(tools)]);
await crashAndRecover({ executable: zibby ?? (await compiledZibby()), kills, seed, log: console.log });
console.log(`Nothing was lost in ${kills} kills.`);
