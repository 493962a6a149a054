import { expect, test } from "bun:test";
import { tempProject } from "../../../tests/support/executable";
import { merge } from "./merge";
import { Teammate } from "./testing";

const STATE =
  "SELECT (SELECT COUNT(*) FROM dolt_status) AS edits, (SELECT COUNT(*) FROM spend WHERE id = 'b1') AS own;";

test("a join cut off after any of its calls leaves main clean and whole, and the next sync ends it", async () => {
  using remote = tempProject();
  using a = await Teammate.of(remote.path);
  using b = await Teammate.of(remote.path, { apart: true });
  await Promise.all([a.record("a1"), b.record("b1")]);
  await a.push();
  await b.project.sql(`CALL DOLT_REMOTE('add', 'origin', 'file://${remote.path}'); CALL DOLT_FETCH('origin');`);

  for (let calls = 1, moved = false; !moved; calls++) {
    await using dolt = b.project.dolt();
    const sql = dolt.sql.bind(dolt);
    dolt.sql = (script) => {
      const kept = script.split(/(?<=CALL [^;]*;)/).slice(0, calls);
      moved = kept.join("").includes("DOLT_RESET");
      return sql(kept.join(""));
    };
    await merge(dolt, () => {});
    await dolt.close();
    expect(await b.project.sql(STATE)).toEqual([{ edits: 0, own: 1 }]);
  }

  await b.push();
  await a.pull();
  for (const one of [a, b]) expect(one.sessions).toEqual(["a1", "b1"]);
});

test("two descriptions of one session become the team's, and a conflicting edit by hand is left to its owner", async () => {
  using remote = tempProject();
  using a = await Teammate.of(remote.path);
  using b = await Teammate.of(remote.path);
  await Promise.all([a.record("same", { domain: "first" }), b.record("same", { domain: "second" })]);
  await a.push();
  await b.push();
  const domain = (one) => one.memory.db.$client.query("SELECT domain FROM spend").values();
  expect(domain(b)).toEqual([["first"]]);

  const edit = (one, to) => one.project.sql(`UPDATE spend SET domain = '${to}'; CALL DOLT_COMMIT('-am', 'Edit');`);
  await Promise.all([edit(a, "by a"), edit(b, "by b")]);
  await a.push();
  await expect(b.pull()).rejects.toThrow("An edit by hand conflicts");
  const after = "SELECT domain, (SELECT is_merging FROM dolt_merge_status) AS merging FROM spend;";
  expect(await b.project.sql(after)).toEqual([{ domain: "by b", merging: false }]);
});
