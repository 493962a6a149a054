import { beforeAll, describe, expect, test } from "bun:test";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scriptedAgents } from "../../../tests/support/scripted-agent";
import { sessionRows } from "./session-rows";

describe("a session's rows", () => {
  const { play, project } = scriptedAgents();
  const site = {
    "": `<label>Name <input></label><button onclick="setTimeout(() => location = 'done/42', 2500)">Send</button>`,
    "done/42": "<h1>Sent</h1>",
  };
  let original = "";
  let copies = 0;
  /** A copy of the session, in which each file is changed as JSON, or removed for null. */
  function copyWith(changes) {
    const folder = join(project.path, `copy${++copies}`);
    cpSync(original, folder, { recursive: true });
    for (const [name, change] of Object.entries(changes)) {
      const path = join(folder, name);
      if (change) writeFileSync(path, JSON.stringify(JSON.parse(readFileSync(path, "utf8")), change));
      else rmSync(path);
    }
    return folder;
  }
  const setting = (name, to) => (key, value) => (key === name ? to : value);
  beforeAll(async () => {
    const spec = 'Type "Ann" into "Name"\nClick "Send"\nVerify "Sent" is visible';
    original = (
      await play({ name: "form", site, spec, config: { timeouts: { step: 10_000 } }, settings: { recordings: "use" } })
    ).sessionPath;
  });

  test("tell what it met, and are the same wherever the folder lies", () => {
    const { shared, local } = sessionRows(original);
    expect(local).toEqual({});
    expect(shared).toMatchObject({
      test_runs: [
        {
          test_id: "form.txt",
          domain: expect.stringMatching(/^127.0.0.1:\d+$/),
          passed: true,
          rules_lines: 3,
          checks_passed: 1,
        },
      ],
      spend: [{ agent: "none", input_tokens: 0, cost_micros: null }],
      selector_history: [{ page: "/form", target: '"Name"', succeeded: true }, { target: '"Send"' }],
      page_model: [
        { role: "textbox", name: "Name", fingerprint: expect.stringMatching(/^field \w{4}$/) },
        { role: "button" },
      ],
      page_transitions: [{ page: "/form", to_page: "/form/done/:id", triggered_by: 'click "Send"' }],
    });
    expect(shared.waits.find(({ waited_after }) => waited_after === 'click "Send"').duration_ms).toBeGreaterThan(500);
    expect(sessionRows(copyWith({})).shared).toEqual(shared);
  });

  test.each([
    ["status", "error"],
    ["attempt", 2],
  ])("stay local, but for the run and its spend, where its %s is %p", (name, value) => {
    const { shared, local } = sessionRows(copyWith({ "outcome.json": setting(name, value) }));
    expect(Object.keys(shared)).toEqual(["test_runs", "spend"]);
    expect(local.selector_history).toHaveLength(2);
  });

  test("hash a title that holds a value", () => {
    const titled = (id) =>
      sessionRows(copyWith({ "session.json": (key, value) => (key === "test" ? { ...value, id } : value) }));
    expect(titled("form.txt#greet-ann[2]").shared.spend[0].test_id).toMatch(/^form\.txt#[\da-f]{8}\[2\]$/);
    expect(titled("form.txt#greet[2]").shared.spend[0].test_id).toBe("form.txt#greet[2]");
  });

  test("come from a session that has no outcome and no pages too", () => {
    const older = (key, value) => (/^(url|control|values|sparedLines)$/.test(key) ? undefined : value);
    const { shared } = sessionRows(copyWith({ "outcome.json": null, "execute_live/result.json": older }));
    const { test_runs, spend } = sessionRows(original).shared;
    expect(shared).toMatchObject({ test_runs, spend, selector_history: [] });
  });

  test.each([
    [{ "outcome.json": null, "execute_live/result.json": null }, "did not finish"],
    [{ "execute_live/result.json": setting("lines", 7) }, "is damaged"],
    [{ "session.json": setting("formatVersion", 2) }, "has format 2"],
    [{ "session.json": null }, "is not a session"],
  ])("are refused for %j", (changes, words) => expect(() => sessionRows(copyWith(changes))).toThrow(words));
});
