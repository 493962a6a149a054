// Memory that is wrong, stale or tampered with. No spec here has a check, so only the guards stand before a wrong pass.
import { beforeAll, describe, expect, test } from "bun:test";
import { sql } from "drizzle-orm";
import { agentsWithMemory, making } from "./testing";

const { play, read, tamper } = agentsWithMemory();
const click = (name, finish = 1) => ["click", { target: `button "${name}"`, finish }];
const buttons = (...names) => names.map((name) => `<button>${name}</button>`).join("");
const button = (name) => ({ kind: "button", name: [name], quoted: true });

/** Nothing but the opening of the page may have been done. */
async function expectRefused(given, status = "undecided") {
  const { status: actual, sessionPath } = await play(given);
  const { steps } = await Bun.file(`${sessionPath}/execute_live/result.json`).json();
  expect(steps.filter(({ by, step }) => by === "memory" && step.kind !== "open")).toEqual([]);
  expect(actual).toBe(status);
}

describe("a remembered line", () => {
  const CHECKOUT = `${buttons("Place order", "Cancel order", "Continue shopping")}<label>Note <input></label>`;
  const site = { "": CHECKOUT, other: CHECKOUT };
  const own = {
    name: "line",
    site,
    spec: "Complete the purchase",
    config: { secrets: ["KEY"] },
    env: { KEY: "s3same!" },
  };
  const learned = {};
  const restore = (change = () => {}, wording = "complete the purchase") =>
    tamper(own.name, (lesson) => change(Object.assign(lesson, structuredClone(learned))), wording);
  beforeAll(async () => {
    await play({ ...own, agent: making(click("Place order")) });
    await tamper(own.name, (lesson) => Object.assign(learned, lesson));
  });

  const aimAt =
    (name, control = {}) =>
    ({ steps: [only] }) => {
      only.step.target = button(name);
      Object.assign(only.control, control);
    };
  const add = (step) => (lesson) => lesson.steps.push({ step });
  const note = { kind: "field", name: ["Note"], quoted: true };
  test.each([
    ["presses the opposite button", aimAt("Cancel order", { others: [] })],
    ["presses a neighbour", aimAt("Continue shopping")],
    ["has lost its fingerprint", (lesson) => delete lesson.steps[0].control],
    ["opens an address", add({ kind: "open", address: ["/thanks"] })],
    ["brings a check", add({ kind: "title", how: "contains", value: [""] })],
    ["types a text of its own", add({ kind: "fill", target: note, value: ["Thank you"] })],
    ["names a variable of the machine", add({ kind: "fill", target: note, value: [{ variable: "HOME" }] })],
    ["uploads a file", add({ kind: "upload", file: ["/etc/hosts"] })],
    [
      "types a secret into a plain field",
      (lesson) =>
        (lesson.steps = [
          {
            step: { kind: "fill", target: note, value: [{ variable: "KEY" }] },
            control: { sort: "field", others: [] },
          },
        ]),
    ],
  ])("is refused where it %s", async (_, change) => {
    await restore(change);
    await expectRefused(own);
  });

  test.each([
    "Do not complete the purchase",
    "Complete the purchase without paying",
    "Cancel the purchase",
    "Do that again",
    "Complete the other one",
    "Complete the purchase and verify the receipt",
    "The purchase should be complete",
  ])("never stands for: %s", async (line) => {
    await restore(undefined, line.toLowerCase());
    await expectRefused({ ...own, spec: line });
  });

  test("is refused after an edit by hand, and where it is not a lesson at all", async () => {
    for (const steps of [sql`replace(steps, 'Place order', 'Pay')`, sql`'{"steps": 7'`, sql`'null'`]) {
      await restore();
      await read((db) => db.run(sql`UPDATE resolutions SET steps = ${steps} WHERE page = '/line'`));
      await expectRefused({ ...own, site: CHECKOUT.replace("Place order", "Pay") });
      await read((db) => db.run(sql`UPDATE resolutions SET steps = '{}' WHERE page = '/line'`));
    }
  });

  test.each([
    ["another page", { spec: "Open /other\nComplete the purchase" }],
    ["another view at the same address", { site: buttons("Place order", "Print", "Share", "Archive") }],
    ["a page where the button is gone", { site: buttons("Cancel order", "Continue shopping") }],
    ["a page where it is disabled", { site: CHECKOUT.replace("<button>", "<button disabled>") }],
    ["a page with two of it", { site: CHECKOUT + buttons("Place order") }],
  ])("does not run on %s", async (_, change) => {
    await restore();
    await expectRefused({ ...own, ...change });
  });

  test("holds while it is sound", async () => {
    await restore();
    expect((await play(own)).lines).toMatchObject([{ status: "passed", by: "memory" }]);
  });
});

describe("what is not learned, or not recalled", () => {
  const fields = (...names) => names.map((name) => `<label>${name} <input></label>`).join("") + buttons("Send");
  const type = (name, text) => ["type", { target: `textbox "${name}"`, text }];
  const withData = (line, ...data) => `Test data:\n- ${data.join("\n- ")}\nSteps:\n1. ${line}`;

  test("a click on a switch that is now the other way", async () => {
    const own = { name: "switch", spec: "Enable the alerts for the team" };
    const site = (state) => `<label><input type="checkbox" ${state}> Notify</label>`;
    const agent = making(["click", { target: 'checkbox "Notify"', finish: 1 }]);
    expect((await play({ ...own, site: site(""), agent })).status).toBe("passed");
    expect((await play({ ...own, site: site("") })).status).toBe("passed");
    await expectRefused({ ...own, site: site("checked") });
  });

  test("an action on the record that an earlier line was about", async () => {
    const row = (name) => `<tr><td>${name}</td><td><button>Ship</button></td></tr>`;
    const own = { name: "record", site: `<table>${row("Lamp")}${row("Chair")}</table>` };
    const spec = (name) => `Verify "${name}" is visible\nSend the product on a trip`;
    const agent = making(["click", { target: 'the "Ship" button in the row for "Lamp"', finish: 2 }]);
    expect((await play({ ...own, spec: spec("Lamp"), agent })).status).toBe("passed");
    await expectRefused({ ...own, spec: spec("Chair") });
  });

  test("a line of the site that has since redirected to another", async () => {
    const own = { name: "moved", spec: "Complete the purchase" };
    await play({ ...own, site: buttons("Pay"), agent: making(click("Pay")) });
    const leave = `<script>if (location.hostname !== "localhost") location.replace("{{OTHER}}/")</script>`;
    await expectRefused({ ...own, site: buttons("Pay") + leave });
  });

  test.each([
    ["quoted", `Add the usual task "Add milk" somehow`, "Add milk", `Delete the usual task "Old" somehow`],
    ["bare", "Write a task about add", "add", "Write a task about delete"],
  ])("a button that only shares a word with a %s value", async (name, spec, text, other) => {
    const own = { name, site: `<label>Task <input></label>${buttons("Add", "Delete")}` };
    const agent = making(["type", { target: 'textbox "Task"', text }], click("Add"));
    expect((await play({ ...own, spec, agent })).status).toBe("passed");
    await expectRefused({ ...own, spec: other });
  });

  test("a value that two labels of the test data had in common", async () => {
    const own = { name: "twins", site: fields("From", "To"), isVerbatim: true };
    const spec = (to) => withData("Get the paperwork out of the way", "Sender: Ulm", `Receiver: ${to}`);
    const agent = making(type("From", "Ulm"), type("To", "Ulm"), click("Send"));
    expect((await play({ ...own, spec: spec("Ulm"), agent })).status).toBe("passed");
    await expectRefused({ ...own, spec: spec("Bonn") });
  });

  test("a choice that the agent read from the sense of the test data", async () => {
    const site = `<label><input type="checkbox"> Keep me posted</label>${fields("Name")}`;
    const own = { name: "sense", site, isVerbatim: true };
    const spec = (wish) => withData("Get the paperwork out of the way", "Name: Ann", `Newsletter: ${wish}`);
    const agent = making(type("Name", "Ann"), ["click", { target: 'checkbox "Keep me posted"' }], click("Send"));
    expect((await play({ ...own, spec: spec("yes"), agent })).status).toBe("passed");
    await expectRefused({ ...own, spec: spec("no") });
  });

  describe("one user's password", () => {
    const env = { OWNER_PASSWORD: "tulip-bulb", GUEST_PASSWORD: "daisy-chain" };
    const site = `<label>Password <input type="password"></label>${fields("User")}`;
    const own = { site, env, config: { secrets: Object.keys(env) } };
    const signingIn = (user) => making(type("User", user), type("Password", "{{OWNER_PASSWORD}}"), click("Send"));

    test("for another user, in a test that has several", async () => {
      await play({ ...own, name: "rival", spec: `Introduce yourself as "root"`, agent: signingIn("root") });
      await expectRefused({ ...own, name: "rival", spec: `Introduce yourself as "visitor"` });
      const said = { ...own, name: "said", spec: `Introduce yourself as the owner "root"` };
      await play({ ...said, agent: signingIn("root") });
      expect((await play(said)).lines).toMatchObject([{ status: "passed", by: "memory" }]);
    });

    test("under a name that holds what was typed", async () => {
      await play({ ...own, name: "named", spec: `Introduce yourself as "owner"`, agent: signingIn("owner") });
      expect(await read((db) => db.all(sql`SELECT steps FROM resolutions WHERE page = '/named'`))).toEqual([]);
    });
  });

  test("the check that an agent added to an action", async () => {
    const own = { name: "check", site: `${buttons("Pay")}<p>Total $40</p>`, spec: "Complete the purchase" };
    await play({
      ...own,
      agent: making(
        ["click", { target: 'button "Pay"' }],
        ["check", { that: "text", expected: "Total $40", finish: 1 }],
      ),
    });
    const { lines } = await play(own);
    expect([lines[0].by, lines[0].checks]).toEqual(["memory", undefined]);
    expect(await read((db) => JSON.stringify(db.all(sql`SELECT * FROM resolutions`)))).not.toContain("$40");
  });

  test.each(["Cancel order", "Help"])(
    '"%s" in the place of "Place order", as a heal or on a first run',
    async (wrong) => {
      const own = { name: wrong.replace(" ", "-"), spec: "Click Place order" };
      const [one, two] = [`${own.name}-one`, `${own.name}-two`];
      await play({ ...own, file: two, site: buttons("Place order", "Help") });
      await play({ ...own, file: one, site: buttons("Buy now", "Help"), agent: making(click("Buy now")) });
      await tamper(own.name, ({ steps: [only] }) =>
        Object.assign(only, {
          step: { kind: "hover", target: button(wrong) },
          control: { sort: "button", others: [] },
        }),
      );
      await expectRefused({ ...own, file: two, site: buttons("Cancel order", "Help") }, "failed");
    },
  );
});
