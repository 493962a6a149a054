// Prompts as Handlebars templates. Import this file lazily: a graph without templates should not pay for it.
import Handlebars from "handlebars";
import { messageOf, ZibbyError } from "../base/errors";
import type { StateValues } from "./state";

/** No template can call it by accident, or has a key of this name. */
const AS_TEXT = "as text";

const HELPERS = {
  json: (value: unknown): string => JSON.stringify(value ?? null, null, 2),
  inc: (value: unknown): number => Number(value) + 1,
  eq: (a: unknown, b: unknown): boolean => a === b,
  [AS_TEXT]: (value: unknown): string => String(value ?? ""),
};
const KNOWN_HELPERS = Object.fromEntries(Object.keys(HELPERS).map((name) => [name, true]));
const OPTIONS = { noEscape: true, knownHelpers: KNOWN_HELPERS, knownHelpersOnly: true };

/** Makes text of each value. When it does not escape them, Handlebars adds up the numbers in `{{a}}{{b}}`. */
class AsText extends Handlebars.Visitor {
  override MustacheStatement(mustache: hbs.AST.MustacheStatement): void {
    if (mustache.path.type !== "PathExpression") return;
    const value = mustache.params.length > 0 ? { ...mustache, type: "SubExpression" } : mustache.path;
    const path = { ...mustache.path, data: false, depth: 0, parts: [AS_TEXT], original: AS_TEXT };
    Object.assign(mustache, { path, params: [value], hash: undefined });
  }
}

export function checkTemplate(nodeName: string, template: string): void {
  explaining(nodeName, () => Handlebars.precompile(template, { ...OPTIONS }));
}

export function renderTemplate(nodeName: string, template: string, values: StateValues): string {
  return explaining(nodeName, () => {
    const program = Handlebars.parseWithoutProcessing(template);
    new AsText().accept(program);
    return Handlebars.compile(program, { ...OPTIONS })(values, { helpers: HELPERS });
  });
}

function explaining<Result>(nodeName: string, work: () => Result): Result {
  try {
    return work();
  } catch (cause) {
    const hint =
      "A prompt given as text is a Handlebars template, with the helpers json, inc and eq. Write \\{{ for {{.";
    throw new ZibbyError(`The prompt of node '${nodeName}' is wrong: ${messageOf(cause)}`, hint, { cause });
  }
}
