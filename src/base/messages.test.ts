import { expect, test } from "bun:test";
import { messagesOn } from "./messages";
import { Screen } from "./screen";

function printed(say) {
  let text = "";
  say(messagesOn(new Screen({ write: (chunk) => (text += chunk) }, {})));
  return text;
}

test("a message is printed as it is, with no label and no format", () => {
  expect(printed((messages) => messages.warn("100%d of `it`\nnext"))).toBe("100%d of `it`\nnext\n");
});

test("a message that repeats is printed each time", () => {
  expect(printed((messages) => Array.from({ length: 20 }, () => messages.info("same")))).toBe("same\n".repeat(20));
});

test("a page's text drives neither the terminal nor a CI service", () => {
  expect(printed((messages) => messages.log("::error::a\x1b[2Jb"))).toBe(": :error::ab\n");
});
