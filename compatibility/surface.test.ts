import { expect, test } from "bun:test";
import { currentSurface, releasedSurface } from "./surface";

const [released, current] = [new Set(await releasedSurface()), new Set(await currentSurface())];

test("every released command, flag, export, route and config key is still there", () => {
  expect(released.size).toBeGreaterThan(0);
  expect([...released.difference(current)]).toEqual([]);
});

test("each new one has been added to surface.txt, by `npm run snapshot`", () => {
  expect([...current.difference(released)]).toEqual([]);
});
