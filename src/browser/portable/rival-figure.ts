import type { Explorer } from "./explore-map";
import type { Span } from "./map-page";
import { valuesLabelled } from "./values-labelled";
import type { SaidFact } from "./weigh-fact";

/** Where a counter such as "Open tasks" has another figure than the bare one that a fact finds near its name. */
export function rivalFigure(page: Explorer, { places = [], subject, details = [], not }: SaidFact): Span | undefined {
  const [figure, more] = details.length > 0 ? details : [subject];
  const name = details.length > 0 ? subject?.ways[0]?.text : places.at(-1)?.name;
  const { text = "", label } = figure?.ways[0] ?? {};
  if (not || more || label || figure?.bound || !/^\d+$/.test(text) || !name || !/\p{L} \p{Ll}+s$/u.test(name)) return;
  const isInRow = (span: Span) => page.around(span).some(({ tag, kinds }) => tag === "tr" || kinds.includes("entry"));
  const figureOf = (span: Span) => page.textOf(span).trim();
  const own = valuesLabelled(page, name, [page.whole]).filter(
    (value) => value.isSure && !isInRow(value) && /^\d+(\n|$)/.test(figureOf(value)),
  );
  return own.some((value) => figureOf(value).split("\n").includes(text)) ? undefined : own[0];
}
