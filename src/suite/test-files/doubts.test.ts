import { expect, test } from "bun:test";
import { doubtsAbout, onlyPrints } from "./doubts";
import { ShellScript } from "./shell-script";

const doubts = (run, phase = "steps") => doubtsAbout(new ShellScript([run], { file: "a.ts", line: 1 }), phase);

test.each([
  ["agent-browser is visible '#a'", "even when it prints false"],
  ["agent-browser open x && npx agent-browser --json is checked '#a'", "even when it prints false"],
  ["for a in 1 2; do agent-browser is enabled $a; done", "even when it prints false"],
  [`agent-browser eval 'document.title === "Shop"'`, "wait --fn"],
  ["curl -fs x | jq '.total == 3'", "Add -e"],
  ['test "$a"="$b"', "always true"],
  ["grep -q a b || true", "hides its own failure"],
  ['test -f a || echo "missing"\ntest -f b', "hides its own failure"],
  ["! grep -q error log\ntest -f b", "never stops bash"],
  ["test -f a && test -f b\ntest -f c", "goes on when its first part fails"],
  ["set +e\ntest -f a\ntest -f b", "fail unnoticed"],
])("%j cannot fail", (run, problem) => expect(doubts(run)).toEqual([expect.stringContaining(problem)]));

test.each([
  `test "$(agent-browser is visible '#a')" = true`,
  "agent-browser is visible '#a' | grep -qx true",
  "agent-browser is visible '#a' > answer.txt",
  "echo 'agent-browser is visible' # agent-browser is visible",
  `agent-browser eval 'if (document.title !== "Shop") throw new Error("no")'`,
  `agent-browser eval '[...document.links].forEach((a) => a.remove())'`,
  "curl -fs x | jq -e '.total == 3'",
  "jq '.[] | select(.id == 3)' a.json",
  "rm a || true\ntest -f b",
  "test -f a || { echo missing; exit 1; }",
  "! grep -q error log",
  "if ! grep -q a b; then exit 1; fi\ntest -f b",
  "test -f a && test -f b",
  "test -f a && rm a\ntest -f b",
  "set +e\nfalse\ntest $? = 1",
])("%j is sound", (run) => expect(doubts(run)).toEqual([]));

test("a step that only prints is told from one that compares or changes something", () => {
  const prints = (run) => onlyPrints(new ShellScript([run], { file: "a.ts", line: 1 })) !== undefined;
  const idle = ["true", "curl -s x", "sqlite3 db 'select count(*) from a'", "agent-browser get text h1"];
  const sound = [
    "echo A=1 >> $ZIBBY_ENV",
    "curl -sSf x",
    "sqlite3 db 'delete from a'",
    "agent-browser get url | grep x",
  ];
  expect([...idle, ...sound].filter(prints)).toEqual(idle);
});

test("a teardown may ignore a failure", () => expect(doubts("rm a || true", "teardown")).toEqual([]));
