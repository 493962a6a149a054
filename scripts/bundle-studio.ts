import { join } from "node:path";

/** The exports of "zibby:studio". It is a module of its own, so that only Studio pays for loading it. */
export async function bundleStudio(root: string): Promise<{ files: Record<string, string> }> {
  const folder = join(root, "src/studio/ui");
  const { outputs } = await Bun.build({
    entrypoints: [join(folder, "main.tsx"), join(folder, "styles/all.css")],
    target: "browser",
    // A report is opened from the file system, where browsers refuse modules.
    format: "iife",
    minify: true,
    naming: "studio.[ext]",
    jsx: { runtime: "automatic", importSource: "preact", development: false },
  });
  const built = outputs.map(async (output) => [output.path.replace("./", ""), await output.text()]);
  const page = await Bun.file(join(folder, "index.html")).text();
  return { files: { "index.html": page, ...Object.fromEntries(await Promise.all(built)) } };
}
