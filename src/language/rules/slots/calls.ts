// How a line names a user's function and its arguments.
import { CODE_FILE, type FunctionArgument } from "../../../model/steps/functions";
import type { Context } from "../context";
import { after } from "../pattern";
import { runsBetween, type Token, toValue, written } from "../tokens";
import { value } from "./values";

function argument(tokens: Token[], context: Context): FunctionArgument | undefined {
  const [first, sign] = tokens;
  const word = first?.quote ? "" : (first?.text ?? "");
  const label = sign && /^[=:]$/.test(sign.word) ? /^[\w$]+$/.exec(word)?.[0] : /^[\w$]+(?==$)/.exec(word)?.[0];
  const rest = tokens.slice(label ? (label === word ? 2 : 1) : 0);
  // "007" is no number that anyone would write.
  const isNumber = rest.length === 1 && /^-?(0|[1-9]\d{0,14})(\.\d+)?$/.test(rest[0]?.word ?? "");
  const given = isNumber ? toValue(rest) : rest.length > 0 && !written(rest).includes(" = ") && value(rest, context);
  return given ? { label, value: given, isNumber: isNumber || undefined } : undefined;
}

export const CALL_READERS = {
  functionName: ([only, other]: Token[]) =>
    other ? undefined : /^([A-Za-z_$][\w$]*)(\(\))?$/.exec(only?.text ?? "")?.[1],
  codeFile: ([only, other]: Token[]) => (only && !other && CODE_FILE.test(only.text) ? only.text : undefined),
  /** '"Lamp" and 2', 'user = "bob", role = "admin"'. */
  functionArguments(tokens: Token[], context: Context): FunctionArgument[] | undefined {
    const parts = runsBetween(/^(,|and)$/, after("[[the] (argument|arguments)]", tokens)[0] ?? []);
    const all = parts.filter(({ length }) => length > 0).map((part) => argument(part, context));
    return all.length > 0 && all.every((one) => one !== undefined) ? all : undefined;
  },
};
