// A table of expected rows, or of labels and their values, as Gherkin has them under a step.
import type { Term } from "../../../model/steps/facts";
import { parseValue } from "../../../model/value";
import type { Context } from "../context";
import { after, before, fits } from "../pattern";
import { type Token, tokenise } from "../tokens";
import type { Fact } from "./facts";
import { places } from "./places";
import { predicatesOf } from "./predicates";
import { isPlainWord } from "./vocabulary";

const TABLE = /^(.*?),? using the table ((?:\[.*?\] ?)+)$/;

const cell = (text: string, label?: string): Term => ({ ways: [{ text: parseValue(text), label }], is: "quoted" });

/** What "I should see exactly these orders" says besides its table. */
function leadOf(
  tokens: Token[],
  context: Context,
): { places?: Fact["places"]; isAll: boolean; isInOrder: boolean } | undefined {
  for (const { subject, verb, rest, said } of predicatesOf(tokens)) {
    const where = subject.length === 0 || fits("<actor>", subject) ? [] : places(subject, context);
    const [ordered] = before("[,] in [this|that] order", rest);
    const [exact] = after("exactly|only|just", ordered ?? rest);
    const [nouns = []] = after("[these|the following|the|all of these]", exact ?? ordered ?? rest);
    if (where && /^(sees|shows)$/.test(verb) && !said.not && nouns.length <= 1 && nouns.every(isPlainWord))
      return { places: where.length > 0 ? where : undefined, isAll: Boolean(exact), isInOrder: Boolean(ordered) };
  }
}

/** Each reading of a line that ends in a table: with a row of headers, or with a label at the start of each row. */
export function readExpectedTable(text: string, context: Context): Fact[][] | undefined {
  const [, words, table] = TABLE.exec(text) ?? [];
  const lead = words ? leadOf(tokenise(words), context) : undefined;
  if (!lead || !table) return;
  const rows = table
    .slice(1, -1)
    .split("] [")
    .map((row) => row.split("|").map((one) => one.trim()));
  const base = { kind: "fact", places: lead.places } as const;

  const records = (body: string[][], headers: (string | undefined)[]): Fact[] => {
    const isName = (at: number): boolean =>
      body.every((row) => /\p{L}/u.test(row[at] ?? "")) && new Set(body.map((row) => row[at])).size === body.length;
    const key = Math.max(
      0,
      headers.findIndex((_, at) => isName(at)),
    );
    const names = body.map((row) => cell(row[key] ?? ""));
    const own = body.map((row, index): Fact => {
      const details = row.flatMap((one, at) => (at === key ? [] : cell(one, headers[at])));
      return { ...base, subject: names[index], isListed: true, details: details.length > 0 ? details : undefined };
    });
    const all: Fact[] = lead.isAll
      ? [{ ...base, tally: { how: "exactly", number: [String(body.length)], names } }]
      : [];
    const order = lead.isInOrder
      ? names.slice(1).map((next, index): Fact => ({ ...base, subject: names[index], next }))
      : [];
    return [...own, ...all, ...order];
  };
  const [headers = [], ...body] = rows;
  if (headers.length === 1) return [records(rows, [undefined])];
  const isPairs = headers.length === 2 && !lead.isAll && !lead.isInOrder;
  const pairs = rows.map(([label, value = ""]): Fact => ({ ...base, details: [cell(value, label)], isSole: true }));
  return [...(body.length > 0 ? [records(body, headers)] : []), ...(isPairs ? [pairs] : [])];
}
