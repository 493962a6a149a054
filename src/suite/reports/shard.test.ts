import { expect, test } from "bun:test";
import { runIdFrom, sharedPartOf } from "../../model/run-id";
import { parseShard, shardOf } from "./shard";

test.each([1, 3, 7, 30])("%d shards hold every test once, evenly, in whatever order they were found", (total) => {
  const tests = Array.from({ length: 23 }, (_, number) => ({ id: `${"aÄZ"[number % 3]}${number}` }));
  const split = (tests) => Array.from({ length: total }, (_, index) => shardOf(tests, `${index + 1}/${total}`));
  const shards = split(tests);
  expect(shards.flat()).toHaveLength(23);
  expect(new Set(shards.flat())).toEqual(new Set(tests));
  const sizes = shards.map(({ length }) => length);
  expect(Math.max(...sizes) - Math.min(...sizes)).toBeLessThanOrEqual(1);
  expect(split(tests.toReversed()).map((shard) => shard.toReversed())).toEqual(shards);
});

test("a shard that cannot be is refused", () => {
  expect(parseShard("2/4")).toEqual({ index: 2, total: 4 });
  for (const text of ["2", "a/b", "1.5/2", "-1/2", "1/2/3"]) expect(() => parseShard(text)).toThrow("two numbers");
  for (const text of ["0/2", "3/2"]) expect(() => parseShard(text)).toThrow(`There is no shard ${text}`);
  expect(() => parseShard("1/0")).toThrow("cannot have 0 shards");
});

test("the jobs of a CI run share an id", () => {
  expect(runIdFrom({ CI: "true" })).toBeUndefined();
  expect(runIdFrom({ GITHUB_RUN_ID: "81", GITHUB_RUN_ATTEMPT: "2" })).toBe("github-81-2");
  expect(runIdFrom({ CI_PIPELINE_ID: "5" })).toBe("gitlab-5");
  expect(runIdFrom({ CI_PIPELINE_ID: "5", ZIBBY_RUN_ID: "../night" })).toBe("run-___night");
  expect(["github-81-2", "run-a-2", "1768974629717_k3f9"].map(sharedPartOf)).toEqual([
    "github-81",
    "run-a-2",
    undefined,
  ]);
});
