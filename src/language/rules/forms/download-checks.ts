import type { Step } from "../../../model/step";
import { cued, type Filled, type Form, form } from "../form";
import { ORDINALS } from "../words";
import { EQUALS, isDenied } from "./shared";

const GOT = "(downloaded|exported)";
const NAMED = "[[named|called] {file}]";
const PDF = `([the] [${GOT}|generated] pdf [file|document|download|export|report|invoice|receipt] ${NAMED})`;
const CSV = `([the] [${GOT}|generated] csv [file|download|export|report] ${NAMED})`;
const FILE = `([the] (${GOT} (file|document|report|invoice|receipt)|download) ${NAMED}|[the] ${GOT} {file} [file])`;
const SHEET = `(${CSV}|${FILE})`;
const ANY_FILE = `(${PDF}|${SHEET})`;
const HOLDS = "[{aux}] (contain*|include*|has|have|mention*|list*|show*|say*)";
const COLUMN = "([the] {second:expected} (column|cell|field|value)|[the] column {second:expected}|[the] {second:text})";
const ROW_FOR = "the (row|line|record) (for|of|with|containing) {row:text}";

const containing =
  (isPdf?: true) =>
  (slots: Filled): Step[] | false => {
    const { file: name, texts } = slots;
    const not = isDenied(slots) || undefined;
    return (
      (not || !texts.isEither) && texts.items.map((contains) => ({ kind: "download", name, contains, isPdf, not }))
    );
  };
const textIn = (file: string): string[] => [
  `[the (text|content|contents) of] ${file} [text] ${HOLDS} [the (text|words)] {texts}`,
  `{texts} ({be} [<shown>|found|included]|[{aux}] appear*) in ${file}`,
];

const counting =
  (of: "rows" | "pages") =>
  (slots: Filled): Step | false =>
    !isDenied(slots) && { kind: "fileLength", of, ...slots.quantity, name: slots.file };

type Rows = { words: string; position?: (slots: Filled) => number };
const ROWS: Rows[] = [
  { words: ROW_FOR },
  { words: "(every|each) [data] row|all [the] [data] rows" },
  { words: "[data] row {number}", position: ({ number }) => number },
  { words: "the last [data] row", position: () => -1 },
  ...ORDINALS.slice(0, 5).map((word, index) => ({ words: `the ${word} [data] row`, position: () => index + 1 })),
];
const CELL_EXAMPLES = [
  ['In the CSV, the row for "Ada" has "Admin" in the "Role" column', 'The "Role" of "Ada" in the CSV is "Admin"'],
  ['Every row of the CSV has "Paid" in the "Status" column'],
  ['The "Total" column in row 2 of the CSV is 19.90'],
];

function cellForm({ words, position }: Rows, index: number): Form {
  const row = `(${words})`;
  const has = `[{aux}] (has|have|show*|contain*) ({expected} (in|under|as|for) ${COLUMN}|${COLUMN} [of|set to|equal to] {expected})`;
  const cell = `[the value (of|in)] ${COLUMN} (in|of|for) ${index === 0 ? `(${row}|{row:text})` : row}`;
  return form(
    CELL_EXAMPLES[index] ?? [],
    [
      `${row} (of|in) ${SHEET} ${has}`,
      `in ${SHEET} [,] (${row} ${has}|${cell} ${EQUALS} {expected})`,
      `${cell} (of|in) ${SHEET} ${EQUALS} {expected}`,
      `${SHEET} ${HOLDS} {expected} (in|under) ${COLUMN} (in|of|for) ${row}`,
    ],
    (slots) => {
      const { expected: value, second: column, row, file: name } = slots;
      const place = position?.(slots);
      const isPlace = place === undefined || (Number.isInteger(place) && place !== 0);
      return !isDenied(slots) && isPlace && { kind: "csvCell", value, column, row, position: place, name };
    },
  );
}

const WITH_CELLS = "(row|record) (with|for|containing) {texts}";

export const DOWNLOAD_CHECKS: Record<string, Form[]> = {
  "What a download holds": cued(/download|export|pdf|csv/, [
    form('The PDF contains "Invoice 1042"', textIn(PDF), containing(true)),
    form('The downloaded file contains "Total"', textIn(SHEET), containing()),
    form(
      "A PDF is downloaded",
      `a pdf [file|document] ${NAMED} {be} downloaded [successfully]`,
      (slots) => !isDenied(slots) && { kind: "download", name: slots.file, isPdf: true },
    ),
    form("The PDF has 2 pages", `(${PDF}|${FILE}) [{aux}] (has|have|contain*) {quantity} page*`, counting("pages")),
    form(
      "The CSV has 3 rows",
      [
        `${SHEET} [{aux}] (has|have|contain*|list*) {quantity} [data] (row*|record*) [of data] [[,] (plus|besides|below|excluding|not counting) (the|a|its) header [row]]`,
        `there {be} {quantity} [data] (row*|record*) in ${SHEET}`,
      ],
      counting("rows"),
    ),
    form(
      'The CSV has a row with "Ada" and "Admin"',
      [`${SHEET} ${HOLDS} (a|the) ${WITH_CELLS}`, `there {be} a ${WITH_CELLS} in ${SHEET}`],
      (slots) =>
        !slots.texts.isEither && {
          kind: "csvRow",
          cells: slots.texts.items,
          name: slots.file,
          not: isDenied(slots) || undefined,
        },
    ),
    form(
      'The CSV has no row for "Bob"',
      [`${SHEET} ${HOLDS} no ${WITH_CELLS}`, `there {be} no ${WITH_CELLS} in ${SHEET}`],
      (slots) =>
        !slots.texts.isEither &&
        !isDenied(slots) && { kind: "csvRow", cells: slots.texts.items, name: slots.file, not: true },
    ),
    form(
      'The CSV has the columns "Name" and "Role"',
      [
        `${SHEET} ${HOLDS} [the|a|an] ((column* [header*]|header*) [named|called] {texts}|{texts} column*)`,
        `[the] header [row] of ${SHEET} ${HOLDS} {texts}`,
      ],
      (slots) => {
        const { texts, file: name } = slots;
        if (isDenied(slots))
          return texts.items.map((cell) => ({ kind: "csvRow", cells: [cell], isHeader: true, name, not: true }));
        return !texts.isEither && { kind: "csvRow", cells: texts.items, isHeader: true, name };
      },
    ),
    ...ROWS.map(cellForm),
    form(
      'The downloaded file is the same as "fixtures/report.csv"',
      `[the (content|contents) of] ${ANY_FILE} ({be} (the same as|identical (to|with)|equal to)|[{aux}] (match*|equal*|(has|have) the same (content|contents) as)) [the] [file|fixture] {second:file}`,
      (slots) => ({ kind: "sameFile", path: slots.second, name: slots.file, not: isDenied(slots) || undefined }),
    ),
  ]),
};
