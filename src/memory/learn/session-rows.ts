// A session's folder as rows. A run and an import both come through here, so they write the same.

import { digestOf } from "../../base/digest";
import { addressesIn } from "../../language/spec/wording";
import { BASE_URL, trimmed } from "../../model/address";
import type { Event } from "../../model/event";
import { INLINE, type Test } from "../../model/test";
import { fillValue, type Value } from "../../model/value";
import type { HiddenValues } from "../../sessions/hidden-values";
import type { Rows } from "../schema";
import { printLesson, useOf } from "./lesson";
import { lessonsOf } from "./lessons";
import { type Hosts, Places } from "./place";
import { hiddenValuesOf, insightText, isPublic, statedValues, typedIn } from "./privacy";
import { runRows } from "./run-rows";
import { readSessionFiles, type SessionFiles } from "./session-files";
import { SiteFacts } from "./site-facts";
import { type Observed, type Stamp, stamped } from "./stamp";

export type SessionRows = {
  sessionId: string;
  /** For the team. */
  shared: Rows;
  /** What a test learned that did not pass at its first attempt, or failed `--strict`. It stays on this machine. */
  local: Rows;
};

/** An id holds the test's title, or the start of an inline spec, and either may hold a value. */
function testIdOf({ id, spec }: Test, hidden: HiddenValues): string {
  const [, name = "", row = ""] = /^#?(.*?)((?:\[\d+\])?(?:~\d+)?)$/s.exec(id.slice(spec.length)) ?? [];
  return spec !== INLINE && isPublic(name, hidden) ? id : `${spec}#${digestOf(name, 8)}${row}`;
}

function openedBy({ performed }: Event): Value[] {
  const calls = performed?.calls.filter(({ method }) => method === "goto") ?? [];
  return calls.flatMap(({ args: [address] }) => (address && "value" in address ? [address.value] : []));
}

function surveyOf(
  { info, preflight, result }: SessionFiles,
  hosts: Hosts,
): { hidden: HiddenValues; places: Places; start?: string } {
  const test = preflight ?? info.test;
  const { steps: events = [], variables = [], values = [] } = result ?? {};
  const given = variables.filter(({ name }) => name !== BASE_URL).flatMap(({ value }) => value ?? []);
  const lookUp = (name: string): string =>
    name === BASE_URL
      ? trimmed(preflight?.baseUrl ?? "")
      : (variables.find((use) => use.name === name)?.value ?? `{{${name}}}`);
  const fill = (value: Value): string => fillValue(value, lookUp);
  const addresses = [
    ...events.flatMap(openedBy).map(fill),
    ...events.flatMap(({ url }) => url ?? []),
    ...addressesIn(test.lines.map(({ text }) => text).join("\n")),
    preflight?.baseUrl ?? "",
  ];
  const start = addresses.find((address) => /^https?:/.test(address));
  const reached = result?.lines.filter(({ status }) => /passed|warning/.test(status)).length ?? 0;
  const typed = typedIn(
    events.map(({ step }) => step),
    fill,
  );
  // Reading the lines again would be most of the cost of a replayed test.
  const stated = reached < test.lines.length ? statedValues(test, reached) : [];
  const hidden = hiddenValuesOf(test, [...typed, ...stated, ...given, ...values], addresses);
  return { hidden, places: new Places(hosts, hidden, start), start };
}

/** It throws a ZibbyError for a session that is damaged, unfinished or of a newer format. */
export function sessionRows(folder: string, { hosts = {} }: { hosts?: Hosts } = {}): SessionRows {
  const files = readSessionFiles(folder);
  const { info, outcome, preflight, result } = files;
  // It did not run, so it says nothing of its test.
  if (outcome.status === "inactive") return { sessionId: info.id, shared: {}, local: {} };
  const { hidden, places, start } = surveyOf(files, hosts);
  const stamp: Stamp = { session_id: info.id, created_at: new Date(info.createdAt).toISOString() };
  const home = places.of(start) ?? { domain: "", page: "" };
  const history = runRows({
    ...outcome,
    status: outcome.status,
    id: info.id,
    runId: info.runId,
    createdAt: stamp.created_at,
    testId: testIdOf(info.test, hidden),
    spec: info.test.spec,
    domain: home.domain,
    model: (result?.agent ?? preflight?.agent)?.model,
    lines: result?.lines,
    sparedLines: result?.sparedLines,
  });
  // A re-execution is an experiment, so only what it cost counts.
  if (info.parent) return { sessionId: info.id, shared: { spend: history.spend }, local: {} };
  if (!result || !preflight) return { sessionId: info.id, shared: history, local: {} };

  const hasPassed = outcome.status === "passed" && result.passed;
  const isTrusted = hasPassed && outcome.attempt === 1 && !outcome.failsStrict;
  const seen = new SiteFacts(result.steps, places, hidden);
  const uses = (result.recalled ?? []).map(({ id, wording, fitted, ...place }): Observed<"selector_history"> => {
    return { ...place, target: wording, selector: useOf(id), succeeded: fitted && hasPassed, about: [id] };
  });
  const insights = (result.insights ?? []).map(({ category, content: text, url }): Observed<"insights"> => {
    const content = insightText(text, hidden);
    return { ...(places.of(url) ?? home), category, content, spec_path: info.test.spec, about: content };
  });
  // A workflow's own agent need not say where a line ends, so its steps cannot be replayed line by line.
  const isFollowed = info.workflow !== undefined && !result.agent;
  const lessons = isTrusted && !isFollowed ? lessonsOf({ test: preflight, result, hidden }) : [];
  const resolutions = lessons.flatMap(({ kind, url, wording, lesson }): Observed<"resolutions">[] => {
    const place = places.of(url);
    return place ? [{ ...place, kind, wording, steps: printLesson(lesson, wording), about: [kind, wording] }] : [];
  });
  const learned: Rows = {
    selector_history: stamped("selector_history", [...seen.selectors(), ...uses], stamp),
    page_model: stamped("page_model", seen.controls(), stamp),
    page_transitions: stamped("page_transitions", seen.transitions(), stamp),
    waits: stamped("waits", seen.waits(), stamp),
    insights: stamped("insights", insights, stamp),
    resolutions: stamped("resolutions", resolutions, stamp),
  };
  return {
    sessionId: info.id,
    shared: isTrusted ? { ...history, ...learned } : history,
    local: isTrusted ? {} : learned,
  };
}
