import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** The exports of "zibby:trace-viewer". */
export async function traceViewer(root: string): Promise<{ files: Record<string, string> }> {
  const folder = join(dirname(Bun.resolveSync("playwright-core/package.json", root)), "lib/vite/traceViewer");
  const names = (await Array.fromAsync(new Bun.Glob("**").scan(folder))).filter((name) => !name.startsWith("uiMode"));
  const entries = names.map((name) => [name.replaceAll("\\", "/"), readFileSync(join(folder, name), "base64")]);
  return { files: Object.fromEntries(entries) };
}
