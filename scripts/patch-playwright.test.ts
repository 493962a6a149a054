import { expect, test } from "bun:test";
import { dirname, join } from "node:path";
import { patchPlaywright } from "./patch-playwright";

const playwright = dirname(Bun.resolveSync("playwright-core/package.json", import.meta.dir));

test.each([
  ["win32", "B:/~BUN/root"],
  ["darwin", "/$bunfs/root"],
])("built for %s, Playwright looks for its files in %s", async (platform, root) => {
  const { outputs } = await Bun.build({
    entrypoints: [join(playwright, "lib/serverRegistry.js")],
    plugins: [patchPlaywright],
    target: "bun",
    packages: "external",
    minify: true,
    // As compiling for a target does.
    define: { "process.platform": JSON.stringify(platform) },
  });
  expect((await outputs[0].text()).match(/B:\/~BUN\/root|\/\$bunfs\/root/g)).toEqual([root]);
});
