// The type declarations of what users import, made from the source so that they cannot drift from it.
import { mkdtemp, rm, symlink } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join, posix } from "node:path";
import { MODULES } from "../src/api/modules";

type Texts = Record<string, string>;

const RELATIVE_IMPORT = /(?:from |import\()"(\.[^"]*?)(?:\.js)?"/g;

/** The exports of "zibby:declarations", for the project at `root`. */
export async function declarations(root: string): Promise<{ files: Texts }> {
  const entries = Object.keys(MODULES).flatMap((name) =>
    name.startsWith("@zibby/") ? name.replace("@zibby", "api") : [],
  );
  const folder = await mkdtemp(join(tmpdir(), "zibby-declarations-"));
  try {
    const zod = dirname(Bun.resolveSync("zod/package.json", root));
    // tsc takes source under node_modules, as in a global install, for a library's, so it is shown the source elsewhere.
    await symlink(join(root, "src"), join(folder, "src"), "junction");
    await symlink(dirname(zod), join(folder, "node_modules"), "junction");
    await emit(root, folder, entries);
    const license = { "zod/LICENSE": await Bun.file(join(zod, "LICENSE")).text() };
    return {
      files: {
        ...(await reachable(join(folder, "out"), entries, "zibby")),
        ...(await reachable(zod, ["index", "v3/index", "v4/index"], "zod")),
        ...license,
      },
    };
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

async function emit(root: string, cwd: string, entries: string[]): Promise<void> {
  const tsc = join(dirname(Bun.resolveSync("typescript/package.json", root)), "bin/tsc");
  const flags =
    "--ignoreConfig --declaration --emitDeclarationOnly --noCheck --singleThreaded --strict --target esnext --module preserve --preserveSymlinks";
  const files = ["embedded.d", ...entries].map((name) => `src/${name}.ts`);
  const child = Bun.spawn(
    [process.execPath, tsc, ...flags.split(" "), "--rootDir", "src", "--outDir", "out", ...files],
    { cwd, timeout: 180_000 },
  );
  const printed = await new Response(child.stdout).text();
  if ((await child.exited) !== 0) throw new Error(`tsc could not write the declarations:\n${printed}`);
}

/** The entries and all that they import, by their paths under `prefix`. */
async function reachable(folder: string, entries: string[], prefix: string): Promise<Texts> {
  const texts: Texts = {};
  const names = new Set(entries);
  for (const name of names) {
    const text = await Bun.file(join(folder, `${name}.d.ts`)).text();
    texts[`${prefix}/${name}.d.ts`] = text;
    for (const [, path = ""] of text.matchAll(RELATIVE_IMPORT)) names.add(posix.join(posix.dirname(name), path));
  }
  return texts;
}
