// The tools on pages of many sorts: what an agent is shown, and the words that its refs become.
import { describe, expect, test } from "bun:test";
import { scriptedAgents } from "../../../tests/support/scripted-agent";

const TEAM = `<header><a href="#home">Home</a><span class="cart-count">2</span></header>
<main><h1>Team</h1><table><thead><tr><th>Name<th>Status<th></thead><tbody id="rows"></tbody></table>
<dl><dt>Seats<dd>3</dl><p hidden>Hidden</p><p style="opacity:0">Faded</p></main>
<script>const people = [["Ann", "Active"], ["Bob", "Active"], ["Cy", "Away"]];
const draw = () => rows.innerHTML = people.map(([name, status], index) =>
  '<tr><td>' + name + '<td>' + status + '<td><button onclick="people[' + index + '][1] = \\'Off\\'; draw()">Stop</button> <button onclick="confirm(\\'Sure?\\') && people.splice(' + index + ', 1); draw()">Delete</button>').join("");
draw()</script>`;

describe("the browser tools", () => {
  const { play } = scriptedAgents();
  const explore = (site, agent) => play({ site, spec: "Try things out", agent });

  test("a snapshot lists what a person sees, one line for a row", () =>
    explore(TEAM, async ({ call }) => {
      expect((await call("snapshot")).split("\n").slice(1, 10)).toEqual([
        "- banner [ref=e1]:",
        '  - link "Home" [ref=e2]',
        "  - text [ref=e3]: 2",
        "- main [ref=e4]:",
        '  - heading "Team" [ref=e5]',
        "  - table [ref=e6]:",
        "    - row [ref=e7]: Name | Status",
        "    - row [ref=e8]: Ann | Active",
        '      - button "Stop" [ref=e9]',
      ]);
      expect(await call("snapshot")).not.toMatch(/Hidden|Faded/);
      expect(await call("snapshot", { target: "e8" })).toStartWith("- row [ref=e8]: Ann");
      expect(await call("snapshot", { target: "table", depth: 1 })).toBe("- table [ref=e6]: …");
      expect(await call("find", { text: "away" })).toMatch(
        /^- main.*\n {2}- table.*\n {4}- row.*Cy \| Away.*(\n.*button.*){2}$/,
      );
    }));

  test("an action answers with what changed, and refs outlive a re-rendering", () =>
    explore(TEAM, async ({ call }) => {
      expect(await call("click", { target: "e12" })).toBe(
        'Done: click the "Stop" button in the "Bob" row\nChanged:\n- main [ref=e4]:\n  - table [ref=e6]:\n    - row [ref=e11]: Bob | Off',
      );
      expect(await call("click", { target: "e10" })).toContain('A confirm dialog asks "Sure?"');
      expect(await call("handle_dialog", { accept: true })).toEndWith('Gone: row "Ann"');
      // Bob's row now stands where Ann's stood.
      expect(await call("click", { target: "e9" })).toContain("e9 is no longer on the page");
      expect(await call("check", { that: "visible", target: "e8", not: true })).toBe(
        'Holds: the "Ann" row is not shown',
      );
      expect(await call("click", { target: "e999" })).toContain("No snapshot has shown e999");
    }));

  test("a checked element goes by its label or its markup, never by the text that is checked", () =>
    explore(TEAM, async ({ call, ref }) => {
      const check = (args) => call("check", args);
      expect(await check({ that: "value", target: ref(": 3"), expected: "3" })).toBe('Holds: "Seats" must be "3"');
      expect(await check({ that: "text", target: ref("Cy |"), expected: "Away" })).toBe(
        'Holds: the "Cy" row shows "Away"',
      );
      expect(await check({ that: "value", target: 'cell "Status" in e11', expected: "Active" })).toBe(
        'Holds: the "Status" cell in the "Bob" row must be "Active"',
      );
      expect(await check({ that: "count", target: "e6", expected: 3 })).toBe(
        "Holds: the number of rows in the table is exactly 3",
      );
      expect(await check({ that: "sorted", target: 'column "Name"' })).toContain("Holds");
      expect(await check({ that: "order", expected: "Bob | Ann" })).toContain('"Bob" does not come before "Ann"');
      expect(await check({ that: "text", target: ".cart-count", expected: "2" })).toContain("Holds");
      expect(await check({ that: "text" })).toContain("needs expected");
    }));

  test("text is checked as the outline showed it, and a ref stays with its element when a look-alike comes", () =>
    explore(
      `<p>Total: $5</p><table><tr><td>Ann<td>Away · back soon</table>
        <div><button onclick="textContent = 'Old'">Go</button></div><button onclick="document.querySelector('div').insertAdjacentHTML('afterbegin', '<button>Go</button>')">More</button>`,
      async ({ call, ref }) => {
        expect(await call("check", { that: "text", target: ref("Total"), expected: "Total: $5" })).toContain("Holds");
        expect(await call("check", { that: "text", target: ref("Ann"), expected: "Ann | Away · back soon" })).toContain(
          "Holds",
        );
        const steps = [ref("More"), ref('"Go"')].map((target) => ({ tool: "click", target }));
        expect(await call("steps", { steps })).toContain('button "Old"');
      },
    ));

  test("a cell that has only an icon is not left out", () =>
    explore(
      `<table><tr><td>Bob<td><svg class="icon-cross" width="9" height="9"></svg><tr><td>Cy<td><i class="icon">&nbsp;</i><span hidden>True</span></table>`,
      async ({ prompt }) => expect(prompt).toMatch(/Bob \| \(icon: icon-cross\)\n.*Cy \| \(icon: True\)/),
    ));

  test("elements in frames and shadow roots are told from their look-alikes", () =>
    explore(
      {
        "": `<button onclick="textContent = 'Outer done'">Pay</button><iframe src="{{OTHER}}/inner"></iframe><div id="host"></div>
          <script>host.attachShadow({ mode: "closed" }).innerHTML = "<i style='cursor:pointer;display:block;height:20px' onclick='textContent = \\"Shadow done\\"'></i>"</script>`,
        inner: `<button onclick="textContent = 'Inner done'">Pay</button>`,
      },
      async ({ call, ref }) => {
        const [inner, shadow] = [ref('  - button "Pay"'), ref("button [ref")];
        expect(await call("click", { target: "e1" })).toContain("Outer done");
        expect(await call("click", { target: inner })).toContain("Inner done");
        expect(await call("click", { target: shadow })).toContain("Shadow done");
      },
    ));

  test("a form is filled in one call, and a batch with a wrong step runs none", () =>
    explore(
      `<form><label>Town <input></label><label><input type="checkbox"> Gift</label>
        <label>Size <select><option>S<option>M</select></label></form>`,
      async ({ call, ref }) => {
        expect(
          await call("steps", { steps: [{ tool: "click", target: ref("Gift") }, { tool: "press_key" }] }),
        ).toContain("arguments of browser_press_key are wrong");
        const fields = [
          ["Town", "Oslo"],
          ["Gift", true],
          ["Size", "M"],
        ].map(([name, value]) => ({ ref: ref(name), value }));
        expect(await call("fill_form", { fields })).toMatch(
          /"Town".*: Oslo\n.*"Gift" \[checked\].*\n.*"Size".*: M \(options: S, M\)/,
        );
        expect(await call("evaluate", { function: "() => 1" })).toContain("There is no tool browser_evaluate");
      },
    ));

  test("a screenshot hides what shows a secret", async () => {
    const picture = async (KEY) => {
      const { sessionPath } = await play({
        site: `<p style="width:200px;font:16px monospace">${KEY}</p><input value="${KEY}">`,
        spec: "Try things out",
        config: { secrets: ["KEY"] },
        env: { KEY },
        agent: ({ call }) => call("take_screenshot"),
      });
      return Bun.hash(await Bun.file(`${sessionPath}/execute_live/screenshot-1.png`).bytes());
    };
    expect(await picture("first-secret")).toBe(await picture("other-hidden"));
  });
});
