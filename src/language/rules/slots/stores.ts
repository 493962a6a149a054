// Where a line says that a record is kept: "the list", "the wishlist", "the archive".
import type { Target } from "../../../model/target";
import type { Context } from "../context";
import { fits } from "../pattern";
import { isItemNoun } from "../statements/vocabulary";
import { say, type Token, toValue } from "../tokens";
import { isCommonNoun } from "./objects";
import { target } from "./targets";

/** It has no `place` where the words tell it from no other: "the list", "the users table", "the team". */
export type Store = { place?: Target; isCart?: boolean };

const LIST = "list|table|page|grid|overview";
/** What a shop's "Remove" is for, unless it says otherwise. */
const CART = "[shopping] (cart|basket|bag)";

function store(tokens: Token[], context: Context): Store | undefined {
  if (!isCommonNoun(tokens)) return;
  const isIdle = (token: Token): boolean => fits(LIST, [token]) || isItemNoun(token.word);
  if (fits(CART, tokens)) return { isCart: true };
  if (tokens.every(isIdle)) return {};
  const place = target([...say("the"), ...tokens], context) ?? { name: toValue(tokens) };
  // "The field" keeps no records.
  return place.name && { place };
}

export const STORE_READERS = {
  store,
  /** One whose noun says that it is one. */
  listing: (tokens: Token[], context: Context) =>
    fits(`${LIST}|trash|archive`, tokens.slice(-1)) ? store(tokens, context) : undefined,
};
