import { expect, test } from "bun:test";
import { parseArguments } from "../../cmd/arguments";

const definitions = {
  spec: { type: "positional", required: false },
  headless: { type: "boolean" },
  open: { type: "boolean", default: true },
  "base-url": { type: "string", alias: "b", valueHint: "url" },
  var: { type: "string", multiple: true },
  video: { type: "enum", options: ["on", "off", "on-failure"], default: "on" },
};
const parse = (...argv) => parseArguments(argv, definitions, "zibby test");

test("absent flags take their defaults", () => {
  expect(parse()).toEqual({ args: { open: true, var: [], video: "on" }, positionals: [] });
});

test("flags and positionals mix, and repeats are collected", () => {
  expect(parse("a", "--var", "A=1", "--headless", "b", "--var=B=2", "--no-open", "-b", "/x", "--video=off")).toEqual({
    args: { spec: "a", headless: true, open: false, "base-url": "/x", var: ["A=1", "B=2"], video: "off" },
    positionals: ["a", "b"],
  });
});

test("a dash can start a value or a positional", () => {
  const { args, positionals } = parse("--var=--x", "--var", "-1", "--", "--headless");
  expect([args.var, args.headless, positionals]).toEqual([["--x", "-1"], undefined, ["--headless"]]);
});

test.each([
  [["--headles"], "Unknown flag --headles.", "Did you mean --headless? "],
  [["-headless"], "Unknown flag -headless.", "Did you mean --headless? "],
  [["--baseUrl=x"], "Unknown flag --baseUrl.", "Did you mean --base-url? "],
  [["--constructor"], "Unknown flag --constructor.", ""],
  [["--no-base-url"], "Unknown flag --no-base-url.", ""],
  [["- Open /"], "Unknown flag - Open /.", 'Put "--" before text that starts with a dash. '],
  [["--base-url"], "--base-url needs a value.", "Write --base-url=<url>. "],
  [["--base-url", ""], "--base-url needs a value.", "Write --base-url=<url>. "],
  [["--video", "--headless"], "--video needs a value.", "Write --video=<on|off|on-failure>. "],
  [["--video", "on-fail"], '--video takes on, off, on-failure, not "on-fail".', "Did you mean on-failure? "],
  [["--headless=false"], "--headless takes no value.", "Write --headless or --no-headless. "],
])("%j is refused", (argv, message, hint) => {
  expect(() => parse(...argv)).toThrow(expect.objectContaining({ message, hint: `${hint}See: zibby test --help` }));
});

test("arguments must be neither missing nor left over", () => {
  expect(() => parseArguments([], { spec: { type: "positional" } }, "z")).toThrow("Missing <spec>.");
  expect(() => parseArguments([], { to: { type: "string", required: true } }, "z")).toThrow("Missing --to.");
  expect(() => parseArguments(["x"], {}, "z")).toThrow('Unexpected argument "x".');
});
