import { expect, test } from "bun:test";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { $ } from "bun";
import { version } from "../package.json";
import { tempProject } from "../tests/support/executable";
import { PARTS } from "./parts";
import { SAMPLES, Sample } from "./sample";

test("this version has a sample", () => {
  expect(readdirSync(SAMPLES)).toContain(`${version}.tar.gz`);
});

test.each(readdirSync(SAMPLES))("all that %s holds is read as it was then, and can be worked on", async (name) => {
  using folder = tempProject();
  await $`tar --no-same-owner -xzf ${join(SAMPLES, name)} -C ${folder.path}`;
  await using sample = new Sample(folder.path);
  await using hub = await sample.hub();
  const manifest = Bun.file(join(folder.path, "manifest.json"));
  const made = await manifest.json();
  // The hub has another port now.
  for (const path of new Bun.Glob("**/*.json").scanSync({ cwd: folder.path, dot: true, absolute: true })) {
    const text = await Bun.file(path).text();
    if (text.includes(made.hub)) await Bun.write(path, text.replaceAll(made.hub, hub.url));
  }
  // No agent ran, so a node's prompt and its note are the program's own words, and were never stored.
  const stored = (key, value) => (key === "prompt" || key === "promptNote" ? undefined : value);
  const { answers } = JSON.parse(await Bun.file(manifest.name).text(), stored);
  expect(answers["logins list"].logins[0].stored).not.toBeEmpty();
  const reading = async (line) =>
    JSON.parse(JSON.stringify(await sample.zibby(line)).replaceAll(folder.path, made.folder));
  for (const [line, answer] of Object.entries(answers))
    expect({ [line]: await reading(line) }).toMatchObject({ [line]: answer });

  // Without its mirror, memory is read from Dolt.
  const memory = join(folder.path, "project/.zibby/memory");
  const mirror = readdirSync(memory).filter((name) => name.startsWith("mirror.db"));
  expect(mirror).not.toBeEmpty();
  for (const name of mirror) rmSync(join(memory, name));
  expect(await reading("memory cost")).toMatchObject(answers["memory cost"]);

  expect(await sample.zibby("hub upload")).toMatchObject({ uploaded: [expect.stringContaining("waiting")] });
  // The failed shard's commit, and the offline run's.
  expect(await sample.zibby("memory push")).toMatchObject({ commits: 2 });
  expect(await sample.zibby("agent trigger double --wait")).toMatchObject({ status: "passed" });
  const workflow = answers.runs.runs.find(({ kind }) => kind === "workflow");
  expect(await sample.zibby(`agent run double --session ${workflow.id} --node second`)).toMatchObject({
    state: { second: { number: 42 } },
  });
  const replay = await sample.zibby("test test-specs/lamp.txt --frozen --video off --trace off");
  expect(replay.tests).toMatchObject([{ status: "passed", lines: [{ by: "recording" }, { by: "recording" }] }]);
  const failed = await sample.zibby("test test-specs --last-failed --video off --trace off");
  expect(failed.tests).toMatchObject([{ title: "Find a sofa" }]);

  const release = name.replace(".tar.gz", "");
  for (const part of PARTS.filter(({ since }) => Bun.semver.order(release, since) >= 0))
    await part.read(sample).catch((cause) => {
      throw new Error(`Could not read ${part.name}: ${cause.message}`, { cause });
    });
});
