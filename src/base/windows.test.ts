// The environment and the paths as Windows gives them.
import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { tempProject } from "../../tests/support/executable";
import { asOnWindows } from "../../tests/support/windows";
import { workspaceTools } from "../agents/workspace";
import { usualPlaces } from "../browser/locate";
import { findDolt } from "../memory/dolt/program";
import { Secrets } from "../sessions/secrets";
import { Variables } from "../sessions/variables";
import { globBase, matchesOf } from "../suite/discover";
import { Shell } from "../suite/shell";
import { findBash } from "../suite/test-files/bash";
import { findCli } from "./project/agent-names";
import { loadProject } from "./project/project";
import { locateProject } from "./project/root";

const PROGRAM = "#!/bin/sh\n";

test("programs are found through Path, whatever .env says", async () => {
  using _ = asOnWindows();
  using project = tempProject({ "bin/codex": PROGRAM, "bin/dolt": PROGRAM, "bin/bash": PROGRAM, ".env": "PATH=none" });
  const bin = join(project.path, "bin");
  const { env } = await locateProject(project.path, { Path: bin, PROGRAMFILES: "C:\\Apps" });
  expect([findCli("codex", env), findDolt(env), findBash(env)]).toEqual(
    ["codex", "dolt", "bash"].map((name) => join(bin, name)),
  );
  expect(usualPlaces(env, "win32")).toContain("C:\\Apps\\Microsoft\\Edge\\Application\\msedge.exe");
});

test("the config reads a name in any case", async () => {
  using _ = asOnWindows();
  using project = tempProject({ ".zibby.config.mjs": "export default { baseUrl: process.env.BASE_URL }" });
  const { config } = await loadProject(project.path, { Base_Url: "http://127.0.0.1:1" });
  expect(config.baseUrl).toStartWith("http://127.0.0.1:1");
});

test("elsewhere, names that differ in case stay apart", async () => {
  using project = tempProject();
  const { env } = await locateProject(project.path, { Path: "a", PATH: "b", Mode: "c" });
  expect([env.Path, env.PATH, env.MODE]).toEqual(["a", "b", undefined]);
});

test("a command gets each name once, with the last value", async () => {
  using _ = asOnWindows();
  using project = tempProject({ "cmd.exe": "#!/bin/sh\n/usr/bin/env > seen" });
  await using shell = new Shell("set", project.path, { Path: "none", Port: "1", PATH: project.path, PORT: "2" });
  await shell.exited;
  const seen = readFileSync(join(project.path, "seen"), "utf8").split("\n");
  expect(seen.filter((row) => /^(path|port)=/i.test(row)).sort()).toEqual([`PATH=${project.path}`, "PORT=2"]);
});

test(".env chooses neither the hub nor the home, in any case", async () => {
  using _ = asOnWindows();
  using project = tempProject({ ".env": "zibby_api_url=a\nZibby_User_Token=b\nhome=c\nUSERPROFILE=d\nOTHER=e" });
  expect({ ...(await locateProject(project.path, {})).env }).toEqual({ OTHER: "e" });
});

test("a spec's variable keeps its case, and no spelling reaches the hub's token", async () => {
  using _ = asOnWindows();
  using project = tempProject({ ".env": "username=ann" });
  const { env } = await locateProject(project.path, { USERNAME: "account", OS: "Windows_NT", zibby_user_token: "t" });
  const variables = new Variables({ flags: {}, data: {}, config: {}, env, secret: [] }, new Secrets());
  expect(["username", "os", "zibby_user_token"].map((name) => variables.peek(name))).toEqual([
    "ann",
    undefined,
    undefined,
  ]);
});

test("a glob may be written with backslashes", async () => {
  using _ = asOnWindows();
  using project = tempProject({ "specs/shop/cart.txt": "", "specs/shop/pay.md": "", "other.txt": "" });
  expect(globBase("specs\\shop\\*.txt", project.path)).toBe(join(project.path, "specs/shop"));
  for (const glob of ["specs\\shop\\*.txt", ".\\specs\\**\\c*.txt", "specs/s*\\cart.txt"])
    expect(matchesOf(glob, project.path, /\.(txt|md)$/)).toEqual([join(project.path, "specs/shop/cart.txt")]);
  const [list] = workspaceTools(project.path, "read", new Secrets());
  expect((await list.run({ pattern: ".\\specs\\**\\*.md" })).text).toBe("specs/shop/pay.md");
});
