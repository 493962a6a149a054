import { serveModules } from "../src/api/modules";

serveModules();

// Serves "zibby:embedded" and "zibby:studio" when zibby runs from source. Each is built only once it is imported.
Bun.plugin({
  name: "embedded",
  setup(build) {
    build.module("zibby:embedded", async () => {
      const { embed } = await import("./embed");
      return { loader: "object", exports: { ...(await embed(`${import.meta.dir}/..`)) } };
    });
    build.module("zibby:studio", async () => {
      const { bundleStudio } = await import("./bundle-studio");
      return { loader: "object", exports: await bundleStudio(`${import.meta.dir}/..`) };
    });
  },
});
