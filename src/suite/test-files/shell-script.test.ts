// Parameters through real bash.
import { afterAll, expect, test } from "bun:test";
import { readdirSync } from "node:fs";
import { tempProject } from "../../../tests/support/executable";
import { component, p, step, url } from "../../api/testing";
import { Secrets } from "../../sessions/secrets";
import { Bash } from "./bash";
import { ShellScript } from "./shell-script";
import { asLine, fill, valueFor } from "./text";

const [folder, scratch] = [tempProject(), tempProject()];
afterAll(() => [folder, scratch].map((one) => one[Symbol.dispose]()));
const BASE = "http://localhost:3000/app/";

const bodyOf = (run, value, type = "string") =>
  component("c", { params: { x: type }, steps: [step({ name: "n", run })] })({ x: value }).steps[0].body;
const scriptOf = (...given) => new ShellScript(bodyOf(...given), { file: "a.ts", line: 1 });

async function printed(script) {
  await using bash = new Bash(folder.path, scratch.path);
  const env = { PATH: process.env.PATH, OWN: "own", ...script.variables((slot) => valueFor(slot, BASE)) };
  const { output } = await bash.run(script.code, env, new AbortController().signal);
  return output.read(new Secrets()).output;
}

const AWKWARD = [
  "two  words *",
  `it's "quoted"`,
  "$(touch a) `touch b`; touch c # $OWN",
  "'; touch d; '",
  '"; touch e; "',
  "back\\slash\\",
  "first\nEOF\ntouch f",
  "-n ünï 😀 {{OWN}} $& \uE0020\uE003",
  "",
];

test.each([
  ["bare", `printf '[%s]' ${p.x}`, "[%]"],
  ["in double quotes", `printf '[%s]' "a ${p.x} $OWN"`, "[a % own]"],
  ["in single quotes", `printf '[%s]' 'a ${p.x} $OWN'`, "[a % $OWN]"],
  ["in $'…'", `printf '[%s]' $'\\t${p.x}\\t'`, "[\t%\t]"],
  ["in a substitution in quotes", `printf %s "$(printf '[%s]' ${p.x} '${p.x}')"`, "[%][%]"],
  ["in backticks", `v=\`printf '[%s]' '${p.x}'\`; printf %s "$v"`, "[%]"],
  ["after a dollar sign", `printf '[%s]' "$${p.x}" $${p.x} '$${p.x}' "$OWN${p.x}"`, "[$%][$%][$%][own%]"],
  ["as a default", `printf '[%s]' "\${UNSET:-${p.x}}"`, "[%]"],
  ["after a comment with a quote", `# don't\nprintf '[%s]' ${p.x}`, "[%]"],
  ["in a here-document", `cat <<EOF\n'${p.x}' $OWN\nEOF`, "'%' own\n"],
  ["in a literal here-document", `cat <<'EOF'\n"${p.x}" $OWN \\n \`a\` $${p.x}\nEOF`, '"%" $OWN \\n `a` $%\n'],
  ["in a test and a case", `[[ ${p.x} == ${p.x} ]]; case ${p.x} in ${p.x}) printf same;; esac`, "same"],
])("a parameter is data %s", async (_, run, expected) => {
  for (const value of AWKWARD) expect(await printed(scriptOf(run, value))).toBe(expected.replaceAll("%", () => value));
  expect(readdirSync(folder.path)).toEqual([]);
});

test("where bash would evaluate a string, it is refused; a number is taken", async () => {
  const sums = [`echo $(( ${p.x} + 1 ))`, `(( ${p.x} ))`, `[[ "${p.x}" -gt 1 ]]`, `let y=${p.x}`, `echo \${a[${p.x}]}`];
  for (const run of sums) expect(() => scriptOf(run, "1")).toThrow("p.x is a string, and bash would evaluate it");
  for (const run of [`sh -c 'echo ${p.x}'`, `eval echo ${p.x}`, `env bash -ec "echo ${p.x}"`])
    expect(() => scriptOf(run, "1")).toThrow("where it would be code");
  expect(await printed(scriptOf(`echo $(( ${p.x} + 1 ))`, 41, "number"))).toBe("42\n");
  expect(await printed(scriptOf(`echo $(( $(printf %s ${p.x} | wc -c) ))`, "a b"))).toBe("3\n");
  expect(await printed(scriptOf(`sh -c 'echo "$1"' sh ${p.x}`, "a; b"))).toBe("a; b\n");
});

test("components nest, and each has its own parameters", async () => {
  const inner = component("inner", { params: { x: "string" }, steps: [step({ name: "n", run: `echo ${p.x}` })] });
  const outer = component("outer", {
    params: { x: "string", y: "number" },
    steps: [inner({ x: `${p.x} & ${p.y}` }), inner({ x: url(`/find?q=${p.x}`) }), `Type "${p.x}" into Search`],
  });
  const [first, second, third] = outer({ x: 'a "b"', y: 2 }).steps;
  expect(await printed(new ShellScript(first.body, first.place))).toBe('a "b" & 2\n');
  expect(fill(second.body, BASE)).toBe("echo http://localhost:3000/app/find?q=a%20%22b%22");
  expect(asLine(third.body).line).toBe('Type "{{p.x}}" into Search');
});

test("url() is one word under the base URL, which it needs", async () => {
  const script = scriptOf(`echo ${url("/a?b=1&c=2")} "${url("index")}" ${url("https://127.0.0.1/x")}`, "");
  expect(await printed(script)).toBe(`${BASE}a?b=1&c=2 ${BASE}index https://127.0.0.1/x\n`);
  expect(() => fill(bodyOf(url("/a"), ""), undefined)).toThrow('url("/a") needs a base URL');
  expect(asLine(step(`Open ${url("/a")}`).steps[0].body).line).toBe("Open {{baseUrl}}/a");
});

test("the failing row is shown with the rest of its command", () => {
  const script = scriptOf(`echo a\ncurl x |\n  jq -e ${p.x}\necho b`, "a b");
  expect(script.show((slot) => valueFor(slot, BASE), script.commandAt(3))).toBe("curl x |\n  jq -e 'a b'");
});
