import { expect, test } from "bun:test";
import { fits, mend } from "./mend";
import { columnsOf, TABLE_NAMES } from "./schema";
import { inMirror, MemoryProject, rowOf, seeded } from "./testing";

const PIECES = [
  ..."'\"`\\\0\n\r\t\b\x1a\x1b\x7f;#%_?$@{}<>& aZ0é",
  ...["\\'", "''", "\\\\", "\\0", "--", "-- ", "/*", "*/", "/*!", "NULL", "\r\n", "DELIMITER //", "\\g", "a\\:b"],
  ...[
    "😀",
    "👩‍👩‍👧",
    "\u{10ffff}",
    "\u2028",
    "\u0085",
    "\ufeff",
    "\ufffe",
    "\uffff",
    "\ufffd",
    "\ud800",
    "\udc00",
    "日本",
  ],
  '\n{"rows": [{"end_of_script":1}]}\n',
];

test.each([1, 2])("any string reads the same from both stores (seed %d)", async (seed) => {
  const random = seeded(seed);
  const below = (limit) => Math.floor(random() * limit);
  const piece = () => (random() < 0.9 ? PIECES[below(PIECES.length)] : String.fromCodePoint(below(0x110000)));
  const texts = [...PIECES, ...Array.from({ length: 1000 }, () => Array.from({ length: below(30) }, piece).join(""))];
  const insights = texts.map((content, n) => ({ ...rowOf("insights", {}), id: `${1000 + n}${piece()}`, content }));

  using project = new MemoryProject();
  using memory = await project.open();
  memory.add({ insights });
  await memory.commit(texts.at(-1));
  const expected = insights.map(({ id, content }) => [id.toWellFormed(), content.toWellFormed()]);
  const read = (contents) => contents.insights.map(({ id, content }) => [id, content]);
  expect(project.warnings).toEqual([]);
  expect(read(inMirror(memory))).toEqual(expected);
  expect(read(await project.inDolt())).toEqual(expected);

  // Dolt's own count of the bytes shows that the two do not merely share a mistake.
  const sizes = await project.sql("SELECT LENGTH(content) AS size FROM insights ORDER BY id;");
  expect(sizes.map(({ size }) => size)).toEqual(expected.map(([, content]) => Buffer.byteLength(content)));

  memory.close();
  project.deleteMirror();
  using rebuilt = await project.open();
  expect(read(inMirror(rebuilt))).toEqual(expected);
});

test("every column of every table takes its largest value, and more is cut at a whole character", async () => {
  const largest = {
    text: "😀".repeat(20_000),
    integer: Number.MAX_SAFE_INTEGER,
    flag: true,
    time: "+020000-01-01T00:00:00Z",
  };
  const rowFor = (table) => Object.fromEntries(columnsOf(table).map(([name, { type }]) => [name, largest[type]]));
  using project = new MemoryProject();
  using memory = await project.open();
  const added = memory.add(Object.fromEntries(TABLE_NAMES.map((table) => [table, [rowFor(table)]])));
  await memory.commit("Run");
  expect(added.insights[0].content).toBe("😀".repeat(2000));
  expect(await project.inDolt()).toEqual(added);
  expect(inMirror(memory)).toEqual(added);
  expect([fits("insights", rowFor("insights")), fits("insights", added.insights[0])]).toEqual([false, true]);
});

test("a count that is no number is unknown, and times are UTC", () => {
  const row = { input_tokens: Number.NaN, output_tokens: "7", cost_micros: 1.6, created_at: "2026-03-04 05:06:07.12" };
  expect(mend("spend", row)).toMatchObject({
    input_tokens: null,
    output_tokens: 7,
    cache_read_tokens: null,
    cost_micros: 2,
    agent_lines: 0,
    created_at: "2026-03-04T05:06:07.120Z",
  });
});
