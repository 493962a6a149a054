import { z } from "zod";
import { section } from "../../base/project/config";
import { caller, TestFileError } from "./errors";
import type { Argument, FileStep, ParamType, Place, Text } from "./model";
import { checked, Id } from "./options";
import { Step, type Steps, stepsOf } from "./step";
import { bind, mark, parseText, slotsIn } from "./text";

export type Params = Record<string, ParamType>;
type Values<P extends Params> = { [Name in keyof P]: { string: string; number: number; boolean: boolean }[P[Name]] };
export type Component<P extends Params> = (
  ...values: keyof P extends never ? [values?: Record<string, never>] : [values: Values<P>]
) => Step;

/** The longest text that Linux lets a process be given is 128 KiB. */
const LONGEST_BYTES = 120_000;
const USAGE = 'component("sign_in", { params: { email: "string" }, steps: [step({ … })] })';
const Options = section({
  name: z.string().optional(),
  description: z.string().optional(),
  params: z.record(z.string().regex(/^[A-Za-z_]\w*$/), z.enum(["string", "number", "boolean"])).default({}),
  steps: z.array(z.unknown()).min(1, "must hold a step"),
});

/** `${p.email}` stands for the parameter `email` in a component's steps. */
// biome-ignore lint/suspicious/noExplicitAny: it can be passed on as any type, which is checked when the file loads.
export const p: Record<string, any> = new Proxy(
  {},
  { get: (_, param) => (typeof param === "string" ? mark({ param }) : undefined) },
);

/** Steps that tests and other components call like a function. */
export function component<const P extends Params = Record<never, never>>(
  id: string,
  options: { name?: string; description?: string; params?: P; steps: Steps },
): Component<P> {
  const place = caller();
  checked(Id, id, "The id of a component", place, USAGE);
  const { params, steps: list } = checked(Options, options, `The component ${id}`, place, USAGE);
  const steps = stepsOf(list, "steps", place);
  for (const step of steps) assertDeclared(step, params, id);
  return (...[values = {}]) => {
    const given = argumentsOf(values, params, id, caller());
    return new Step(
      steps.map((step) => {
        const [name, body] = [bind(step.name, given), bind(step.body, given)];
        return { ...step, name: [`${id} › `, ...name], body };
      }),
    );
  };
}

/** Each parameter that a step uses must be one of `params`, and be passed on only as its own type. */
export function assertDeclared(
  { name = [], body, place }: Pick<FileStep, "body" | "place"> & { name?: Text },
  params: Params,
  component?: string,
): void {
  const names = Object.keys(params);
  for (const slot of slotsIn([...name, ...body])) {
    if ("param" in slot && !names.includes(slot.param))
      throw new TestFileError(
        place,
        `p.${slot.param} is ${component ? `not a parameter of ${component}` : "used outside a component"}.`,
        names.length ? `Its parameters are ${names.join(", ")}.` : "Declare it under a component's params.",
      );
    const passedOn = "name" in slot && slot.type !== "string" && paramOf(slot.value);
    if (passedOn && names.includes(passedOn) && params[passedOn] !== slot.type)
      throw new TestFileError(
        slot.place,
        `"${slot.name}" must be a ${slot.type}, and p.${passedOn} is a ${params[passedOn]}.`,
        "Declare both with the same type.",
      );
  }
}

function paramOf([only, other]: Text = []): string | undefined {
  return typeof only === "object" && "param" in only && other === undefined ? only.param : undefined;
}

function argumentsOf(values: unknown, params: Params, id: string, place: Place): Record<string, Argument> {
  const declared = Object.entries(params);
  const usage = `${id}({ ${declared.map(([name, type]) => `${name}: ${type}`).join(", ")} })`.replace("{  }", "{}");
  const keys = section(Object.fromEntries(declared.map(([name]) => [name, z.unknown().optional()])));
  const given = checked(keys, values, `${id}()`, place, usage);
  const refuse = (problem: string): never => {
    throw new TestFileError(place, `${id}(): ${problem}.`, `Write it as: ${usage}`);
  };
  const entries = declared.map(([name, type]): [string, Argument] => {
    const raw = given[name];
    if (!Object.hasOwn(values as object, name)) refuse(`the parameter "${name}" is missing`);
    // It may be a variable that the test requires, so only a test that runs complains of it.
    if (raw === undefined) return [name, { name, type, place }];
    const value = parseText(String(raw), place);
    const found = raw === null || Number.isNaN(raw) ? String(raw) : typeof raw;
    if (found !== type && !paramOf(value)) refuse(`"${name}" must be a ${type}, but is given ${found}`);
    if (Buffer.byteLength(String(raw)) > LONGEST_BYTES) refuse(`"${name}" is longer than ${LONGEST_BYTES} bytes`);
    return [name, { name, type, value, place }];
  });
  return Object.fromEntries(entries);
}
