import { expect, test } from "bun:test";
import { printLesson, useOf } from "../learn/lesson";
import { Memory } from "../memory";
import { rowOf } from "../testing";
import { listEntries } from "./entries";
import { projectThatSpent } from "./testing";

const WORDING = "look for <quote1>";
const STEP = { kind: "click", target: { name: ["Search"], quoted: true } };

test("each kind of entry is told in words, by its newest observation", async () => {
  using project = await projectThatSpent([]);
  let day = 0;
  const seen = (table, item, values) =>
    rowOf(table, { id: `${++day}`, item, created_at: `2026-03-1${day}T00:00:00Z`, domain: "shop.test", ...values });
  const steps = printLesson({ steps: [{ step: STEP }], data: [] }, WORDING);
  using memory = await Memory.open({ root: project.path, ...project });
  memory.add({
    resolutions: [
      seen("resolutions", "a", { wording: WORDING, steps }),
      seen("resolutions", "b", { wording: "edited", steps }),
    ],
    selector_history: [
      seen("selector_history", "c", { target: "Pay", selector: "#pay", succeeded: true }),
      seen("selector_history", "d", { target: WORDING, selector: useOf("1") }),
    ],
    page_model: [seen("page_model", "e", { role: "button", name: "Pay", selector: "#pay" })],
    page_transitions: [seen("page_transitions", "f", { triggered_by: "click Pay", to_page: "/done" })],
  });
  memory.add(
    {
      selector_history: [seen("selector_history", "c", { target: "Pay" })],
      waits: [seen("waits", "g", { waited_after: "click Pay", duration_ms: 900 })],
    },
    { local: true },
  );

  const { entries } = await listEntries(project);
  expect(entries.map(({ kind, text, timesSeen, local }) => [kind, text, timesSeen, local])).toEqual([
    ["wait", "900 ms after click Pay", 1, true],
    ["selector", "Pay failed", 2, false],
    ["transition", "click Pay → /done", 1, false],
    ["element", 'button "Pay" → #pay', 1, false],
    ["resolution", "edited → steps that this zibby cannot read", 1, false],
    ["resolution", expect.stringMatching(/^look for <quote1> → click "Search"/i), 1, false],
  ]);
  expect(await listEntries({ ...project, search: "CLICK pay", limit: 1 })).toMatchObject({
    total: 2,
    entries: [{ id: "g" }],
  });
});
