// Usage: snapshot.ts. Adds what is new to surface.txt, and writes this version's sample unless it has one.
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { version } from "../package.json";
import { makeSample } from "./make-sample";
import { SAMPLES } from "./sample";
import { currentSurface, releasedSurface, SURFACE_FILE } from "./surface";

const rows = new Set([...(await releasedSurface()), ...(await currentSurface())]);
await Bun.write(SURFACE_FILE, `${[...rows].sort().join("\n")}\n`);

const archive = join(SAMPLES, `${version}.tar.gz`);
mkdirSync(SAMPLES, { recursive: true });
if (!existsSync(archive)) await makeSample(archive);
