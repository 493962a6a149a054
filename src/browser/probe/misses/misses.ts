// What zibby asks of a page once a step has missed.
import type { Query } from "../../../model/query";
import { elementOf } from "../entries";
import { hiddenNamed, hiddenText, unopened } from "./hidden";
import { fieldsHolding, markupHolding, namesLike, placeOfText } from "./look-alikes";
import { obstacleOver, whyDisabled } from "./obstacles";
import { scopesAround } from "./places";

export const misses = {
  hiddenNamed,
  hiddenText,
  unopened,
  namesLike,
  fieldsHolding,
  markupHolding,
  placeOfText,
  placesAround: (id: number): Query[] => scopesAround(elementOf(id)),
  obstacleOver: (id: number): ReturnType<typeof obstacleOver> => obstacleOver(elementOf(id)),
  whyDisabled: (id: number): string | undefined => whyDisabled(elementOf(id)),
};
