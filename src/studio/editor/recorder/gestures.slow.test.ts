// Gestures other than a plain click, through the real editor.
import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { sharedBrowser } from "../../../../tests/support/browser";
import { tempProject } from "../../../../tests/support/executable";
import { EditorTab, launchEditor, see } from "../testing";

const browser = await sharedBrowser().get();

/** Each thing has a cell of a grid of 100 pixels. */
const at = (column, row) => `style="position: fixed; left: ${column * 100}px; top: ${row * 100}px"`;
const middleOf = (column, row) => [column * 100 + 20, row * 100 + 10];

const BOARD = `<!doctype html><title>Board</title>
  <style>nav a { display: none } nav:hover a { display: block } nav b { display: block; height: 100px }</style>
  <script>const say = (text) => log.append(Object.assign(document.createElement("p"), { textContent: text }))</script>
  <nav ${at(1, 1)}><b>Products</b><a href="#" onclick="say('Lamps listed')">Lamps</a></nav>
  <div ${at(3, 1)} onmouseenter="this.insertAdjacentHTML('beforeend', this.dataset.menu); fetch('/opened')"
    onmouseleave="this.lastChild.remove()" data-menu="<button onclick='say(&quot;Left&quot;)'>Leave</button>"
    ><div style="height: 100px">Account</div></div>
  <p ${at(5, 0.85)} ondblclick="say('Editing')">Buy milk</p>
  <div ${at(1, 4)} draggable="true">Fix the roof</div>
  <section ${at(3, 4)} ondragover="event.preventDefault()" ondrop="say('Dropped')"><h2 style="margin: 0">Done</h2></section>
  <label ${at(5, 4)}>Photo: <input type="file" onchange="say('Photo ' + files[0].name)"></label>
  <button ${at(1, 5)} onclick="picker.click()">Attach</button>
  <input id="picker" type="file" hidden onchange="say('Attached ' + files[0].name)">
  <div ${at(3, 5)} aria-label="Create" onmouseenter="tip.hidden = false" onmouseleave="tip.hidden = true"
    onclick="say('Created')"><svg width="40" height="20"></svg></div>
  <div id="tip" role="tooltip" hidden ${at(4, 5)}>Create</div>
  <input ${at(5, 5)} aria-label="Due" onfocus="day.hidden = false">
  <button id="day" hidden ${at(5, 6)} onclick="say('Due today')">Today</button>
  <table ${at(7, 1)}><tr><th>Shelf<th>Size</tr><tr><td>Attic<td><input ${at(7, 3)} size="3"></tr><tr><td>Hall<td><input size="3"></tr></table>
  <a href="#all" ${at(7, 4)}>Issues</a>
  <main><a href="#own" ${at(7, 5)} onclick="say('Own issues')">Issues <span class="badge">4</span></a></main>
  <button ${at(1, 6)} onclick="confirm('Sure?') && this.remove()">Old draft</button>
  <script>onkeydown = ({ key, ctrlKey }) => void (ctrlKey && key === "k" && say("Palette"))</script>
  <div id="log" ${at(9, 0)}></div>`;

test("hovers, a double click, a drag, files and keys become lines, and what cannot is said", async () => {
  const opened = Promise.withResolvers();
  await using app = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    fetch({ url }) {
      if (url.endsWith("/opened")) opened.resolve();
      return new Response(BOARD, { headers: { "content-type": "text/html" } });
    },
  });
  using project = tempProject({
    ".zibby.config.mjs": `export default ${JSON.stringify({ baseUrl: app.url, headless: true, timeouts: { quiet: 50 } })}`,
    "specs/a.txt": "Open /\n",
    "specs/files/cv.txt": "Ann",
  });
  await using editor = await launchEditor(["specs/a.txt"], { cwd: project.path });
  await using tab = await EditorTab.open(browser, editor.url);
  const { mouse, keyboard } = tab.page;
  const placeOf = (...cell) => tab.placeOf(...middleOf(...cell));
  const click = (...cell) => tab.clickPage(...middleOf(...cell));
  const upload = async (to) => {
    await tab.page.getByLabel("File to upload").fill("files/cv.txt");
    await keyboard.press("Enter");
    await tab.shows(`Upload "files/cv.txt" to "${to}"`, "passed");
  };
  await tab.button("Record").click();
  await tab.shows("Open /", "passed");

  await click(7, 6);
  await see(tab.page.getByText("nothing with a name is where you clicked")).toBeVisible();

  await mouse.move(...(await placeOf(3, 1)));
  await opened.promise;
  await click(3, 2);
  await tab.shows('Click "Leave"', "passed");
  const moved = tab.page.waitForResponse("**/editor/input");
  await mouse.move(...(await placeOf(1, 1)));
  await moved;
  await click(1, 2);
  await tab.shows('Click "Lamps"', "passed");

  // In one turn of the editor's page, so that a busy machine cannot come between the two clicks.
  await tab.screen.evaluate(
    (screen, [clientX, clientY]) => {
      for (const detail of [1, 2])
        for (const type of ["mousedown", "mouseup"])
          screen.dispatchEvent(new MouseEvent(type, { clientX, clientY, detail, bubbles: true }));
    },
    await placeOf(5, 1),
  );
  await tab.shows("Double-click", "passed");

  await mouse.move(...(await placeOf(1, 4)));
  await mouse.down();
  await mouse.move(...(await placeOf(3, 4)), { steps: 3 });
  await mouse.up();
  await tab.shows("Drag", "passed");

  await click(5, 4);
  await upload("Photo");
  await click(1, 5);
  await upload("Attach");
  await click(5, 5);
  await click(5, 6);
  await click(7, 3);
  await keyboard.type("75");
  await click(7, 5);
  await click(3, 5);
  await tab.shows('Click "Create"', "passed");
  await keyboard.press("Control+k");
  await tab.shows("Press Ctrl+K", "passed");
  await tab.button('Add Verify "Palette" is shown').click();
  await tab.shows("Palette", "passed");

  await click(1, 6);
  await tab.button("OK").click();
  await see(tab.button('Add Verify "Old draft" is not shown')).toBeVisible();

  await tab.button("Save").click();
  await see(tab.page.getByText("Saved", { exact: true })).toBeVisible();
  expect(readFileSync(join(project.path, "specs/a.txt"), "utf8")).toBe(`Open /
Hover over "Account"
Click "Leave"
Hover over "Products"
Click "Lamps"
Double-click "Buy milk"
Drag "Fix the roof" to "Done"
Upload "files/cv.txt" to "Photo"
Upload "files/cv.txt" to "Attach"
Click "Due"
Click "Today"
Type "75" into "Size" in the row for "Attic"
Click "Issues" in the main area
Click "Create"
Press Ctrl+K
Verify "Palette" is shown
Click "Old draft"
Accept the dialog
`);
  await tab.text.press("Control+End");
  await keyboard.insertText(
    'Verify "Left", "Lamps listed", "Editing", "Dropped", "Created", "Own issues", "Due today", "Photo cv.txt" and "Attached cv.txt" are shown',
  );
  await tab.button("Run from the top").click();
  await see(tab.page.getByText("Every line passed in a clean browser.")).toBeVisible();
});
