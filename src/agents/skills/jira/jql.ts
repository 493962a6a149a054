// Values in a JQL query, as a prepared statement has them in SQL.
import { ZibbyError } from "../../../base/errors";

/** A string, which is passed over, or a placeholder with the `~` before it. */
const TOKEN = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|(~\s*)?\?/gs;

const quoted = (text: string): string => `"${text.replace(/["\\]/g, "\\$&").replace(/\p{Cc}/gu, " ")}"`;

/** After `~` a string is itself a query, with operators and wildcards, unless it is a phrase in quotes. */
const phrase = (text: string): string => `"${text.replace(/["\\*?]/g, " ")}"`;

/** Replaces each `?` outside a string by the next value, as a string that cannot end early. */
export function bind(jql: string, values: string[]): string {
  let used = 0;
  const bound = jql.replace(TOKEN, (token, contains?: string) => {
    if (!token.endsWith("?")) return token;
    const value = values[used++] ?? "";
    return contains ? contains + quoted(phrase(value)) : quoted(value);
  });
  if (used === values.length) return bound;
  throw new ZibbyError(
    `The query has ${used} placeholders for ${values.length} values.`,
    "Write one ? for each value, with no quotes around it.",
  );
}
