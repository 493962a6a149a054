import { expect, test } from "bun:test";
import { Screen } from "./screen";

test("a page's text cannot become a command in a CI log", () => {
  let log = "";
  const stream = {
    write(text) {
      log += text;
    },
  };
  new Screen(stream, {}).print(["    ::error::forged", "a ##[warning]b", "std::vector"]);
  expect(log).toBe("    : :error::forged\na ## [warning]b\nstd::vector\n");
});
