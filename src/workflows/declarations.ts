// Lets editors complete `@zibby/*` and zod in a project that has installed neither.
import { join } from "node:path";
import { writeGenerated } from "../base/generated-folder";

const TSCONFIG = {
  compilerOptions: {
    target: "esnext",
    module: "preserve",
    moduleResolution: "bundler",
    allowJs: true,
    allowImportingTsExtensions: true,
    noEmit: true,
    skipLibCheck: true,
    strictNullChecks: true,
    noImplicitAny: false,
    // At run time a path to a declaration counts for nothing, so these do not hide an installed zod.
    paths: { "@zibby/*": ["./zibby/api/*.d.ts"], zod: ["./zod/index.d.ts"], "zod/*": ["./zod/*/index.d.ts"] },
  },
};

/** Writes .zibby/types anew, with a tsconfig.json for others to extend, and gives that folder. */
export async function writeDeclarations(root: string): Promise<string> {
  const { files } = await import("zibby:declarations");
  const folder = join(root, ".zibby/types");
  const all = { ...files, "tsconfig.json": `${JSON.stringify(TSCONFIG, null, 2)}\n`, ".gitignore": "*\n" };
  writeGenerated(folder, {
    files: new Map(Object.entries(all)),
    hint: "Move your changes to .zibby/workflows/tsconfig.json or a file of your own, and delete that file.",
    ownUnlisted: /^(zibby|zod)\//,
  });
  return folder;
}
