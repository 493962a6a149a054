import { expect, test } from "bun:test";
import { marked } from "marked";
import { sharedBrowser } from "../../../tests/support/browser";
import { tempProject } from "../../../tests/support/executable";
import { describeRun } from "./account";
import { annotationsOf, summaryOf } from "./github";
import { junitOf } from "./junit";
import { reportedLine, reportedTest } from "./testing";
import { writeReports } from "./write";

const shared = sharedBrowser();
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

test("--strict is named although another test is undecided", () => {
  const report = run("failed", reportedTest("a", { flaky: true }), reportedTest("b", { status: "undecided" }));
  expect(junitOf(report)).toContain("--strict");
});

test("JUnit shows the earlier attempts, and still counts each test once", async () => {
  const attempt = (attempt, status, reason) => ({
    ...{ attempt, status, sessionId: `s${attempt}`, files: { screenshot: `/out/s${attempt}.png` } },
    failure: reason && { reason },
  });
  const earlier = [attempt(1, "failed", "No cart."), attempt(2, "error", "It crashed.")];
  const report = run(
    "failed",
    reportedTest("a", { flaky: true, attempt: 3, sessionId: "s3", attempts: [...earlier, attempt(3, "passed")] }),
    reportedTest("b", { status: "failed", sessionId: "s3", attempts: [...earlier, attempt(3, "failed", "Again.")] }),
  );
  const messages = ["failed: No cart.", "error: It crashed."];
  expect(await inXml(report, "[name=a] > flakyFailure, [name=a] > flakyError", "message")).toEqual(messages);
  expect(await inXml(report, "[name=b] > rerunFailure, [name=b] > rerunError", "message")).toEqual(messages);
  expect(await inXml(report, "flakyFailure > system-out")).toEqual([expect.stringContaining("|/out/s1.png]]")]);
  for (const text of [await inXml(report, "[name=a] > system-out"), await inSummary(report, "pre")])
    expect(text.join()).toContain("Attempt 1 (session s1) failed: No cart.");
  expect(junitOf(report)).toContain('tests="2" failures="1" errors="0"');
});

test("cases with one title have names of their own, whichever shard runs them", async () => {
  const pay = (id) => reportedTest(id, { title: "Pay" });
  const names = (...ids) => inXml(run("passed", ...ids.map(pay)), "testcase", "name");
  expect(await names("a#pay", "a#pay~2")).toEqual(["Pay", "Pay (2)"]);
  expect(await names("a#pay~2")).toEqual(["Pay (2)"]);
  // As where two suites ran the same test.
  expect(new Set(await names("a#pay", "a#pay", "a#pay~2")).size).toBe(3);
});

test("GitLab is given the screenshot alone, by its path in the repository", async () => {
  using project = tempProject();
  const attachments = async (env, ...names) => {
    const files = Object.fromEntries(names.map((name) => [name, `/builds/shop/web/out/${name}`]));
    const junit = `${project.path}/${crypto.randomUUID()}.xml`;
    await writeReports(
      run("failed", reportedTest("a", { status: "failed", files })),
      { junit },
      { root: project.path, env },
    );
    return [...(await Bun.file(junit).text()).matchAll(/\[\[ATTACHMENT\|(.+?)\]\]/g)].map(([, path]) => path);
  };
  const gitlab = { CI_PROJECT_DIR: "/builds/shop" };
  expect(await attachments(gitlab, "script", "video", "screenshot")).toEqual(["web/out/screenshot"]);
  expect(await attachments(gitlab, "script", "video")).toEqual([]);
  expect(await attachments({}, "video", "screenshot")).toEqual([
    "/builds/shop/web/out/screenshot",
    "/builds/shop/web/out/video",
  ]);
});

test("GitHub gets ten annotations of a level: the worst first, and the rest counted", () => {
  const many = (length, name, changes) => Array.from({ length }, (_, at) => reportedTest(`${name}${at}`, changes));
  const commands = annotate(
    run(
      "failed",
      ...many(12, "u", { status: "undecided" }),
      ...many(10, "w", { warnings: ["It checks nothing."] }),
      ...many(10, "n", { lines: [reportedLine({ by: "agent", checks: [{ description: "it is", passed: true }] })] }),
      reportedTest("broken", { status: "failed" }),
      reportedTest("known", { status: "failed", quarantined: true }),
    ),
  );
  const [errors, warnings, notices] = ["error", "warning", "notice"].map((level) =>
    commands.filter((command) => command.startsWith(`::${level} `)),
  );
  expect([errors.length, warnings.length, notices.length]).toEqual([10, 10, 10]);
  expect([errors[0], warnings[0]]).toEqual([expect.stringContaining("broken"), expect.stringContaining("known")]);
  expect([errors[9], warnings[9], notices[9]]).toEqual(
    ["4 more errors", "2 more warnings", "n9"].map((words) => expect.stringContaining(words)),
  );
});
