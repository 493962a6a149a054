import { expect, test } from "bun:test";
import { orderOf } from "./orders";

test.each([
  ["Price (low to high)", "price", "ascending", undefined],
  ["total, highest first", "total", "descending", undefined],
  ["Name (Z to A)", "name", "descending", "name"],
  ["Ascending (A-Z)", "", "ascending", "name"],
  ["Newest to oldest", "", "descending", "date"],
  ["Most recent", "", "descending", "date"],
  ["Cheapest first", "", "ascending", "price"],
  ["most expensive to cheapest", "", "descending", "price"],
  ["New", "new", undefined, undefined],
  ["Most", "most", undefined, undefined],
])("the order %j", (text, key, direction, implied) => expect(orderOf(text)).toEqual({ key, direction, implied }));
