import { expect, test } from "bun:test";
import { capped } from "../../../base/mcp/cap";
import { Secrets } from "../../../sessions/secrets";
import { collect } from "./paging";
import { Portion, render } from "./reply";

function shown(result, secrets = new Secrets()) {
  const text = render(result, secrets);
  expect(capped({ text }).text).toBe(text);
  return JSON.parse(text);
}

function partsOf(whole, secrets) {
  const parts = [];
  for (let offset = 0; offset !== undefined; ) {
    const { part, nextOffset, cut } = shown(new Portion("part", whole, { offset }), secrets);
    expect(cut === undefined).toBe(nextOffset === undefined);
    parts.push(part);
    offset = nextOffset;
  }
  return parts;
}

test("what fits is whole, without its nulls", () => {
  expect(shown({ a: "b", c: null, d: [0, false] })).toEqual({ a: "b", d: [0, false] });
  expect(shown(new Portion("part", "abc", { offset: 9 }))).toEqual({ part: "" });
});

test("a long text comes in parts that join up and split no character", () => {
  const text = '😀"\n'.repeat(6_000);
  const parts = partsOf(text);
  expect([parts.length > 1, parts.every((part) => part.isWellFormed()), parts.join("") === text]).toEqual([
    true,
    true,
    true,
  ]);
});

test("a long list comes in whole items, and only an item larger than a reply is cut", () => {
  const items = [10, 10, 10, 99, 1].map((size) => ({ body: "x".repeat(size * 1_000) }));
  const parts = partsOf(items);
  expect(parts.map((part) => part.length)).toEqual([2, 1, 1, 1]);
  expect(parts.flat().map(({ body }) => body.endsWith("[cut]"))).toEqual([false, false, false, true, false]);
});

test("any other large result is cut, and says so", () => {
  const { key, ids, cut } = shown({ key: "SHOP-1", ids: Array(20_000).fill(12345) });
  expect([key, ids.at(-1), cut]).toEqual(["SHOP-1", "… [cut]", "What ends in [cut] was too long."]);
});

test("a large field does not crowd out the long part", () => {
  const { part, field } = shown(new Portion("part", "Steps", { offset: 0, beside: { field: "x".repeat(40_000) } }));
  expect([part, field.endsWith("[cut]")]).toEqual(["Steps", true]);
});

test("no part of a secret is left where a text is cut", () => {
  const secrets = new Secrets();
  secrets.add("TOKEN", "zzzz-9999-zzzz");
  expect(partsOf("zzzz-9999-zzzz ".repeat(4_000), secrets).join("")).not.toMatch(/[z9]/);
});

test("a list that never ends is an error", async () => {
  await expect(collect(async () => ({ items: [], next: "again" }), 5)).rejects.toThrow("had not ended after 100 pages");
});
