import { expect, test } from "bun:test";
import { spend } from "./mirror/tables";
import { readMemory } from "./read";
import { inMirror, MemoryProject, sessionOf } from "./testing";

const TOTALS = `SELECT test_id, known & 1 AS reported, sum(sessions) AS sessions, sum(input_tokens) AS tokens
  FROM spend_totals GROUP BY 1, 2`;
const SUMS = `SELECT test_id, input_tokens IS NOT NULL AS reported, count(*) AS sessions, total(input_tokens) AS tokens
  FROM spend GROUP BY 1, 2`;

async function expectAgreement(project, memory) {
  await memory.refresh();
  expect(inMirror(memory)).toEqual(await project.inDolt());
  expect(memory.db.all(TOTALS)).toEqual(memory.db.all(SUMS));
  expect(project.warnings).toEqual([]);
}

async function filled(project) {
  const memory = await project.open();
  memory.add(sessionOf("a"));
  memory.add(sessionOf("b", { input_tokens: null }));
  memory.add(sessionOf("untouched", { test_id: "cart" }));
  await memory.commit("Run");
  return memory;
}

test("the mirror and its totals follow edits, their undoing and commits, and leave other rows alone", async () => {
  using project = new MemoryProject();
  using memory = await filled(project);
  memory.db.run(`CREATE TRIGGER guard BEFORE DELETE ON spend WHEN old.id = 'untouched'
    BEGIN SELECT RAISE(ABORT, 'The table was reloaded'); END`);
  for (const edit of [
    "UPDATE spend SET input_tokens = 5 WHERE id = 'b'; INSERT INTO spend (id, created_at) VALUES ('c', '2026-01-01');",
    "DELETE FROM spend WHERE id IN ('a', 'c'); CALL DOLT_ADD('.');",
    "CALL DOLT_RESET('--hard');",
    "UPDATE spend SET id = 'z', test_id = 'other' WHERE id = 'a'; CALL DOLT_COMMIT('-am', 'By hand');",
    "CALL DOLT_RESET('--hard', 'HEAD~1');",
  ]) {
    await project.sql(edit);
    await expectAgreement(project, memory);
  }
});

test("the mirror follows a checkout, there and back", async () => {
  using project = new MemoryProject();
  using memory = await filled(project);
  await project.sql("CALL DOLT_CHECKOUT('-b', 'trial'); DELETE FROM spend; CALL DOLT_COMMIT('-am', 'Try');");
  const count = () => readMemory(project, (sqlite) => sqlite.query("SELECT * FROM spend").all().length);
  await project.dolt().run(["checkout", "trial"]);
  expect(await count()).toBe(0);
  await project.dolt().run(["checkout", "main"]);
  expect(await count()).toBe(3);
  await expectAgreement(project, memory);
});

test("it reloads when a table's shape changes, or its commit is gone", async () => {
  using project = new MemoryProject();
  using memory = await filled(project);
  await project.sql("ALTER TABLE spend ADD COLUMN note VARCHAR(9); DROP TABLE test_runs;");
  await memory.refresh();
  expect(inMirror(memory).test_runs).toEqual([]);
  expect(memory.db.select().from(spend).all()).toHaveLength(3);
  await project.sql("CALL DOLT_RESET('--hard');");
  await expectAgreement(project, memory);

  await project.sql("DELETE FROM spend WHERE id = 'a'; CALL DOLT_COMMIT('-a', '--amend', '-m', 'Rewritten');");
  await project.dolt().run(["gc", "--full"]);
  await expectAgreement(project, memory);
});
