import { expect, test } from "bun:test";
import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { ensureDolt } from "./dolt";
import { tempProject } from "./executable";

const log = () => {};
/** Nothing listens there. */
const NOWHERE = "http://127.0.0.1:1";

test("the dolt on PATH comes first", async () => {
  using home = tempProject({ "bin/dolt": "#!/bin/sh" });
  const env = { HOME: home.path, PATH: join(home.path, "bin") };
  expect(await ensureDolt({ env, log, releases: NOWHERE })).toBe(join(home.path, "bin/dolt"));
});

test("a release is downloaded once, into the user's cache", async () => {
  using home = tempProject();
  using server = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    async fetch({ url }) {
      const [, name] = url.match(/\/download\/v[\d.]+\/(dolt-\w+-\w+)\.tar\.gz$/);
      return new Response(await new Bun.Archive({ [`${name}/bin/dolt`]: "released" }, { compress: "gzip" }).bytes());
    },
  });
  const env = { HOME: home.path };
  const path = await ensureDolt({ env, log, releases: server.url.origin });
  expect(path).toStartWith(join(home.path, ".cache/zibby"));
  expect(await Bun.file(path).text()).toBe("released");
  expect(await ensureDolt({ env, log, releases: NOWHERE })).toBe(path);
});

test("where no release can be reached Go builds it, and without Go the remedy is given", async () => {
  using home = tempProject({ "bin/go": '#!/bin/sh\necho "$@" > "$GOBIN/dolt"' });
  const source = (env) => ({ env: { HOME: home.path, ...env }, log, releases: NOWHERE });
  await expect(ensureDolt(source({}))).rejects.toThrow("neither downloaded nor built");
  const path = await ensureDolt(source({ PATH: join(home.path, "bin") }));
  expect(await Bun.file(path).text()).toMatch(/^install .*github\.com\/dolthub\/dolt\/go\/cmd\/dolt@/);
  expect(readdirSync(dirname(path))).toEqual(["dolt"]);
});
