import { z } from "zod";
import { ZibbyError } from "../base/errors";
import { describeIssues } from "../base/thrown";
import { jsonIn } from "./json-in";
import type { StateValues } from "./state";

function field(schema: z.ZodType, required: boolean): z.ZodType {
  return required ? schema : schema.optional();
}

/** Fields for an OutputParser. Each is a Zod schema. */
export const SchemaTypes = {
  string: (required = true): z.ZodType => field(z.string(), required),
  number: (required = true): z.ZodType => field(z.number(), required),
  boolean: (required = true): z.ZodType => field(z.boolean(), required),
  array: (required = true): z.ZodType => field(z.array(z.unknown()), required),
  enum: (values: string[], required = true): z.ZodType => field(z.enum(values), required),
};

/** Reads an object out of an agent's text, as an agent node does. */
export class OutputParser {
  readonly #schema: z.ZodType<StateValues>;

  constructor(fields: Record<string, z.ZodType>) {
    const wrong = Object.keys(fields).find((key) => !(fields[key] instanceof z.core.$ZodType));
    if (wrong) throw new ZibbyError(`The field '${wrong}' has no schema.`, "Use SchemaTypes, or a Zod 4 schema.");
    this.#schema = z.looseObject(fields);
  }

  parse(text: string): StateValues {
    const { data, error } = this.#schema.safeParse(jsonIn(text));
    if (!error) return data;
    throw new ZibbyError(
      `Output validation failed: ${describeIssues(error.issues)}`,
      "Ask for that shape in the prompt.",
    );
  }
}
