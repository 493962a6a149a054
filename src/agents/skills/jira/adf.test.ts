import { expect, test } from "bun:test";
import { isAdf } from "../../../../tests/support/fake-jira";
import { fromAdf, toAdf } from "./adf";

const text = (text, ...marks) => ({ type: "text", text, ...(marks.length > 0 && { marks }) });
const node = (type, attrs, ...content) => ({ type, ...(attrs && { attrs }), ...(content.length > 0 && { content }) });
const paragraph = (...content) => node("paragraph", null, ...content);
const item = (words, ...more) => node("listItem", null, paragraph(text(words)), ...more);
const row = (type, ...cells) => node("tableRow", null, ...cells.map((cell) => node(type, null, paragraph(text(cell)))));

test("the schema refuses what Jira is known to refuse", () => {
  const doc = (...content) => ({ type: "doc", version: 1, content });
  expect(["words", doc(text("bare")), doc(paragraph(text("")))].map((each) => isAdf(each))).toEqual([
    false,
    false,
    false,
  ]);
});

test.each(["", "\n", "\n\nx\n\n\n", " ", "a\r\n\r\nb\rc", "\u0000\ud83d"])("%j makes a valid document", (words) => {
  expect(isAdf(toAdf(words))).toBe(true);
});

test("markup stays text", () => {
  const words = '# *a* [b](http://127.0.0.1) <i>c</i>\n  {code}[~accountid:1] @all\n\n"},{"type":"mention"} 😀';
  expect(isAdf(toAdf(words))).toBe(true);
  expect(fromAdf(toAdf(words))).toBe(words);
  expect(JSON.stringify(toAdf(words))).not.toMatch(/"marks"|"attrs"/);
});

test("a ticket is read with its order, tables, links and struck-out words", () => {
  const link = { type: "link", attrs: { href: "/cart" } };
  const content = [
    node("heading", { level: 2 }, text("Steps")),
    node("orderedList", { order: 3 }, item("Open", node("bulletList", null, item("twice"))), item("Pay")),
    paragraph(
      text("the cart", link),
      text(" old ", { type: "strike" }),
      node("mention", { id: "1", text: "@QA" }),
      node("emoji", { shortName: ":x:" }),
      node("inlineCard", { url: "/card" }),
      node("hardBreak"),
      node("date", { timestamp: "86400000" }),
    ),
    node("table", null, row("tableHeader", "Item", "Price"), row("tableCell", "Lamp", "$10")),
    node("taskList", { localId: "a" }, node("taskItem", { localId: "b", state: "DONE" }, text("Agreed"))),
    node("expand", { title: "Log" }, node("codeBlock", { language: "js" }, text("a()\nb()"))),
    node("mediaGroup", null, node("media", { type: "file", id: "1", collection: "", alt: "shot.png" })),
  ];
  expect(isAdf({ type: "doc", version: 1, content })).toBe(true);
  expect(fromAdf({ type: "doc", content }).split("\n\n")).toEqual([
    "## Steps",
    "3. Open\n   - twice\n4. Pay",
    "the cart (/cart)~~ old ~~@QA:x:/card\n1970-01-02",
    "| Item | Price |\n| Lamp | $10 |",
    "- [x] Agreed",
    "Log",
    "```js\na()\nb()\n```",
    "[attachment: shot.png]",
  ]);
});
