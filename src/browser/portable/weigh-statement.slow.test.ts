import { afterAll, describe, expect, test } from "bun:test";
import type { Page } from "playwright-core";
import { sharedBrowser } from "../../../tests/support/browser";
import { scenarios } from "../../../tests/support/scenarios";
import { readingsOfTest } from "../../language/rules/rules";
import { showValue } from "../../model/value";
import { factAsSaid } from "../steps/checks/fact";
import { type Explorer, exploreMap } from "./explore-map";
import { readPageMap } from "./read-page-map";
import { weighStatement } from "./weigh-statement";

const browser = sharedBrowser();

const card = (name) => `<div class="card" draggable="true"><a href="#">${name}</a><p>Ann</p><p>P1</p></div>`;

/** For each page, the lines that pass, that fail, and that are neither. */
const PAGES = {
  "a form": {
    html: `<div style="float:right">Hello Ann</div><h1>New task</h1><form>
      <div><label>Title <input></label><p class="error">This field is required.</p></div>
      <div><label>Notes <input></label><p>Keep it short.</p></div>
      <div><label for="o">Owner</label><select id="o"><option value="">Choose<option>Ann Lee (ann)<option>Bob Ray (bob)<option disabled>Cy</select></div>
      </form><p style="margin-top:900px">Small print</p>`,
    passed: [
      "Only Ann Lee (ann) and Bob Ray (bob) should be available",
      "The Owner dropdown has the options Ann Lee and Bob Ray in that order",
      "Di is not available in the Owner dropdown",
      "An error is shown for Title",
      'The Title field shows "This field is required."',
      "The Notes field shows no error",
      '"Hello Ann" is displayed in the top right corner',
    ],
    failed: [
      "The Owner dropdown lists only Ann Lee",
      "Bob Ray is not available in the Owner dropdown",
      "The Owner dropdown contains Di and Bob Ray",
      "Errors are shown for Title and Notes",
      "The Title field shows no error",
    ],
    undecided: ["Cy is available in the Owner dropdown", '"Small print" is displayed at the top of the page'],
  },
  "a board that is a table": {
    html: `<h1>Site</h1><table><tr><th>To do<div>2</div><th>Work in progress<div>1</div><th>Done<div>0</div></tr>
      <tr><td><div>${card("Bread")}${card("Milk")}</div><td><div>${card("Eggs")}</div><td><div></div></tr></table>`,
    passed: ["The board has three cards", "Eggs is under Work in progress", "The To do column holds two cards"],
    failed: ["The board has one card", "Bread is under Work in progress"],
  },
  "the last row of a list": {
    html: `<h1>Posts</h1><ul><li><a href="#">All</a><li><a href="#">Trash</a></ul><div><div class="list-bar"><span>1 post</span> <button>Sort</button></div>
      <div class="list-row"><h3>Roses</h3><p>Garden</p><a href="#">Trash</a></div></div>`,
    passed: ["Roses is listed under Garden"],
    failed: ['Roses is listed and shows "2 replies"'],
    undecided: ["Roses is in Trash"],
  },
  "one comment": {
    html: `<h1>Logo</h1><h2>Comments</h2><div class="comment"><b>Ann</b><p>Looks good.</p></div>
      <form class="comment"><textarea aria-label="Reply"></textarea><p>Be kind</p></form>`,
    passed: [
      'There is exactly one comment and it says "Looks good."',
      'There is a comment by Ann reading "Looks good."',
    ],
    failed: ['There is exactly one comment and it says "Be kind"'],
  },
  "a history": {
    html: `<h1>History</h1><h2>Summary</h2><p>Name: Lamp</p><h2>Access</h2><p>Role: Editor</p><dl><dt>Floor<dd>3</dl><h2>Changes</h2>
      <table><tr><th>When<th>Who<th>Action<tr><td>2031-05-04 09:00<td>Ann<td>Added<tr><td>2031-05-04 10:30<td>Bob<td>Renamed</table>`,
    passed: [
      'The latest entry\'s action is "Renamed"',
      "The oldest entry is by Ann",
      "The summary shows name Lamp and role Editor",
    ],
    failed: ["Floor is empty", 'The latest entry\'s action is "Added"', "The summary shows name Rug"],
  },
  "a table": {
    html: `<h1>Tasks</h1><table><thead><tr><th>Title<th>Status<th>Owner<th>Due on</thead>
      <tr><td>Desk lamp<td>Open<td>ann<td>Feb. 22, 2030<tr><td>Paint brush<td>Paid<td>bob<td>May 1, 2030</table>`,
    passed: [
      "The first two rows are Desk lamp and Paint brush",
      "Open task Desk lamp is listed with Owner as ann",
      "Desk lamp is listed with Due on Feb. 22, 2030 and Owner ann",
      "Desk lamp appears only once",
      "For Paint brush the status is Paid",
      "Columns Title, Due on and Owner are displayed",
    ],
    failed: [
      "The order is Paint brush, Desk lamp",
      "Every task has the status Open",
      "Desk lamp is listed with Owner bob",
      "Death on the Nile is listed",
    ],
    undecided: ["Spare part Desk lamp is listed"],
  },
};

function verdictOn(map, text) {
  const [{ restated }] = readingsOfTest({ lines: [{ file: "a.txt", line: 1, section: "expected", text }], data: {} });
  const verdicts = restated.map((facts) => {
    const objection = facts.map((fact) => weighStatement(map, factAsSaid(fact, showValue)).objection).find(Boolean);
    return objection ? (objection.isFalse ? "failed" : "undecided") : "passed";
  });
  return verdicts.find((one) => one !== "undecided") ?? "undecided";
}

describe.each(Object.entries(PAGES))("%s", (_, { html, ...verdicts }) => {
  let page: Page;
  let map: Explorer;
  afterAll(() => page?.close());
  const cases = Object.entries(verdicts).flatMap(([verdict, lines]) => lines.map((line) => [line, verdict]));

  test.each(cases)("%j is %s", async (text, verdict) => {
    if (!map) {
      page = await (await browser.get()).newPage();
      await page.setContent(`${html}<script>window.pageView = {}</script>`);
      map = exploreMap(await readPageMap(page));
    }
    expect(verdictOn(map, text)).toBe(verdict);
  });
});

const saying = (words) =>
  `<h1>Note</h1><input aria-label="Title"><button onclick="out.textContent = '${words}'">Save</button><p id="out"></p>`;

const panel = (name, city) => `<div><div><h4>Add Contact</h4></div><div><form><div><h4>Summary</h4></div><table>
  <tr><td><label for="n">Name</label><td><input id="n">${name}<tr><td><label for="c">City</label><td><input id="c">${city}
  </table></form></div></div>`;

scenarios("statements", {
  "a form goes by the title of its panel, and a field's row by its label": {
    site: `<p>Not saved</p>${panel("<div>Already exists.</div>", "")}`,
    broken: `<p>Not saved</p>${panel("", "<div>Already exists.</div>")}`,
    spec: 'You should see the "Add Contact" form with the message "Not saved"\nYou should see "Already exists." under "Name"',
  },
  "a message that names a record is no rival to its row, and a table has a footer": {
    site: `<ul class="messages"><li>Added <a href="#">Ann</a> today</ul><table><tr><th>Name<th>Land<tr><td>Ann<td>Norway</table>
      <p class="pager">1 author</p><footer>Imprint</footer>`,
    spec: 'Verify the "Ann" row shows "Norway"\nVerify the footer says "1 author"',
  },
  "a heading is what it says besides the logo": {
    site: '<h1><span class="logo">KB</span> <span>My tasks</span></h1>',
    broken: "<h1><span>Not</span> <span>My tasks</span></h1>",
    spec: 'Verify the heading reads "My tasks"',
  },
  "an error from before is still an error": {
    site: `<p class="error" style="color:red">Title taken</p>${saying("Saved successfully")}`,
    spec: 'Type "A" into Title\nClick "Save"\nVerify no error message is displayed',
    verdict: "undecided",
  },
  "that no error is shown takes a page that has said nothing else": {
    site: saying("Saved successfully"),
    broken: saying("Title taken"),
    spec: 'Type "A" into Title\nClick "Save"\nVerify no error message is displayed',
  },
});
