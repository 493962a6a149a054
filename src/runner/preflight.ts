import { ZibbyError } from "../base/errors";
import { peopleOf } from "../language/rules/people";
import { readingsOfTest, readTest } from "../language/rules/rules";
import type { Assertions } from "../model/results";
import { flawIn, isCheck, rememberedBy, type Step, traitsOf } from "../model/step";
import type { Test } from "../model/test";
import { parseValue, variablesIn } from "../model/value";
import { unsetVariable } from "../sessions/variables";
import type { Handles } from "./handles";
import { lacksOf } from "./lacks";

/** A line that the page must settle has no steps yet. */
function isRememberedByReading(name: string, test: Test, before: number): boolean {
  const earlier = readingsOfTest(test).slice(0, before);
  return earlier.some(({ readings = [] }) => readings.flat().flatMap(rememberedBy).includes(name));
}

function assertVariablesSet(test: Test, steps: (Step[] | undefined)[], { variables }: Handles): void {
  const remembered = new Set<string>();
  // Nobody knows yet what a function will return.
  let hasCalled = false;
  for (const [index, line] of test.lines.entries()) {
    for (const step of steps[index] ?? [parseValue(line.text)]) {
      for (const name of variablesIn(step).filter((name) => !remembered.has(name))) {
        if (!variables.has(name) && (hasCalled || isRememberedByReading(name, test, index))) continue;
        if (!variables.has(name)) throw unsetVariable(name, `${line.file}:${line.line}`);
        // Reading a variable registers it, if it is a secret, before anything is written.
        variables.get(name);
      }
      hasCalled ||= !Array.isArray(step) && traitsOf(step).runsCode !== undefined;
      if (!Array.isArray(step)) for (const name of rememberedBy(step)) remembered.add(name);
    }
  }
}

export function assertOnePersonEach({ lines }: Pick<Test, "lines">): void {
  for (const [index, { fault }] of peopleOf(lines).entries()) {
    if (fault) throw new ZibbyError(`${lines[index]?.file}:${lines[index]?.line}: ${fault.message}`, fault.hint);
  }
}

function assertNoFlaw({ lines }: Test, steps: (Step[] | undefined)[]): void {
  for (const [index, { file, line }] of lines.entries()) {
    const flaw = flawIn(steps[index]);
    if (flaw) throw new ZibbyError(`${file}:${line}: ${flaw}`, "Mend the line. zibby lint finds such faults too.");
  }
}

/** `ruled` has the steps of each line. */
export function assertMayRun(test: Test, ruled: (Step[] | undefined)[], handles: Handles): void {
  assertNoFlaw(test, ruled);
  assertVariablesSet(test, ruled, handles);
  const lack = lacksOf(test, ruled, handles.project).find(({ level }) => level === "error");
  if (lack) throw new ZibbyError(`${lack.line.file}:${lack.line.line}: ${lack.message}`, lack.hint);
}

/** Finds what would stop the test half-way, before it has changed anything in the app. */
export async function preflight(given: Test, handles: Handles): Promise<Assertions> {
  const { project, settings } = handles;
  assertOnePersonEach(given);
  const ruled = readTest(given);
  assertMayRun(given, ruled, handles);
  const baseUrl = settings.baseUrl ?? project.config.baseUrl;
  const isBeyondRules = ruled.includes(undefined) || settings.edited?.node === "preflight";
  const read = isBeyondRules ? await (await import("./structure")).readStructure(given, baseUrl, handles) : undefined;
  const test = read?.test ?? given;
  const steps = read ? readTest(test) : ruled;
  const assertions = test.lines
    .filter((line, index) => line.section === "expected" || steps[index]?.some(isCheck))
    .map(({ text }) => text);
  return {
    ...test,
    baseUrl: baseUrl ?? read?.layout.startAddress,
    assertions,
    layout: read?.layout,
    agent: read?.work,
  };
}
