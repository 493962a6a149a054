// Fails on an import that points the wrong way between the folders of src/. Part of `npm run lint`.
import { posix, resolve } from "node:path";

/** Each folder imports only those before it, types included. */
export const LAYERS = [
  ...["base", "model", "graph", "language", "sessions", "browser", "agents"],
  ...["runner", "memory", "suite", "workflows", "api", "studio", "hub"],
];

const IMPORT = /\b(?:from|import)\s*\(?\s*"(\.[^"]*)"/g;
/** A test may use any part to set itself up. */
const OF_TESTS = /\.test(-d)?\.ts$|(?<!^src\/api)\/testing\.ts$/;

function faultsIn(file: string, source: string): string[] {
  const folder = file.split("/")[1] as string;
  const layer = LAYERS.indexOf(folder);
  if (layer < 0) return [`${file}: src/${folder} is not one of the folders in scripts/check-layers.ts.`];
  return [...source.matchAll(IMPORT)].flatMap(({ 1: path = "", index }) => {
    const target = posix.join(posix.dirname(file), path);
    const [top, other = ""] = target.split("/");
    const isAllowed =
      top === "src" ? LAYERS.slice(0, layer + 1).includes(other) : !/^(cmd|scripts|tests)$/.test(top ?? "");
    const line = source.slice(0, index).split("\n").length;
    return isAllowed ? [] : [`${file}:${line}: src/${folder} may not import ${target}.`];
  });
}

export async function wrongImports(root: string): Promise<string[]> {
  const paths = [...new Bun.Glob("src/*/**/*.{ts,tsx}").scanSync(root)].map((path) => path.replaceAll("\\", "/"));
  const files = paths.filter((path) => !OF_TESTS.test(path)).sort();
  const faults = await Promise.all(
    files.map(async (file) => faultsIn(file, await Bun.file(resolve(root, file)).text())),
  );
  return faults.flat();
}

if (import.meta.main) {
  const faults = await wrongImports(resolve(import.meta.dir, ".."));
  if (faults.length > 0)
    console.error([...faults, `A folder imports only those before it: ${LAYERS.join(", ")}.`].join("\n"));
  process.exit(faults.length > 0 ? 1 : 0);
}
