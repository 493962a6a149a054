import { expect, test } from "bun:test";
import { runGuarded } from "../../cmd/guard";
import { allOf } from "../../src/base/cli/flags";

const definitions = {
  spec: { type: "positional", required: false, multiple: true },
  headless: { type: "boolean" },
  open: { type: "boolean", default: true },
  "base-url": { type: "string", alias: "b", valueHint: "url" },
  var: { type: "string", multiple: true },
  video: { type: "enum", options: ["on", "off", "on-failure"], default: "on" },
};

/** What a command with these arguments is given. */
async function given(args, argv) {
  const context = {};
  const run = (got) => {
    Object.assign(context, got);
    return 0;
  };
  await runGuarded({ meta: {}, args, run }, argv, "zibby test");
  return { ...context.args, var: allOf("var", context.rawArgs) };
}
const parse = (...argv) => given(definitions, argv);

test("absent flags take their defaults", async () => {
  expect(await parse()).toEqual({ open: true, var: [], video: "on", _: [] });
});

test("flags and positionals mix, and repeats are collected", async () => {
  const args = await parse("a", "--var", "A=1", "--headless", "b", "--var=B=2", "--no-open", "-b", "/x", "--video=off");
  expect(args).toMatchObject({ spec: "a", headless: true, open: false, "base-url": "/x", video: "off" });
  expect([args.var, args._]).toEqual([
    ["A=1", "B=2"],
    ["a", "b"],
  ]);
});

test("of a flag and its opposite, the last counts", async () => {
  expect(await parse("--no-headless", "--headless", "--open", "--no-open")).toMatchObject({
    headless: true,
    open: false,
  });
});

test("a dash can start a value or a positional", async () => {
  const args = await parse("--var=--no-x", "--var", "-1", "--", "--no-headless", "--var=y");
  expect([args.var, args.headless, args._]).toEqual([["--no-x", "-1"], undefined, ["--no-headless", "--var=y"]]);
});

test("what follows an argument that passes on is not read", async () => {
  const script = { ...definitions, spec: { type: "positional", passesOn: true } };
  const args = await given(script, ["-b", "/x", "a.ts", "--help", "--", "--headless", "--odd"]);
  expect([args["base-url"], args.headless, args._]).toEqual([
    "/x",
    undefined,
    ["a.ts", "--help", "--", "--headless", "--odd"],
  ]);
});

test("a command that gives no exit code has not passed", async () => {
  await expect(runGuarded({ meta: {}, run() {} }, [])).rejects.toThrow("gave no exit code");
});

test.each([
  [["--headles"], "Unknown flag --headles.", "Did you mean --headless? "],
  [["-headless"], "Unknown flag -headless.", "Did you mean --headless? "],
  [["--baseUrl=x"], "Unknown flag --baseUrl.", "Did you mean --base-url? "],
  [["--constructor"], "Unknown flag --constructor.", ""],
  [["--no-base-url"], "Unknown flag --no-base-url.", "Did you mean --base-url? "],
  [["- Open /"], "Unknown flag - Open /.", 'Put "--" before text that starts with a dash. '],
  [["--base-url"], "--base-url needs a value.", "Write --base-url=<url>. "],
  [["--base-url", ""], "--base-url needs a value.", "Write --base-url=<url>. "],
  [["--video", "--headless"], "--video needs a value.", "Write --video=<on|off|on-failure>. "],
  [["--video", "on-fail"], '--video takes on, off, on-failure, not "on-fail".', "Did you mean on-failure? "],
  [["--headless=false"], "--headless takes no value.", "Write --headless or --no-headless. "],
])("%j is refused", async (argv, message, hint) => {
  await expect(parse(...argv)).rejects.toMatchObject({ message, hint: `${hint}See: zibby test --help` });
});

test("arguments must be neither missing nor left over", async () => {
  await expect(given({ spec: { type: "positional" } }, [])).rejects.toThrow("Missing <spec>.");
  await expect(given({ to: { type: "string", required: true } }, [])).rejects.toThrow("Missing --to.");
  await expect(given({}, ["x"])).rejects.toThrow('Unexpected argument "x".');
  await expect(given({ spec: { type: "positional", tooMany: "Name one." } }, ["x", "y"])).rejects.toMatchObject({
    message: 'Unexpected argument "y".',
    hint: "Name one. See: zibby test --help",
  });
});
