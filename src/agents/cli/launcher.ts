import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Env } from "../../base/environment";

/** The file, relative to a batch file, to which that passes all its arguments. */
const STARTED = /"%(?:~dp0|dp0%)\\([^"]+)"\s+%\*/;

/**
 * The command that runs a program. On Windows, package managers install a batch file, to which Bun passes no argument
 * that holds one of `"%&|<>^`, so what the batch file would start is started instead.
 */
export function commandFor(program: string, env: Env): string[] {
  const started = /\.(cmd|bat)$/i.test(program) && STARTED.exec(readFileSync(program, "utf8"))?.[1];
  if (!started) return [program];
  const target = join(dirname(program), ...started.split("\\"));
  if (/\.exe$/i.test(target)) return [target];
  const node = [join(dirname(program), "node.exe")].find(existsSync) ?? Bun.which("node", { PATH: env.PATH ?? "" });
  return node && /\.[cm]?js$/.test(target) ? [node, target] : [program];
}
