// Calls a user's own function with the page.
import { messageOf } from "../../../base/errors";
import { placeInCode } from "../../../base/thrown";
import { userError } from "../../../base/user-file";
import { Code, literal, member, string } from "../../../model/code";
import type { FunctionArgument } from "../../../model/steps/functions";
import { failed, final } from "../../../model/unmet";
import { showValue, type Value } from "../../../model/value";
import { valuesReturned } from "../../portable/values-returned";
import { loadFunction, locateFunction } from "../../user-functions";
import type { Definition } from "../definition";
import { pathFromRoot } from "./upload";

function argumentsOf(args: FunctionArgument[], text: (value: Value) => unknown): unknown[] {
  const given = ({ value, isNumber }: FunctionArgument): unknown => (isNumber ? Number(showValue(value)) : text(value));
  const labelled = args.flatMap((one) => (one.label ? [[one.label, given(one)]] : []));
  const plain = args.filter(({ label }) => !label).map(given);
  return labelled.length > 0 ? [...plain, Object.fromEntries(labelled)] : plain;
}

/** An assertion or a wait speaks of the app. Anything else that is thrown is a fault of the function. */
function isAboutApp(error: unknown): boolean {
  return error instanceof Error && (/^(Assertion|Timeout)Error$/.test(error.name) || "matcherResult" in error);
}

export const call: Definition<"call"> = {
  async perform(step, driver) {
    const { name, args = [], as } = step;
    const { context, performed, browsing } = driver;
    const path = locateFunction(step, context);
    const run = await loadFunction(step, path);
    const given = argumentsOf(args, (value) => driver.text(value));
    performed.detail = [pathFromRoot(path, context)];
    browsing.assertUsable();
    await driver.begin();
    try {
      const values = valuesReturned(await run(driver.page, ...given), as);
      for (const [variable, value] of Object.entries(values)) {
        context.variables.remember(variable, value);
        // Reading one that is named like a secret masks it, before anything is written.
        context.variables.peek(variable);
      }
      performed.returned = Object.keys(values);
    } catch (error) {
      browsing.assertAlive();
      if (!isAboutApp(error))
        throw userError(error, path, `Correct ${name}. To fail the test instead, use expect or node:assert there.`);
      const [first, ...rest] = Bun.stripANSI(messageOf(error)).trim().split(/\n+/);
      const why = [placeInCode(error), ...rest.slice(0, 4)].filter(Boolean).join("; ");
      throw final(failed(`${name} failed: ${first}`, { why: why || undefined }));
    } finally {
      driver.history.lastAction.at = Date.now();
    }
  },
  print({ name, args = [], as }, { detail = [] }, printer) {
    const given = argumentsOf(args, (value) => new Code(printer.text(value))).map((one) => literal(one));
    const called = member(`(await importFromProject(${printer.text(detail)}))`, name);
    const result = `await ${called}(${["page", ...given].join(", ")})`;
    return [`Object.assign(values, valuesReturned(${result}${as ? `, ${string(as)}` : ""}));`];
  },
};
