import { describe, expect, test } from "bun:test";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { runScripts } from "../../../tests/support/scenarios";
import { scriptedAgents } from "../../../tests/support/scripted-agent";
import { Config } from "../../base/project/config";
import { sumOf } from "../../model/recording";
import { approve } from "../../suite/approvals/approve";
import { byOf } from "./testing";

const button = (name, more = "") => `<button onclick="document.body.append('Done'); ${more}">${name}</button>`;
const sections = (billing, news = "", title = "Billing") =>
  `<section><h2>${title}</h2>${billing}</section><section><h2>Newsletter</h2>${news}</section>`;

describe("a replay", () => {
  const driver = scriptedAgents();
  const root = driver.project.path;
  const approveAll = () => approve({ root, env: {}, config: Config.parse({}) }, async () => true);
  const specOf = (name) => readFileSync(join(root, `${name}.txt`), "utf8");
  /** Without `spec`, it runs the file as it now is. */
  const play = (name, site, spec, { settings, ...rest } = {}) =>
    driver.play({
      name,
      site,
      ...(spec ? { spec } : { spec: specOf(name), isVerbatim: true }),
      settings: { recordings: "use", ...settings },
      ...rest,
    });

  test("needs the same sort of element, however it is built", async () => {
    const run = (control) => play("sort", `<p>Total</p>${control}`, 'Click "Pay"\nVerify "Total" is shown');
    await run(button("Pay"));
    for (const same of ['<a href="#">Pay</a>', '<div style="cursor: pointer">Pay</div>'])
      expect((await run(same)).status).toBe("passed");
    for (const other of ["<h2>Pay</h2>", '<label><input type="checkbox"> Pay</label>'])
      expect((await run(other)).failure.reason).toContain('"Pay" was a button or a link');
  });

  test("and its script need the same section", async () => {
    const spec = 'Click "Save"\nVerify "Done" is shown';
    const script = readFileSync((await play("here", sections(button("Save")), spec)).files.script, "utf8");
    await play("moved", sections(button("Save")), spec);
    const { status, failure } = await play("moved", sections("", button("Save")), spec);
    expect([status, failure.reason]).toEqual(["failed", expect.stringContaining('it is under "Newsletter"')]);

    const folder = join(root, "scripts");
    mkdirSync(folder);
    writeFileSync(join(folder, "a.sound.spec.js"), script);
    writeFileSync(join(folder, "a.broken.spec.js"), `${script.replaceAll("/here", "/moved")}\ntest.fail();\n`);
    const errors = await runScripts(folder);
    expect([errors.get("a.sound.spec.js"), errors.get("a.broken.spec.js")]).toEqual([
      undefined,
      expect.stringContaining('is under "Newsletter"'),
    ]);
  });

  test("takes a variable's new value in a title, but another title only once it is approved", async () => {
    const spec = 'Type "{{who}}" into "Name"\nClick "Save"\nVerify "Done" is shown';
    const run = (title, who) =>
      play("title", sections(`<label>Name <input></label>${button("Save")}`, "", title), spec, {
        settings: { variables: { who } },
      });
    await run("Card of Al (1)", "Al");
    expect((await run("Card of Greta (2)", "Greta")).status).toBe("passed");
    const { status, failure } = await run("Wallet of Al", "Al");
    expect([status, failure.reason]).toEqual(["undecided", expect.stringContaining('→ "Wallet of Al"')]);
    await approveAll();
    expect((await run("Wallet of Bo", "Bo")).status).toBe("passed");
  });

  test("does not confirm a dialog that now asks about something destructive", async () => {
    const run = (question) => play("risky", `<dialog open><p>${question}</p>${button("OK")}</dialog>`, 'Click "OK"');
    await run("Delete the file?");
    const { status, lines } = await run("Delete the account?");
    expect([status, lines[0].approvals]).toEqual(["undecided", undefined]);
  });

  test("lists every rename in one run, keeps nothing of it, and passes once they are written into the spec", async () => {
    const site = (email, save) =>
      `<label>${email} <input name="email"></label><label>Password <input type="password"></label>${button(save, "this.remove()")}`;
    const spec = `Type "a@b.test" into Email and "maple-tree-42" into Password
      Verify the "Email" field contains "a@b.test"
      Click "Save"
      Verify the "Save" button is not shown`;
    const { path } = (await play("renames", site("Email", "Save"), spec)).recording;
    const recorded = readFileSync(path, "utf8");
    const renamed = site("Work email", "Save profile");
    const waiting = await play("renames", renamed, spec);
    expect([waiting.status, waiting.recording, readFileSync(path, "utf8")]).toEqual(["undecided", undefined, recorded]);
    expect(waiting.failure.reason).toBe('2 changes await approval: "Email" → "Work email"; "Save" → "Save profile".');
    expect(readFileSync(waiting.files.script, "utf8")).toContain("throw new Error(");
    expect(readFileSync(join(root, ".zibby/output/approvals/renames.txt.json"), "utf8")).not.toContain("maple");

    await approveAll();
    expect(specOf("renames").split("\n")).toEqual([
      '- Type "a@b.test" into "Work email" and "maple-tree-42" into Password',
      '- Verify the "Work email" field contains "a@b.test"',
      '- Click "Save profile"',
      '- Verify the "Save profile" button is not shown',
    ]);
    const next = await play("renames", renamed);
    expect([next.status, new Set(byOf(next)), next.lines.some(({ healed }) => healed)]).toEqual([
      "passed",
      new Set(["recording"]),
      false,
    ]);
    expect(readFileSync(path, "utf8")).not.toMatch(/"Save"|isStale/);
  });

  test("keeps an approval in the recording where the line does not say the name", async () => {
    const site = (name) => `<form onsubmit="event.preventDefault()">${button(name)}</form>`;
    const run = (name) => play("unsaid", site(name), 'Submit the form\nVerify "Done" is shown');
    await run("Place order");
    expect((await run("Place test order")).status).toBe("undecided");
    await approveAll();
    expect((await run("Place test order")).status).toBe("passed");
    expect(existsSync(join(root, ".zibby/output/approvals/unsaid.txt.json"))).toBe(false);
  });

  test("rewords an agent's line too, which then replays with no agent", async () => {
    const spec = 'Somehow get "Save" to do its thing';
    const agent = async ({ call }) => call("click", { target: 'button "Save"', finish: 1 });
    await play("prose", button("Save"), spec, { agent });
    expect((await play("prose", button("Save profile"), spec)).status).toBe("undecided");
    await approveAll();
    const { status, lines } = await play("prose", button("Save profile"));
    expect([status, lines[0].text]).toEqual(["passed", 'Somehow get "Save profile" to do its thing']);
  });

  test("heals a check only through an earlier action, and then also an absence", async () => {
    const enabled = 'Verify the "Pay" button is enabled';
    await play("check", button("Pay"), enabled);
    expect((await play("check", button("Pay now"), enabled)).status).toBe("failed");

    await play("after", button("Pay"), `Click "Pay"\n${enabled}`);
    for (const _ of [1, 2]) expect((await play("after", button("Pay now"))).status).toBe("passed");

    await play("absent", button("Pay", "this.remove()"), 'Click "Pay"\nVerify the "Pay" button is not shown');
    expect((await play("absent", button("Pay now"))).lines[1].status).toBe("failed");
  });

  test("of a recording of 0.1.0 heeds its heading, asks about its heal, and adds the place", async () => {
    const { path } = (await play("old", sections(button("Save")), 'Click "Save"')).recording;
    const json = JSON.parse(readFileSync(path, "utf8"));
    const write = (more) => {
      const [entry] = json.lines;
      entry.steps.at(-1).found = [
        { target: '"Save"', name: "Save", sort: "button", others: [], heading: "Billing", ...more },
      ];
      entry.sum = sumOf(entry);
      writeFileSync(path, JSON.stringify({ ...json, formatVersion: 1 }));
    };
    write({ as: { name: ["Save card"], quoted: true } });
    expect((await play("old", sections(button("Save card")))).lines[0].approvals).toMatchObject([
      { after: "Save card" },
    ]);
    write({});
    expect((await play("old", sections("", button("Save")))).status).toBe("failed");
    expect((await play("old", sections(button("Save")))).status).toBe("passed");
    const [found] = JSON.parse(readFileSync(path, "utf8")).lines[0].steps.at(-1).found;
    expect([found.heading, found.place]).toEqual([
      undefined,
      { sections: ["Billing"], elsewhere: [expect.any(String)] },
    ]);
  });
});
