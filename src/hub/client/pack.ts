import { createReadStream, createWriteStream } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { join, relative, sep } from "node:path";
import { pipeline } from "node:stream/promises";
import { pack } from "tar-stream";
import { InnerPath } from "../../base/hub/names";
import { PlaywrightScript } from "../../model/results";
import { FILES, LOCAL_FILES } from "../../sessions/format";
import { SessionReader } from "../../sessions/reader";

/**
 * Writes a session's folder as a tar. Links and hidden files are left out, since they may lead to anything. The script
 * is the one that reads the spec's passwords from the environment.
 */
export async function packSession(folder: string, tarPath: string): Promise<void> {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  const names = entries
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => relative(folder, join(parentPath, name)).split(sep).join("/"))
    .filter((name) => InnerPath.safeParse(name).success && !LOCAL_FILES.includes(name));
  const script = new SessionReader(folder).json(FILES.result("generate_script"), PlaywrightScript)?.script;
  const tar = pack();
  const fill = async (): Promise<void> => {
    for (const name of names) {
      const path = join(folder, name);
      await pipeline(createReadStream(path), tar.entry({ name, size: (await stat(path)).size }));
    }
    if (script) tar.entry({ name: FILES.script }, script);
    tar.finalize();
  };
  await Promise.all([
    pipeline(tar, createWriteStream(tarPath)),
    fill().catch((error) => {
      tar.destroy(error);
      throw error;
    }),
  ]);
}
