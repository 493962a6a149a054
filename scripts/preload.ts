import { dirname } from "node:path";
import { serveModules } from "../src/api/modules";
import { VIRTUAL_MODULES } from "./virtual-modules";

serveModules();

// For zibby run from source. Each module is built only once it is imported.
Bun.plugin({
  name: "embedded",
  setup(build) {
    for (const [name, make] of Object.entries(VIRTUAL_MODULES))
      build.module(name, async () => ({ loader: "object", exports: { ...(await make(dirname(import.meta.dir))) } }));
  },
});
