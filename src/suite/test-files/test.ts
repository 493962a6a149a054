import { z } from "zod";
import { Milliseconds, section } from "../../base/project/config";
import { Phase } from "../../model/test";
import { assertDeclared } from "./component";
import { caller, TestFileError } from "./errors";
import type { Place, Program, Requirement } from "./model";
import { checked, Id, Words } from "./options";
import { placeOfText, type Steps, stepsOf } from "./step";
import { parseText } from "./text";

/** Where one is not met, the test is inactive. */
export type Requires =
  | { page: string; element?: string }
  | { element: string; page?: string }
  | { file: string }
  | { env: string }
  | { command: string; timeoutMs?: number };

export type TestOptions = {
  name?: string;
  description?: string;
  tags?: readonly string[];
  requires?: readonly Requires[];
  setup?: Steps;
  steps: Steps;
  /** Runs once the setup has begun, however the test ends. */
  teardown?: Steps;
};

export type TestDefinition = { id: string; name: string; tags: string[]; place: Place } & Pick<
  Program,
  "requires" | "steps"
>;

const USAGE = 'test("orders_list", { name, description, tags, requires, setup, steps, teardown })';
const List = z.array(z.unknown()).default([]);
const Options = section({
  name: Words.optional(),
  description: z.string().optional(),
  tags: z.array(Words).default([]),
  requires: List,
  setup: List,
  steps: List,
  teardown: List,
});
const Needs = section({
  page: Words,
  element: Words,
  file: Words,
  env: Words,
  command: Words,
  timeoutMs: Milliseconds,
}).partial();

/** Every test made since the loader last looked. One that is not exported would otherwise never run, unnoticed. */
export const defined: TestDefinition[] = [];

/** A file's default export. */
export function test(id: string, options: TestOptions): TestDefinition {
  const place = caller();
  checked(Id, id, "The id of a test", place, USAGE);
  const given = checked(Options, options, `The test ${id}`, place, USAGE);
  const steps = Phase.options.flatMap((phase) => stepsOf(given[phase], phase, place).map((one) => ({ ...one, phase })));
  if (!steps.some(({ phase }) => phase === "steps"))
    throw new TestFileError(place, `The test ${id} has no steps.`, "List at least one under steps.");
  for (const step of steps) assertDeclared(step, {});
  const definition = {
    id,
    name: given.name ?? id,
    tags: [...new Set(given.tags.map((tag) => tag.replace(/^@/, "")))],
    place,
    requires: given.requires.map((one) => requirementOf(one, placeOfText("requires", place))),
    steps,
  };
  defined.push(definition);
  return definition;
}

function requirementOf(given: unknown, place: Place): Requirement {
  const usage = '{ page: "/admin" }, { page, element }, { file }, { env } or { command }';
  const { page, element, file, env, command, timeoutMs } = checked(Needs, given, "A requirement", place, usage);
  if ([page ?? element, file, env, command].filter(Boolean).length !== 1 || (timeoutMs && !command))
    throw new TestFileError(place, "A requirement must name exactly one thing.", `Write each as one of: ${usage}`);
  if (file) return { place, file };
  if (env) return { place, env };
  const body = parseText(command ?? page ?? "/", place);
  assertDeclared({ body, place }, {});
  return command ? { place, command: body, timeoutMs } : { place, page: body, element };
}
