import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { journalPath } from "../../src/memory/dolt/files";
import { Teammate } from "../../src/memory/sync/testing";
import { inMirror, seeded, sessionOf } from "../../src/memory/testing";
import { FILES } from "../../src/sessions/format";
import { tempProject } from "../../tests/support/executable";
import { Clone, PAGE } from "../soak-memory-team/clone";
import { Killer, type Moment } from "./killer";

export interface Trial {
  executable: string;
  kills: number;
  seed: number;
  log: (line: string) => void;
}

const TEST = ["test", "specs/save.txt", "--agent", "none", "--video", "off", "--trace", "off"];

/** Each with the number of dolt processes that it starts. The pull, the commit and the push of a run weigh most. */
const COMMANDS: [line: string[], processes: number][] = [
  [TEST, 2],
  [TEST, 2],
  [TEST, 2],
  [["memory", "pull"], 1],
  [["memory", "push"], 1],
  [["memory", "compact", "--max-runs", "1000"], 2],
];

/** Stages Dolt's two unsafe states, then kills zibby and its dolt at seeded moments. Throws at the first loss. */
export async function crashAndRecover({ executable, kills, seed, log }: Trial): Promise<void> {
  using remote = tempProject();
  const page = (): Response => new Response(PAGE, { headers: { "content-type": "text/html" } });
  using site = Bun.serve({ hostname: "127.0.0.1", port: 0, fetch: page });
  const address = `file://${remote.path}/team`;
  using victim = new Clone({ executable, address, baseUrl: site.url.origin, env: {} });
  using mate = await Teammate.of(address);
  const { project } = victim;
  const killer = new Killer(project, executable);
  const madeUp: string[] = [];

  /** Gives the next command something to pull and something to commit. */
  async function makeNews(): Promise<void> {
    const [theirs, ours] = [`mate-${madeUp.length}`, `own-${madeUp.length}`];
    await mate.record(theirs);
    await mate.push();
    using memory = await project.open();
    memory.add(sessionOf(ours));
    madeUp.push(theirs, ours);
  }

  async function expectNoLoss(label: string, line: string[]): Promise<void> {
    for (const command of [line, ["memory", "push"]]) assert.deepEqual((await victim.zibby(command)).warnings, []);
    const outcomes = new Bun.Glob(`.zibby/output/sessions/*/${FILES.outcome}`).scanSync({
      cwd: project.root,
      dot: true,
    });
    const finished = [...madeUp, ...[...outcomes].map((path) => basename(dirname(path)))].sort();
    const rows = await victim.rows();
    for (const table of ["test_runs", "spend"]) {
      const ids = rows[table]?.map(({ id }) => id);
      assert.deepEqual(ids, finished, `after ${label}, ${table} must hold each finished run once`);
    }
    await mate.pull();
    assert.deepEqual(inMirror(mate.memory), rows, `after ${label}, the teammate must have the same rows`);
    log(`${label}: ${finished.length} runs in both stores`);
  }

  await victim.zibby(["memory", "init"]);
  await victim.zibby(["memory", "remote", "add", address]);

  await makeNews();
  await project.dolt().run(["gc", "--full"]);
  writeFileSync(journalPath(project.paths.folder), "");
  await expectNoLoss("an empty journal", TEST);

  await makeNews();
  const staged = await project.sql(
    "CALL DOLT_FETCH('origin'); CALL DOLT_RESET('--soft', 'origin/main'); CALL DOLT_ADD('.'); SELECT * FROM dolt_status;",
  );
  assert.ok(staged.length > 0, "the branch must have moved without its tables");
  await expectNoLoss("half a fast-forward", TEST);

  const random = seeded(seed);
  const below = (limit: number): number => Math.floor(random() * limit);
  for (let landed = 0, tries = 0; landed < kills; tries++) {
    assert.ok(tries < 20 + 5 * kills, "the kills keep missing");
    const [line, processes] = COMMANDS[below(COMMANDS.length)] ?? [TEST, 1];
    const after = random() < 0.7 ? "write" : "start";
    const moment: Moment = { process: below(processes), after, delayMs: below(after === "write" ? 20 : 150) };
    await makeNews();
    const caught = await killer.run(line, moment);
    const place = `${line.slice(0, 2).join(" ")}, ${moment.delayMs} ms after the ${after} of dolt ${moment.process + 1}`;
    await expectNoLoss(`${caught ? `kill ${++landed}` : "a kill that came after dolt"} (${place})`, [
      "memory",
      "stats",
    ]);
  }
  await project.dolt().run(["fsck"]);
}
