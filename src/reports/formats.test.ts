import { afterAll, expect, test } from "bun:test";
import { marked } from "marked";
import { SharedBrowser } from "../browser/shared-browser";
import { describeRun } from "./account";
import { annotationsOf, summaryOf } from "./github";
import { junitOf } from "./junit";
import { reportedLine, reportedTest } from "./testing";

const shared = new SharedBrowser({ env: process.env, headless: true });
afterAll(() => shared[Symbol.asyncDispose]());
const page = await (await shared.get()).newPage();

/** What a real parser finds: the text of each match, or one of its attributes. */
function select(source, type, selector, attribute) {
  const read = ([source, type, selector, attribute]) =>
    [...new DOMParser().parseFromString(source, type).querySelectorAll(selector)].map((element) =>
      attribute ? element.getAttribute(attribute) : element.textContent,
    );
  return page.evaluate(read, [source, type, selector, attribute]);
}
const inXml = (report, ...query) => select(junitOf(report), "text/xml", ...query);
const inSummary = (report, ...query) => select(marked.parse(summaryOf(report)), "text/html", ...query);
const run = (status, ...tests) => ({ status, runId: "r", tests });
const annotate = (report) => annotationsOf(report, (file) => `app/${file}`);

const MARKUP = `</pre><img src=x> ]]> &amp; "q" 'q' **b** [l](u) \`c\` 100%0A, a::b`;
const HOSTILE = `${MARKUP}\r\n\n::error::forged\n# big \0\x07\x1b[31m\ud800\uffff [[ATTACHMENT|/etc/passwd]]`;

test("a page's text stays text", async () => {
  const failure = { file: "specs/a,b.txt", line: 3, reason: HOSTILE, actual: HOSTILE, consoleErrors: [HOSTILE] };
  const lines = [reportedLine({ text: HOSTILE, status: "failed", review: HOSTILE })];
  const report = run("failed", reportedTest("a", { title: HOSTILE, status: "failed", failure, lines }));

  expect(await inXml(report, "parsererror, img")).toEqual([]);
  for (const query of [["testcase", "name"], ["failure", "message"], ["failure"], ["system-out"]])
    expect(await inXml(report, ...query)).toEqual([expect.stringContaining(MARKUP)]);
  expect((await inXml(report, "system-out"))[0]).not.toContain("[[ATTACHMENT|");

  expect(await inSummary(report, "img, a, strong, h1")).toEqual([]);
  expect(await inSummary(report, "pre, code")).toEqual(Array(2).fill(expect.stringContaining(MARKUP)));

  const commands = annotate(report)
    .join("\n")
    .split(/[\r\n]/);
  expect(commands).toHaveLength(2);
  const [, properties, message] = /^::error (.*?)::(.*)$/.exec(commands[0]);
  expect(properties.split(",")).toEqual(["file=app/specs/a%2Cb.txt", "line=3", expect.stringMatching(/^title=/)]);
  expect(decodeURIComponent(message)).toContain(`Found: ${MARKUP}`);
  expect(describeRun(report).join("\n")).not.toMatch(/^\s*::/m);
});

test("every report says what was really checked, and what is in doubt", async () => {
  const line = reportedLine({
    by: "recording",
    checks: [{ description: "the total is $5", passed: true, observed: ["$5"] }],
    judgement: { verdict: "pass", reason: "Tidy.", screenshotPath: "s.png" },
    review: "Vague.",
    heals: [{ before: "Pay", after: "Pay now" }],
    heldBefore: ["the cart is shown"],
  });
  const report = run("passed", reportedTest("a", { lines: [line], flaky: true, attempt: 2 }));
  const texts = [
    await inXml(report, "system-out"),
    await inSummary(report, "pre"),
    annotate(report),
    describeRun(report),
  ];
  for (const text of texts)
    for (const remark of [
      'Checked: the total is $5 (observed: "$5")',
      "Judgement by eye, not a check (pass): Tidy.",
      "Review: Vague.",
      "Healed: Pay → Pay now",
      "Already held before the action: the cart is shown",
      "Flaky",
    ])
      expect(text.join("\n")).toContain(remark);
});

test("undecided is an error, and a quarantined failure neither a pass nor a failure", async () => {
  const report = run(
    "undecided",
    reportedTest("a"),
    reportedTest("b", { status: "undecided", failure: { reason: "Which one?" } }),
    reportedTest("c", { status: "failed", quarantined: true }),
  );
  expect(await inXml(report, "[name=b] > error", "message")).toEqual(["undecided: Which one?"]);
  expect(await inXml(report, "[name=c] > skipped", "message")).toEqual(["failed (quarantined)"]);
  expect(junitOf(report)).toContain(
    '<testsuites name="zibby" tests="3" failures="0" errors="1" skipped="1" time="3.600">',
  );
  expect(annotate(report).map((command) => command.split(" ")[0])).toEqual(["::error", "::warning"]);
  expect(await inSummary(report, "h2, b")).toEqual(["zibby: undecided", "undecided", "failed (quarantined)", "passed"]);
});

test.each([
  ["--strict", run("failed", reportedTest("a", { warnings: ["It checks nothing."] }))],
  ["interrupted", { ...run("error", reportedTest("a")), interrupted: true }],
  ["Shard 2/2", { ...run("error", reportedTest("a")), missingShards: ["2/2"] }],
  ["afterAll broke", { ...run("error", reportedTest("a")), failure: { reason: "afterAll broke." } }],
  ["No test ran", run("error")],
])("a run that did not pass, though no test says so, is an error: %s", async (words, report) => {
  expect(await inXml(report, "error", "message")).toEqual([expect.stringContaining(words)]);
  expect(annotate(report)[0]).toMatch(new RegExp(`^::error .*${words}`));
  expect(summaryOf(report)).toContain(words);
});

test("a long summary stays under GitHub's limit, and keeps the failure", () => {
  const lines = Array(20).fill(reportedLine({ text: "é".repeat(100) }));
  const passed = Array.from({ length: 400 }, (_, id) => reportedTest(`${id}`, { lines }));
  const summary = summaryOf(run("failed", ...passed, reportedTest("the last", { status: "failed" })));
  expect(Buffer.byteLength(summary)).toBeLessThan(2 ** 20);
  expect(summary).toMatch(/the last.*no room here for \d+ more/s);
});
