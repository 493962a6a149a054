import { statSync } from "node:fs";

export function bytesIn(folder: string): number {
  const files = new Bun.Glob("**").scanSync({ cwd: folder, dot: true, absolute: true });
  return [...files].reduce((sum, file) => sum + (statSync(file, { throwIfNoEntry: false })?.size ?? 0), 0);
}
