// Serves "zibby:embedded" when zibby runs from source. Nothing is built until something imports it.
Bun.plugin({
  name: "embedded",
  setup(build) {
    build.module("zibby:embedded", async () => {
      const { embed } = await import("./embed");
      return { loader: "object", exports: { ...(await embed(`${import.meta.dir}/..`)) } };
    });
  },
});
