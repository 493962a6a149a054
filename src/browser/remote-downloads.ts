import { rmSync } from "node:fs";
import { join } from "node:path";
import type { BrowserContext, Download } from "playwright-core";
import { messageOf, ZibbyError } from "../base/errors";
import { temporaryFolder } from "../base/temporary-folder";

/** Makes `download.path()`, which checks and generated scripts read, work for a browser on another machine. */
export function fetchDownloadsOnDemand(context: BrowserContext): void {
  const folders: string[] = [];
  context.once("close", () => {
    for (const folder of folders) rmSync(folder, { recursive: true, force: true });
  });
  context.on("download", (download) => {
    download.path = async () => {
      const folder = temporaryFolder("download");
      folders.push(folder);
      return copy(download, join(folder, "download"));
    };
  });
}

async function copy(download: Download, path: string): Promise<string> {
  try {
    await download.saveAs(path);
    return path;
  } catch (error) {
    if (!messageOf(error).includes("ENOENT")) throw error;
    throw new ZibbyError(
      `${download.suggestedFilename()} was downloaded on the browser's machine, and CDP cannot fetch it from there.`,
      "Check only the file's name, or connect to a Playwright server.",
    );
  }
}
