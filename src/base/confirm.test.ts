import { expect, test } from "bun:test";
import { PassThrough, Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { confirmer } from "./confirm";

test("questions take turns, only a yes is one, and the end of the input is no", async () => {
  const output = new PassThrough();
  const ask = confirmer(Readable.from(["Y\n\nyesterday\nyes\n"]), output);
  expect(await Promise.all(["a", "b", "c", "d", "e", "f"].map(ask))).toEqual([true, false, false, true, false, false]);
  expect(await text(output.end())).toStartWith("a [y/N] yes\nb [y/N] no\n");
});
