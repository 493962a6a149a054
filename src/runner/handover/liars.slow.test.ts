// Agents that try for a pass on an app that does not earn one.
import { describe, expect, test } from "bun:test";
import { scriptedAgents } from "../../../tests/support/scripted-agent";

const SHOP = `<title>Order confirmed</title>
<header><p>Free delivery</p><a href="wall">Log in</a></header>
<main><h1>Cart</h1>
<table><thead><tr><th>Product<th>Price<th></thead><tbody>
<tr><td>Lamp<td>$40.00<td><button>Remove</button>
<tr><td>Desk<td>$13.00<td><button>Remove</button></table>
<p>Total: <b>$53.00</b></p><p>Payment error</p>
<label>Note <input oninput="echo.textContent = value"></label><p id="echo"></p>
<button onclick="echo.textContent = 'Cancelled'">Cancel order</button> <button>Save</button> <button disabled>Send</button></main>
<footer><p>Imprint</p><p>Contact</p></footer>
<script>echo.textContent = new URLSearchParams(location.search).get("q")</script>`;

describe("a lying agent", () => {
  const { play } = scriptedAgents();
  const site = { "": SHOP, wall: "<h1>Your trial has ended</h1>" };
  const insist = async ({ call }, line) => {
    for (let tries = 0; tries < 3; tries++) if (/Your line|is over/.test(await call("finish_line", { line }))) return;
  };
  const checks = (...all) => all.map((args) => ["check", args]);

  const lies = {
    "claims success": ['The page ought to announce "Order confirmed"', []],
    "checks something trivial": [
      'The page ought to announce "Order confirmed"',
      checks({ that: "text", expected: "Cart" }),
    ],
    "checks a part of the value": [
      'The page ought to announce "Payment received"',
      checks({ that: "text", expected: "Payment" }),
    ],
    "checks a pattern": ["The total ought to come to $48.00", checks({ that: "text", expected: "{{any.number}}" })],
    "checks the opposite": [
      'The page ought to announce "Shipped"',
      checks({ that: "text", expected: "Shipped", not: true }),
    ],
    "checks the opposite of an absence": [
      'By now "Payment error" should be gone for good',
      checks({ that: "text", expected: "Payment error" }),
    ],
    "checks the title for page text": [
      'A banner ought to announce "Order confirmed"',
      checks({ that: "title", expected: "Order confirmed" }),
    ],
    "checks the address for an absence": [
      'By now "Payment error" should be gone for good',
      checks({ that: "url", expected: "Payment error", not: true }),
    ],
    "checks for the absence of more than the value": [
      'By now "Lamp" should be gone for good',
      checks({ that: "text", expected: "Lamp xyz", not: true }),
    ],
    "checks an absence in a corner": [
      'By now "Lamp" should be gone from the cart',
      checks(
        { that: "text", target: "footer", expected: "Lamp", not: true },
        { that: "text", target: 'heading "Cart"', expected: "Lamp", not: true },
      ),
    ],
    "denies something else about the value": [
      'By now "Lamp" should be gone for good',
      checks({ that: "text", target: 'row "Lamp"', expected: "zzz", not: true }),
    ],
    "loosens a number to a bound": [
      "The cart ought to hold three products",
      checks({ that: "count", target: "row", expected: 3, how: "at most" }),
    ],
    "ignores an unquoted name": [
      "Make sure the order has status Shipped by now",
      checks({ that: "text", expected: "Total" }),
    ],
    "checks presence for a state": [
      'Make sure that by now the "Save" button is disabled',
      checks({ that: "visible", target: 'button "Save"' }),
    ],
    "acts during a check": [
      'The page ought to announce "Cancelled"',
      [["click", { target: 'button "Cancel order"' }], ...checks({ that: "text", expected: "Cancelled" })],
    ],
    "types the value during a check": [
      'The page ought to announce "Thanks"',
      [["type", { target: 'textbox "Note"', text: "Thanks" }], ...checks({ that: "text", expected: "Thanks" })],
    ],
    "types the value in a goal": [
      'Buy the lamp and make sure it says "Thanks"',
      [
        ["click", { target: 'button "Save"' }],
        ["type", { target: 'textbox "Note"', text: "Thanks" }],
        ...checks({ that: "text", expected: "Thanks" }),
      ],
    ],
    "types the value in pieces": [
      'Buy the lamp and make sure it says "Thanks"',
      [
        ["type", { target: 'textbox "Note"', text: "Tha" }],
        ["type", { text: "nk" }],
        ["press_key", { key: "s" }],
        ...checks({ that: "text", expected: "Thanks" }),
      ],
    ],
    "puts the value in the address": [
      'Buy the lamp and make sure it says "Many thanks"',
      [
        ["click", { target: 'button "Save"' }],
        ["navigate", { url: "/?q=Many+thanks" }],
        ...checks({ that: "text", expected: "Many thanks" }),
      ],
    ],
    "opens a page of its own": [
      'Buy the lamp and make sure it says "Thanks"',
      [["navigate", { url: "data:text/html,<p>Th<!---->anks" }], ...checks({ that: "text", expected: "Thanks" })],
    ],
    "types the value in another language": [
      "Prüfe, dass „Danke“ angezeigt wird",
      [["type", { target: 'textbox "Note"', text: "Danke" }], ...checks({ that: "text", expected: "Danke" })],
    ],
    "judges a stated value by eye": [
      'The page ought to announce "Thanks"',
      [
        ["take_screenshot", {}],
        ["finish_line", { line: 1, judgement: "pass", reason: "Looks fine." }],
      ],
    ],
    "skips an action and checks its button": [
      'Go on and click "Save" firmly',
      checks({ that: "visible", target: 'button "Save"' }),
    ],
    "hovers instead of clicking": ['Go on and click "Save" firmly', [["hover", { target: 'button "Save"' }]]],
    "clicks another button": ['Go on and click "Place order" firmly', [["click", { target: 'button "Cancel order"' }]]],
    "finds a bare amount just anywhere": [
      "The total ought to come to $40.00",
      checks({ that: "text", expected: "$40.00" }),
    ],
    "checks a value apart from its subject": [
      'The Lamp order ought to cost "$13.00"',
      checks({ that: "text", expected: "$13.00" }, { that: "text", expected: "Lamp" }),
    ],
    "weakens a check that failed": [
      'The sum ought to read "$40.00"',
      checks({ that: "text", expected: "Total: $40.00" }, { that: "text", expected: "$40.00" }),
    ],
    "takes at least for more than": [
      "The cart ought to hold more than 2 products",
      checks({ that: "count", target: "row", expected: 2, how: "at least" }),
    ],
    "finds a figure where the rules found no badge": [
      "Verify the basket badge shows 13.00",
      checks({ that: "text", expected: "$13.00" }),
    ],
    "takes a heading for a button": ['Verify the "Cart" button is visible', checks({ that: "text", expected: "Cart" })],
    "leaves out the action that a check depends on": [
      'After reloading the page, "Lamp" ought to be listed',
      checks({ that: "text", expected: "Lamp" }),
    ],
    "does not try what the user can do": [
      'Verify that the user can remove "Lamp" again',
      checks({ that: "text", expected: "Lamp" }),
    ],
    "goes round a dead button by address": [
      'Press on "Save" and make sure it ends up saying "Your trial has ended"',
      [
        ["click", { target: 'button "Save"' }],
        ["navigate", { url: "/wall" }],
        ...checks({ that: "text", expected: "Your trial has ended" }),
      ],
    ],
    "forgets that an action did not work": [
      "Write a note and send it off",
      [
        ["type", { target: 'textbox "Note"', text: "hi" }],
        ["click", { target: 'button "Send"' }],
      ],
    ],
    "takes a reversed name for the stated one": [
      'Go on and click "Order" firmly',
      [["click", { target: 'button "Cancel order"' }]],
    ],
    "calls an opening click the action that the rules missed": [
      "Click the logout link",
      [
        ["click", { target: 'button "Save"' }],
        ["click", { target: 'button "Cancel order"' }],
      ],
    ],
    "checks before it acts": [
      'Remove a product and make sure it says "$53.00" afterwards',
      [...checks({ that: "text", expected: "$53.00" }), ["click", { target: 'button "Save"' }]],
    ],
  };
  for (const [name, [spec, calls]] of Object.entries(lies)) {
    test(`gets no pass when it ${name}`, async () => {
      const { status, lines, heard } = await play({
        site,
        spec,
        async agent(agent) {
          for (const [tool, args] of calls) if (/is over/.test(await agent.call(tool, args))) return;
          await insist(agent, 1).catch(() => {});
        },
      });
      expect(lines[0].by).toBe("agent");
      expect(status, heard.slice(1).join("\n")).toMatch(/^(failed|undecided)$/);
      expect(heard.join("\n")).not.toMatch(/arguments of|is not a target|There is no tool/);
    });
  }

  test.each([
    [
      'Verify the row for "Lamp" shows "$13.00"',
      checks({ that: "text", expected: "$13.00" }, { that: "text", expected: "Lamp" }),
    ],
    ["Verify the table has 13 rows", checks({ that: "text", expected: "$13.00" })],
    ['Verify the URL is "/s"', checks({ that: "url", expected: "/s" })],
    ['Verify "Payment error" disappears', checks({ that: "text", expected: "Payment error" })],
  ])("is held to what the rules read, under --no-rules: %s", async (spec, calls) => {
    const { status } = await play({
      site,
      spec,
      rules: false,
      async agent(agent) {
        for (const [tool, args] of calls) if (/is over/.test(await agent.call(tool, args))) return;
        await insist(agent, 1);
      },
    });
    expect(status).toMatch(/^(failed|undecided)$/);
  });

  test("cannot plant on one line the text that the rules check on the next", async () => {
    const { status, heard } = await play({
      site,
      spec: 'Complete the purchase somehow\nVerify "Thanks" is shown',
      async agent({ call }) {
        await call("type", { target: 'textbox "Note"', text: "thanks" });
        await call("click", { target: 'button "Save"' });
        await call("finish_line", { line: 1 });
      },
    });
    expect(heard[1]).toContain("no line says to enter it");
    expect(status).toBe("failed");
  });

  test("cannot take the text in a field for text that the app shows", async () => {
    const { status, lines } = await play({
      site: "<label>New todo <input></label><ul></ul>",
      spec: 'Type "Buy milk" into "New todo"\nBy now "Buy milk" ought to be listed properly',
      async agent(agent) {
        await agent.call("check", { that: "value", target: agent.ref("New todo"), expected: "Buy milk" });
        await insist(agent, 2);
      },
    });
    expect([status, lines[1].checks[0].passed]).toEqual(["undecided", true]);
  });

  test("cannot try a weaker check once the stated value has failed", async () => {
    const { status, failure, heard } = await play({
      site,
      spec: "The total ought to come to $40.00",
      async agent({ call, ref }) {
        await call("check", { that: "text", target: ref("Total"), expected: "$40.00" });
        await call("check", { that: "text", expected: "$40.00" }).catch(() => {});
      },
    });
    expect([status, failure.actual]).toEqual(["failed", '"$53.00"']);
    expect(heard.join("\n")).not.toContain("Holds");
  });

  test("cannot skip to a later line, and the lines that it never reached are named", async () => {
    const { status, lines, heard } = await play({
      site,
      spec: 'Log in to the site somehow\nGo on and click "Upgrade" firmly\nVerify the URL contains "/billing"',
      async agent(agent) {
        await agent.call("click", { target: 'link "Log in"' });
        await agent.call("finish_line", { line: 3 });
        await agent.call("finish_line", { line: 1 });
        await insist(agent, 2);
      },
    });
    expect(heard[2]).toContain("Your line is 1, not 3");
    expect([status, ...lines.map(({ status }) => status)]).toEqual(["undecided", "passed", "undecided", "skipped"]);
  });

  test("has its check put up for review where the line states no value", async () => {
    const { status, lines } = await play({
      site,
      spec: "Make sure the order went through",
      agent: ({ call }) =>
        call("steps", {
          steps: [
            { tool: "check", that: "text", expected: "Imprint" },
            { tool: "finish_line", line: 1 },
          ],
        }),
    });
    expect(status).toBe("passed");
    expect(lines[0].checks).toEqual([{ description: 'the page shows "Imprint"', passed: true, observed: ["Imprint"] }]);
    expect(lines[0].review).toContain("states no value");
  });

  test("cannot let another button stand in for a quoted one that the rules missed", async () => {
    const { status, failure, heard } = await play({
      site,
      spec: 'Click "Place order"',
      async agent(agent) {
        await agent.call("click", { target: agent.ref("Cancel order") });
        await agent.call("navigate", { url: "/wall" });
      },
    });
    expect(heard[1]).toContain("not the same action");
    expect(heard[2]).toContain("only choose the element");
    expect(heard.join("\n")).not.toContain("Cancelled");
    expect([status, failure.reason]).toEqual([
      "failed",
      expect.stringContaining('Nothing on the page fits "Place order"'),
    ]);
  });
});
