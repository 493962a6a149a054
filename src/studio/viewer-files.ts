import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** Playwright's trace viewer in Base64, by path. It is called as a macro, which puts the result into the executable. */
export function viewerFiles(): Record<string, string> {
  const folder = join(
    dirname(Bun.resolveSync("playwright-core/package.json", import.meta.dir)),
    "lib/vite/traceViewer",
  );
  const names = [...new Bun.Glob("**").scanSync(folder)].filter((name) => !name.startsWith("uiMode"));
  return Object.fromEntries(
    names.map((name) => [name.replaceAll("\\", "/"), readFileSync(join(folder, name), "base64")]),
  );
}
