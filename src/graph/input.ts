// A run's first state.
import { ZibbyError } from "../base/errors";
import { describeIssues } from "../base/thrown";
import type { RunHooks, Schemas } from "./definition";
import { type StateValues, WorkflowState } from "./state";

export class InputError extends ZibbyError {}

export async function initialState(
  schemas: Schemas,
  hooks: RunHooks | null,
  given: StateValues,
  preset: StateValues = {},
): Promise<WorkflowState> {
  const input = (await hooks?.normalizeInput?.(given)) ?? given;
  const values = { ...preset, ...input };
  for (const name of ["stateSchema", "inputSchema", "contextSchema"] as const) {
    const result = await schemas[name]?.safeParseAsync(name === "inputSchema" ? input : values);
    if (result?.success === false) {
      const message = `State validation failed: ${describeIssues(result.error.issues)}`;
      throw new InputError(message, `Give input that fits the graph's ${name}.`);
    }
  }
  const { specPath } = values;
  const outputPath = typeof specPath === "string" ? await hooks?.calculateOutputPath?.(specPath) : undefined;
  return new WorkflowState(outputPath === undefined ? values : { ...values, outputPath });
}
