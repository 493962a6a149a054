import { expect, test } from "bun:test";
import { join } from "node:path";
import { tempProject } from "../../../tests/support/executable";
import { Config } from "./config";
import { initProject } from "./init";
import { loadProject } from "./project";

test("the config loads, also with every commented key switched on", async () => {
  using folder = tempProject();
  await initProject(folder.path);
  expect((await loadProject(folder.path, {})).config).toEqual(Config.parse({ baseUrl: "http://localhost:3000" }));

  const file = Bun.file(join(folder.path, ".zibby.config.mjs"));
  await file.write((await file.text()).replace(/\/\/ (?=\w+: )/g, ""));
  const { config } = await loadProject(folder.path, { BYPASS_TOKEN: "t", STAGING_PASSWORD: "p" });
  expect(config).toMatchObject({ device: "Pixel 7", httpCredentials: { password: "p" }, ca: "certs/root.pem" });
});

test("git ignores output, memory and logins, and not recordings", async () => {
  using folder = tempProject();
  await initProject(folder.path);
  const git = (...args) => Bun.spawnSync(["git", ...args], { cwd: folder.path }).stdout.toString();
  const paths = ["output/a", "memory/a", "logins/a", "recordings/a", "recordings/output/a"].map((p) => `.zibby/${p}`);
  git("init");
  expect(
    git("check-ignore", ...paths)
      .trim()
      .split("\n"),
  ).toEqual(paths.slice(0, 3));
});

test("nothing is overwritten, not even a broken config", async () => {
  using folder = tempProject({ ".zibby.config.mjs": "mine" });
  expect(await initProject(folder.path)).toEqual({
    written: [".zibby/.gitignore"],
    kept: [".zibby.config.mjs"],
  });
  expect(await Bun.file(join(folder.path, ".zibby.config.mjs")).text()).toBe("mine");
  expect((await initProject(folder.path)).written).toEqual([]);
});

test("only a new project gets the example, and one that is there is named as kept", async () => {
  using fresh = tempProject({ "README.md": "" });
  expect((await initProject(fresh.path)).written).toContain("test-specs/example.txt");
  expect((await initProject(fresh.path)).kept).toContain("test-specs/example.txt");

  using withSpecs = tempProject({ "test-specs/shop/cart.txt": "Open /cart" });
  expect((await initProject(withSpecs.path)).written).toEqual([".zibby.config.mjs", ".zibby/.gitignore"]);
});

test("a file in the place of a folder is named", async () => {
  using folder = tempProject({ "test-specs": "" });
  await expect(initProject(folder.path)).rejects.toThrow(/test-specs is a file/);
});
