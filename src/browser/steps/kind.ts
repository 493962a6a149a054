import type { z } from "zod";
import type { Binding } from "../../model/binding";
import type { Performed } from "../../model/performed";
import type { Target } from "../../model/target";
import type { Value } from "../../model/value";
import type { StepDriver } from "./step-driver";

/** What a kind of step can ask of the script that it is printed into. Every result is JavaScript. */
export type Printer = {
  text(value: Value): string;
  locator(binding: Binding): string;
  /** A locator for a target that was never found, under `scope` or else in any frame. */
  guess(target: Target, scope?: Binding): string[];
  /** The statements for the calls that the step made. */
  calls(): string[];
  /** The options of an assertion, with their comma, where it needs more time than usual. */
  timeout(): string;
  /** The statements that wait until the page has settled. */
  settled(): string[];
  /** The name that holds a remembered value. */
  remembered(name: string): string;
  /** Puts a statement before the last action, to catch what that brings. One key gives one statement. */
  beforeAction(key: string, statement: (earlier?: string) => string): void;
};

/** A kind of step: its schema, and how it is described, performed and printed. */
export type StepKind<Schema extends z.ZodType = z.ZodType> = {
  is: "action" | "check";
  schema: Schema;
  describe(step: z.infer<Schema>): string;
  perform(step: z.infer<Schema>, driver: StepDriver): Promise<void>;
  /** Left out where the calls that the step made say it all. */
  print?(step: z.infer<Schema>, performed: Performed, printer: Printer): string[];
};

export function action<Schema extends z.ZodType>(kind: Omit<StepKind<Schema>, "is">): StepKind<Schema> {
  return { is: "action", ...kind };
}

export function check<Schema extends z.ZodType>(kind: Required<Omit<StepKind<Schema>, "is">>): StepKind<Schema> {
  return { is: "check", ...kind };
}
