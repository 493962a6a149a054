// Random CI runs, played through the scheduler with only the browser's work made up, and read back from every place.

import { afterAll, expect, test } from "bun:test";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { runInNewContext } from "node:vm";
import fc from "fast-check";
import { tempProject } from "../../../tests/support/executable";
import { fuzz } from "../../../tests/support/fuzz";
import { EXIT } from "../../base/errors";
import { loadProject } from "../../base/project/project";
import { BrowserPool } from "../../browser/browser-pool";
import { syncRun } from "../../hub/client/sync";
import { deleteRun, getRun } from "../../hub/routes/results";
import { testHub } from "../../hub/testing";
import { sessionRows } from "../../memory/learn/session-rows";
import { commitOf } from "../../memory/run-memory";
import { concludeRun, exitCodeOf } from "../../model/verdict";
import { FILES } from "../../sessions/format";
import { sessionsFolder } from "../../sessions/session";
import { writeReport } from "../../studio/report/report";
import { Catalog } from "../history/catalog";
import { listSessions } from "../history/listing";
import { suiteOf } from "../identity";
import { runAll } from "../schedule";
import { annotationsOf, summaryOf } from "./github";
import { junitOf } from "./junit";
import { mergeReports } from "./merge";
import { savePart } from "./part";
import { readReports } from "./read";
import { shardOf } from "./shard";
import { reportedLine } from "./testing";
import { writeReports } from "./write";

const mostly = (usual, ...rare) => fc.oneof({ arbitrary: fc.constant(usual), weight: 5 }, fc.constantFrom(...rare));
const several = (arbitrary, minLength, maxLength) => fc.array(arbitrary, { minLength, maxLength });

/** What each of up to three tests comes to, in a first attempt and in a retry. */
const Fates = several(
  several(mostly("passed", "failed", "failed", "undecided", "error", "warned", "inactive"), 2, 2),
  3,
  3,
);
const Try = fc.record({ fates: Fates, mishap: mostly("none", "none", "none", "interrupted", "afterAll") });
const Suite = fc.record({
  /** Two suites may hold the same tests, and then differ in their setup. */
  folder: fc.constantFrom("shop", "blog"),
  quarantined: several(mostly(false, true), 1, 3),
  strict: fc.boolean(),
  retries: fc.nat(1),
  isSharded: mostly(true, false),
  /** Each shard's tries. One with none never reported. */
  shards: several(fc.oneof({ arbitrary: several(Try, 1, 3), weight: 9 }, fc.constant([])), 1, 3),
});
const CiRun = fc.record({ isGithub: fc.boolean(), suites: several(Suite, 1, 3), arrival: fc.infiniteStream(fc.nat()) });

const shardsOf = ({ isSharded, shards }) => (isSharded ? shards : shards.slice(0, 1));

// The oracle: the manual's rules, with none of the product's code.
const RANK = { passed: 0, undecided: 1, incomplete: 2, error: 3, failed: 4 };
const EXITS = { passed: 0, failed: 1, undecided: 2, error: 3, incomplete: 3 };
const worst = (words) => words.reduce((a, b) => (RANK[b] > RANK[a] ? b : a), "passed");

function expectedOfTry(suite, index, { fates, mishap }) {
  const tests = suite.quarantined.flatMap((isQuarantined, at) => {
    if (at % shardsOf(suite).length !== index) return [];
    const [first, second] = fates[at];
    const isRetried = suite.retries > 0 && (first === "failed" || first === "error");
    const fate = isRetried && second !== "inactive" ? second : first;
    const hasPassed = fate === "passed" || fate === "warned";
    const isDoubtful = fate === "warned" || fate === "inactive" || (hasPassed && isRetried);
    const own = isDoubtful ? (suite.strict ? "failed" : "passed") : fate;
    const counts = isQuarantined ? "passed" : own;
    return [
      { counts, hasPassed, sessions: isRetried ? 2 : 1, isShared: hasPassed && !isRetried && counts === "passed" },
    ];
  });
  return { tests, status: worst([...tests.map(({ counts }) => counts), mishap === "none" ? "passed" : "error"]) };
}

function expectedOfRun(suites) {
  // Nothing can be known of a suite of which nothing was heard.
  const heard = suites.filter((suite) => shardsOf(suite).some((tries) => tries.length > 0));
  const lasts = heard.flatMap((suite) =>
    shardsOf(suite).map((tries, index) =>
      tries.length > 0 ? expectedOfTry(suite, index, tries.at(-1)) : { status: "incomplete", tests: [] },
    ),
  );
  const tests = lasts.flatMap(({ tests }) => tests);
  return {
    status: worst(lasts.map(({ status }) => status)),
    tests: tests.length,
    passed: tests.filter(({ hasPassed }) => hasPassed).length,
    sessions: tests.reduce((sum, { sessions }) => sum + sessions, 0),
  };
}

const team = await testHub();
const home = tempProject({ ".zibby/.keep": "" });
const project = await loadProject(home.path, {});
afterAll(() => Promise.all([team[Symbol.asyncDispose](), home[Symbol.dispose]()]));
const signedIn = await fetch(`${team.url}/sign-in`, {
  method: "POST",
  headers: { origin: team.url },
  body: new URLSearchParams({ token: team.token }),
  redirect: "manual",
});
const headers = { cookie: signedIn.headers.get("set-cookie").split(";")[0] };
const quiet = { note() {}, runStarted() {}, testSettled() {}, testStarted: () => ({ testEnded() {} }) };
const interrupt = new AbortController().signal;

function resultFor(test, session, fate) {
  const status = fate === "warned" ? "passed" : fate;
  const result = {
    ...{ status, passed: status === "passed", success: true, durationMs: 1 },
    ...{ lines: [reportedLine()], details: [], steps: [], dialogs: [], variables: [] },
    notes: fate === "warned" ? ["It checks nothing."] : [],
    insights: [{ category: "general", content: "It is quick.", url: "http://127.0.0.1/" }],
  };
  session.write(FILES.result("preflight"), { ...test, assertions: [] });
  return result;
}

/** One `zibby test`. */
async function playTry(suite, name, index, { fates, mishap }, runId) {
  const all = suite.quarantined.map((isQuarantined, at) => ({
    ...{ id: `${suite.folder}/${at}`, spec: `${suite.folder}/${at}`, title: `${at}`, data: {}, lines: [], asides: [] },
    tags: isQuarantined ? ["quarantine"] : [],
  }));
  const total = shardsOf(suite).length;
  const left = structuredClone(fates);
  const settings = { strict: suite.strict, variables: {}, secrets: [] };
  const browser = { get: async () => undefined, checkConnection() {} };
  const handles = { project, interrupt, settings, browser };
  const frontEnd = (test, { session }) => ({ execute: async () => resultFor(test, session, left[test.title].shift()) });
  const plan = { workers: 1, repeat: 1, bail: false, retries: suite.retries };
  const tests = await runAll(shardOf(all, { index: index + 1, total }).tests, plan, {
    runId,
    pool: new BrowserPool([{ browser }], () => {}),
    handles,
    reporter: quiet,
    frontEnd,
  });
  // No two tries end at one instant.
  await Bun.sleep(2);
  const facts = {
    ...{ runId, tests, suite: suiteOf(all, project), setup: name },
    shard: suite.isSharded ? { index: index + 1, total } : undefined,
    interrupted: mishap === "interrupted" || undefined,
    failure: mishap === "afterAll" ? { reason: "The hook broke." } : undefined,
  };
  return concludeRun(facts, suite.strict);
}

/** What a CI service makes of a report. JUnit and annotations can only say whether it passed. */
function shownInCi(report, exit = exitCodeOf(report)) {
  return {
    exit,
    heading: /^## zibby.*: (\w+)/.exec(summaryOf(report))[1],
    isJunitClean: !/<(failure|error)[ >]/.test(junitOf(report)),
    hasNoError: !annotationsOf(report, (file) => file).some((command) => command.startsWith("::error")),
  };
}

function dueInCi(standing) {
  const hasPassed = standing === "passed";
  const heading = standing === "incomplete" ? "error" : standing;
  return { exit: EXITS[standing], heading, isJunitClean: hasPassed, hasNoError: hasPassed };
}

async function shownInReport(places, run) {
  const out = join(home.path, "site");
  await writeReport(project, { places, out, run });
  const answer = (route) => {
    const document = { currentScript: {} };
    runInNewContext(readFileSync(join(out, "api", `${route}.js`), "utf8"), { document, JSON });
    return document.currentScript.data;
  };
  return listSessions({ rows: answer("sessions"), runs: answer("runs") }, {});
}

/** Two suites with the same tests and split can stand in for each other's missing shard, as the manual says. */
const hasTwinWithGap = (suites) =>
  [
    ...Map.groupBy(suites, (suite) => `${suite.folder} ${suite.quarantined.length} ${suite.shards.length}`).values(),
  ].some((twins) => twins.filter(({ shards }) => shards.some(({ length }) => length === 0)).length > 1);

test("every place gives a run the verdict that the manual's rules do", async () => {
  const seen = new Set();
  const property = fc.asyncProperty(CiRun, async ({ isGithub, suites, arrival }) => {
    const expected = expectedOfRun(suites);
    fc.pre(expected.tests > 0 && !hasTwinWithGap(suites));
    seen.add(expected.status);
    const out = join(home.path, "out");
    for (const folder of [out, sessionsFolder(project)]) rmSync(folder, { recursive: true, force: true });
    const run = isGithub ? "github-1-1" : "night";
    await team.admin.call(deleteRun, { params: { id: run } }).catch(() => {});

    const reports = [];
    for (const [name, suite] of suites.entries())
      for (const [index, tries] of shardsOf(suite).entries())
        for (const [number, one] of tries.entries()) {
          const report = await playTry(suite, `${name}`, index, one, isGithub ? `github-1-${number + 1}` : run);
          const due = expectedOfTry(suite, index, one);
          expect(shownInCi(report)).toEqual({ ...dueInCi(due.status), ...(report.interrupted && { exit: 130 }) });

          const { message, isPushed } = commitOf(report, suite.strict);
          expect(message).toContain(`(${due.status}): `);
          expect(isPushed).toBe(due.tests.some(({ hasPassed, counts }) => hasPassed && counts === "passed"));
          const shared = report.tests.map(({ sessionPath }) =>
            Boolean(sessionRows(sessionPath).shared.insights?.length),
          );
          expect(shared).toEqual(due.tests.map(({ isShared }) => isShared));

          savePart(sessionsFolder(project), report);
          const order = arrival.next().value;
          await writeReports(report, { report: join(out, `${order}-${reports.length}.json`) }, project);
          reports.push({ report, order, strict: suite.strict });
        }

    const realEnv = { ZIBBY_API_URL: team.url, ZIBBY_USER_TOKEN: team.token, HOME: home.path };
    for (const { report, strict } of reports.toSorted((a, b) => a.order - b.order))
      expect(await syncRun(report, { project, realEnv, interrupt, reporter: quiet, strict })).toMatchObject({
        status: "uploaded",
      });

    const merged = mergeReports(await readReports([out]));
    expect(shownInCi(merged, EXIT[merged.status])).toEqual(dueInCi(expected.status));
    expect(merged.tests).toHaveLength(expected.tests);
    const onHub = await team.admin.call(getRun, { params: { id: run } });
    expect([onHub.status, onHub.tests.length]).toEqual([expected.status, expected.tests]);

    const failing = onHub.tests.filter((test) => test.failsStrict || (test.status === "failed" && !test.quarantined));
    expect(failing.length > 0).toBe(expected.status === "failed");

    const listings = {
      dashboard: await (await fetch(`${team.url}/p/default/api/sessions?run=${run}`, { headers })).json(),
      report: await shownInReport([out]),
      // A shard with no test leaves no session, so only its JSON report can show that it ran.
      ...(suites.every((suite) => shardsOf(suite).length <= suite.quarantined.length) && {
        lastRun: await shownInReport([], "last"),
        studio: await new Catalog(sessionsFolder(project)).list({ run }),
      }),
    };
    for (const [place, { run, total }] of Object.entries(listings))
      expect({ [place]: { ...run, sessions: total } }).toMatchObject({ [place]: expected });
  });
  await fuzz(property, 60);
  expect([...seen].sort()).toEqual(Object.keys(RANK).sort());
});

test("a run of which nothing reported has not passed", async () => {
  expect(() => mergeReports([])).toThrow("There is no report to merge.");
  await expect(team.admin.call(getRun, { params: { id: "silent" } })).rejects.toThrow("silent");
});

test("a run that said how many parts it has waits for a suite of which no shard reported", async () => {
  const realEnv = { ZIBBY_API_URL: team.url, ZIBBY_USER_TOKEN: team.token, HOME: home.path };
  const files = [];
  const finish = async (folder) => {
    const suite = { folder, quarantined: [false], retries: 0, isSharded: true, shards: [[]] };
    const report = { ...(await playTry(suite, folder, 0, { fates: [["passed"]] }, "two-suites")), partsDue: 2 };
    await syncRun(report, { project, realEnv, interrupt, reporter: quiet });
    files.push({ path: folder, report });
    return [mergeReports(files), await team.admin.call(getRun, { params: { id: "two-suites" } })];
  };

  const [merged, onHub] = await finish("desktop");
  expect(shownInCi(merged, EXIT[merged.status])).toEqual(dueInCi("incomplete"));
  expect(onHub).toMatchObject({ status: "incomplete", missingParts: 1 });
  expect(mergeReports([{ path: "merged", report: merged }]).status).toBe("error");
  expect((await finish("phone")).map(({ status }) => status)).toEqual(["passed", "passed"]);
});
