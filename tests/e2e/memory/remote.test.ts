import { expect, test } from "bun:test";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { testHub } from "../../../src/hub/testing";
import { doltEnvironment } from "../../support/dolt";
import { runZibby, tempProject } from "../../support/executable";
import { smallS3 } from "../../support/small-s3";

function clone(remote?, extra = {}, name = "app") {
  const config = `export default { memorySync: { remote: ${JSON.stringify(remote ?? null)} } };`;
  const folder = tempProject({ [`${name}/.zibby.config.mjs`]: config });
  const cwd = join(folder.path, name);
  const env = { ...doltEnvironment(join(folder.path, "home")), ...extra };
  const run = (...args) => runZibby(args, { cwd, env });
  const json = async (...args) => JSON.parse((await run(...args, "--json")).stdout);
  return { ...folder, cwd, env, run, json };
}

test("a clone in a Jenkins workspace adds a bucket and pushes, and another is wired by init and pulls", async () => {
  using s3 = smallS3();
  const remote = { name: "origin", address: "aws://bucket/team", kind: "s3" };
  using a = clone(null, s3.env, "feature%2Flogin");
  expect(await a.json("memory", "remote", "info")).toEqual({ remote: null });
  expect(await a.json("memory", "remote", "add", "s3://bucket/team/")).toEqual({ remote });
  expect((await a.run("memory", "push")).stdout).toBe("Pushed 2 commits to aws://bucket/team\n");

  using b = clone("aws://bucket/team", s3.env);
  expect((await b.json("init")).memory).toEqual({ remote, problem: null });
  expect(await b.json("memory", "pull")).toEqual({ remote: remote.address, commits: 0 });
  expect((await b.run("memory", "remote", "info")).stdout).toBe("origin  aws://bucket/team (an S3 bucket)\n");
  expect(await b.json("memory", "remote", "remove", "origin")).toEqual({ removed: remote });
  expect(await b.run("memory", "pull")).toMatchObject({ exit: 3, stderr: expect.stringContaining("has no remote") });
});

test("init sets a remote that is out of reach, and no command prints its login", async () => {
  using gone = Bun.serve({ hostname: "127.0.0.1", port: 0, fetch: () => new Response(null, { status: 404 }) });
  using a = clone(`http://ci:hunter2@127.0.0.1:${gone.port}/memory.git`);
  a.env.PATH += `:${dirname(Bun.which("git"))}`;
  const outcomes = [await a.run("init"), await a.run("memory", "remote", "info"), await a.run("memory", "pull")];
  expect(outcomes.map(({ exit }) => exit)).toEqual([0, 0, 3]);
  for (const { stdout, stderr } of outcomes) {
    expect(stdout + stderr).toContain(`git+http://127.0.0.1:${gone.port}/memory.git`);
    expect(stdout + stderr).not.toContain("hunter2");
  }
});

test("init asks for a login and goes on, and hosted memory works from that login on", async () => {
  await using team = await testHub();
  using a = clone("hosted");
  const howTo = expect.stringMatching(/`zibby hub`.*`zibby login|`zibby login.*`zibby hub`/);
  expect(await a.run("memory", "remote", "use", "--hosted")).toMatchObject({ exit: 3, stderr: howTo });
  expect(existsSync(join(a.cwd, ".zibby/memory"))).toBe(false);
  expect(await a.run("init")).toMatchObject({ exit: 0, stdout: howTo });
  await a.run("login", team.url, "--token", team.token);
  expect(await a.json("memory", "push")).toEqual({ remote: `${team.url}/p/default`, commits: 2 });
});

test("a hub's token reaches neither Dolt nor the project's folder, and .env cannot send it elsewhere", async () => {
  await using team = await testHub();
  using spy = tempProject({
    dolt: `#!/bin/sh\n{ echo "$@"; export -p; } >> "\${0%/*}/log"\nPATH=\${PATH#*:} exec dolt "$@"`,
  });
  using a = clone(null, { ZIBBY_USER_TOKEN: team.token });
  a.env.PATH = `${spy.path}:${a.env.PATH}`;
  writeFileSync(join(a.cwd, ".env"), `ZIBBY_API_URL=${team.url}`);
  const use = ["memory", "remote", "use", "--hosted"];
  expect(await a.run(...use)).toMatchObject({ exit: 3, stderr: expect.stringContaining("none is set up") });
  a.env.ZIBBY_API_URL = team.url;
  expect((await a.json(...use)).remote).toEqual({ name: "origin", address: `${team.url}/p/default`, kind: "hosted" });
  expect((await a.json("memory", "push")).commits).toBe(2);
  const log = join(spy.path, "log");
  expect(readFileSync(log, "utf8")).toContain("ZIBBY_API_URL");
  const files = [log, ...new Bun.Glob("**").scanSync({ cwd: a.path, dot: true, absolute: true })];
  expect(files.filter((file) => readFileSync(file).includes(team.token))).toEqual([]);
});

test.each([
  ["push --timeout soon", '--timeout cannot be "soon"'],
  ["remote add origin ./team", "takes one address"],
  ["remote use", "needs --hosted"],
  ["remote remove backup", "is named origin"],
])("memory %s is refused", async (line, message) => {
  using a = clone();
  expect(await a.run("memory", ...line.split(" "))).toMatchObject({
    exit: 3,
    stderr: expect.stringContaining(message),
  });
});
