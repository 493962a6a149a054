// The other side: `playwright test` on node, with no video or trace.
import { cpSync, mkdtempSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { type Side, timed } from "../bench/timed";
import type { Setup } from "./setup";

export async function peerSide(setup: Setup, test: "checkout" | "table", tests: number): Promise<Side> {
  const { root, folder, browser, base, workers } = setup;
  const cwd = mkdtempSync(join(folder, "peer-"));
  const use = { baseURL: base, launchOptions: { executablePath: browser } };
  await Bun.write(join(cwd, "package.json"), "{}\n");
  await Bun.write(join(cwd, "playwright.config.ts"), `export default ${JSON.stringify({ workers, use })};\n`);
  symlinkSync(join(root, "node_modules"), join(cwd, "node_modules"));
  for (let index = 1; index <= tests; index++)
    cpSync(join(import.meta.dir, `peer-${test}.ts`), join(cwd, `tests/${test}-${index}.spec.ts`));

  // Not through npx, whose own start would count against the peer.
  const argv = ["node", join(root, "node_modules/@playwright/test/cli.js"), "test"];
  // Fills its cache of compiled tests, as zibby's first run makes the recordings.
  await timed({ argv: [...argv, "--list"], cwd }, tests);
  return async () => {
    const { ms, stdout } = await timed({ argv, cwd }, tests);
    if (!Bun.stripANSI(stdout).includes(` ${tests} passed`))
      throw new Error(`The peer did not pass ${tests} tests:\n${stdout}`);
    return { ms };
  };
}
