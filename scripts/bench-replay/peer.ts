// The sides that are not zibby: `playwright test` on node, and the bare calls.
import { cpSync, existsSync, mkdirSync, mkdtempSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { ZibbyError } from "../../src/base/errors";
import { downloadFolder } from "../../src/browser/locate";
import { type Side, type Stage, timed, type Workload } from "./stage";

/** A value for PLAYWRIGHT_BROWSERS_PATH, the only place where Playwright looks for ffmpeg: its own, else the system's. */
export async function folderWithFfmpeg({ root, folder }: Stage): Promise<string> {
  const manifest = Bun.file(join(root, "node_modules/playwright-core/browsers.json"));
  const downloads: { name: string; revision: string }[] = (await manifest.json()).browsers;
  const revision = downloads.find(({ name }) => name === "ffmpeg")?.revision;
  const program = join(`ffmpeg-${revision}`, process.platform === "darwin" ? "ffmpeg-mac" : "ffmpeg-linux");
  if (existsSync(join(downloadFolder(process.env), program))) return downloadFolder(process.env);
  const system = Bun.which("ffmpeg");
  if (!system) {
    throw new ZibbyError(
      "Playwright needs ffmpeg for the video of the evidence row, and none was found.",
      "Run `npx playwright install ffmpeg`, or put one with libvpx on PATH (`apt install ffmpeg`, `brew install ffmpeg`). Or pick other rows with --only.",
    );
  }
  const browsers = mkdtempSync(join(folder, "browsers-"));
  mkdirSync(dirname(join(browsers, program)));
  symlinkSync(system, join(browsers, program));
  return browsers;
}

export async function peerSide(stage: Stage, { tests, capture }: Workload): Promise<Side> {
  const { root, folder, browser, base, workers } = stage;
  const cwd = mkdtempSync(join(folder, "peer-"));
  const use = { baseURL: base, video: capture, trace: capture, launchOptions: { executablePath: browser } };
  await Bun.write(join(cwd, "package.json"), "{}\n");
  await Bun.write(join(cwd, "playwright.config.ts"), `export default ${JSON.stringify({ workers, use })};\n`);
  symlinkSync(join(root, "node_modules"), join(cwd, "node_modules"));
  for (let index = 1; index <= tests; index++)
    cpSync(join(import.meta.dir, "peer-checkout.ts"), join(cwd, `tests/checkout-${index}.spec.ts`));

  // Not through npx, whose own start would count against the peer.
  const argv = ["node", join(root, "node_modules/@playwright/test/cli.js"), "test"];
  const env = capture === "on" ? { PLAYWRIGHT_BROWSERS_PATH: await folderWithFfmpeg(stage) } : {};
  const run: Side = async () => {
    const { ms, stdout } = await timed({ argv, cwd, env }, tests);
    if (!Bun.stripANSI(stdout).includes(` ${tests} passed`))
      throw new Error(`The peer did not pass ${tests} tests:\n${stdout}`);
    const evidence = [...new Bun.Glob("test-results/*/{video.webm,trace.zip}").scanSync(cwd)];
    if (evidence.length !== (capture === "on" ? 2 * tests : 0))
      throw new Error(`The peer left ${evidence.length} videos and traces with both ${capture}.`);
    return { ms };
  };
  // Fills its cache of compiled tests, as zibby's first run makes the recordings.
  await run();
  return run;
}

export async function bareSide({ root, browser, base, workers }: Stage, tests: number): Promise<Side> {
  const script = join(import.meta.dir, "bare-checkout.ts");
  const argv = [process.execPath, script, browser, base, String(tests), String(workers)];
  const run: Side = async () => ({ ms: (await timed({ argv, cwd: root }, tests)).ms });
  await run();
  return run;
}
