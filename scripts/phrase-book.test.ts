import { expect, test } from "bun:test";
import { PATH, phraseBook } from "./phrase-book";

test("the phrase-book is what the rules give today (npm run phrase-book)", async () => {
  expect(await Bun.file(PATH).text()).toBe(phraseBook());
});
