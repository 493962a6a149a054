// Static files: third-party packages straight from node_modules, and the glue pages.
import { join, sep } from "node:path";
import type { Handler } from "./http";

const ROOT = join(import.meta.dir, "..");

const MOUNTS: [prefix: string, folder: string][] = [
  ["/todo/", "node_modules/todomvc/examples/backbone"],
  ["/vendor/", "node_modules"],
];

export const files: Handler = async (_request, { pathname }) => {
  const [prefix, folder] = MOUNTS.find(([start]) => pathname.startsWith(start)) ?? ["/", "pages"];
  const base = join(ROOT, folder);
  const path = join(base, pathname.slice(prefix.length) || "index");
  if (!path.startsWith(base + sep)) return;
  for (const candidate of [path, `${path}.html`]) {
    const file = Bun.file(candidate);
    if (await file.exists()) return new Response(file);
  }
};
