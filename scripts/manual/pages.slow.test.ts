import { expect, test } from "bun:test";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { allCommands, currentSurface } from "../../compatibility/surface";
import { scripts } from "../../package.json";
import { ROOT, runZibby, tempProject } from "../../tests/support/executable";
import { blocksOf, PAGES } from "./pages";

const commands = new Map(await allCommands());
const textsOf = (page, type) => page.tokens.flatMap((token) => (token.type === type ? token.text : []));
const codeOf = (page) => [...blocksOf(page, "sh", "console", "yaml", "dockerfile"), ...textsOf(page, "codespan")];

test("every link leads to a file, and to a heading in it", () => {
  const slug = (text) =>
    text
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-");
  const broken = PAGES.flatMap((page) =>
    page.tokens.flatMap(({ type, href }) => {
      if (!["link", "image"].includes(type) || URL.canParse(href)) return [];
      const [file, heading] = href.split("#");
      const path = file ? join(dirname(page.path), file) : page.path;
      const target = PAGES.find((other) => other.path === path);
      const exists =
        heading && target ? textsOf(target, "heading").map(slug).includes(heading) : existsSync(join(ROOT, path));
      return exists ? [] : `${page.path}: ${href}`;
    }),
  );
  expect(broken).toEqual([]);
});

test("every page that a message, a comment or another file names exists", () => {
  const places = ["CHANGELOG.md", "{cmd,scripts,src}/**/*.{ts,md}", "specs/*/README.md"];
  const files = places.flatMap((place) => [...new Bun.Glob(place).scanSync(ROOT)]);
  const named = files
    .filter((path) => !path.endsWith(".test.ts"))
    .flatMap((path) => readFileSync(join(ROOT, path), "utf8").match(/\bdocs\/[\w/-]+\.md/g) ?? []);
  expect(named).not.toBeEmpty();
  expect(named.filter((path) => !existsSync(join(ROOT, path)))).toEqual([]);
});

test("every path in the repository that the manual names exists", () => {
  const spans = PAGES.flatMap((page) => textsOf(page, "codespan"));
  const paths = spans.filter((span) => /^(cmd|compatibility|scripts|src|tests\/(e2e|support))\/[\w./-]*$/.test(span));
  expect(paths).not.toBeEmpty();
  expect(paths.filter((path) => !existsSync(join(ROOT, path)))).toEqual([]);
});

test("the README lists every page", () => {
  const [readme, ...docs] = PAGES;
  expect(docs.map(({ path }) => path).filter((path) => !readme.text.includes(`(${path})`))).toEqual([]);
});

test("every command and flag that the manual or a help text names exists", () => {
  const examples = [...commands.values()].flatMap(({ meta }) => meta.example);
  const lines = [...PAGES.flatMap(codeOf), ...examples].flatMap(
    (code) => code.replace(/(^| )# .*/gm, "").match(/(?<![\w/.@-])zibby [a-z-][^\n#|;&)]*/g) ?? [],
  );
  const wrong = lines.filter((line) => {
    const words = line.replace(/"[^"]*"|'[^']*'/g, "text").split(/ +/);
    let name = words.shift();
    while (commands.has(`${name} ${words[0]}`)) name += ` ${words.shift()}`;
    const { args = {}, subCommands: below } = commands.get(name);
    if (below && /^[a-z]/.test(words[0] ?? "") && name !== "zibby mcp") return true;
    const own = name === "zibby run" ? [] : words.slice(0, words.includes("--") ? words.indexOf("--") : undefined);
    const flags = own.flatMap((word) => word.match(/^--(?:no-)?([a-z][a-z-]*)/)?.[1] ?? []);
    return flags.some((flag) => !(flag in args) && !["help", "version"].includes(flag));
  });
  expect(lines.length).toBeGreaterThan(commands.size);
  expect(wrong).toEqual([]);
});

test("every npm script that the manual names exists", () => {
  const named = PAGES.flatMap(codeOf).flatMap((code) =>
    [...code.matchAll(/npm run ([\w:-]+)/g)].map(([, name]) => name),
  );
  expect(named).not.toBeEmpty();
  expect(named.filter((name) => !(name in scripts))).toEqual([]);
});

test("the manual names every command, and its table of the config every key", async () => {
  const manual = PAGES.map(({ text }) => text).join("\n");
  const groups = [...commands.keys()].filter((name) => name.split(" ").length === 2);
  expect(groups.filter((name) => !manual.includes(name))).toEqual([]);
  const { text } = PAGES.find(({ path }) => path === "docs/reference/configuration.md");
  const keys = (await currentSurface()).flatMap((row) => row.match(/^config (\w+)$/)?.[1] ?? []);
  expect(keys.filter((key) => !new RegExp(`^\\| [^|]*\`${key}[.\`]`, "m").test(text))).toEqual([]);
});

test("every config that the manual prints is taken", async () => {
  const configs = PAGES.flatMap((page) => blocksOf(page, "js")).filter((code) => /^export default \{/m.test(code));
  expect(configs).not.toBeEmpty();
  for (const config of configs) {
    using project = tempProject({ ".zibby.config.mjs": config });
    const env = Object.fromEntries([...config.matchAll(/process\.env\.(\w+)/g)].map(([, name]) => [name, "set"]));
    const { exit, stderr } = await runZibby(["logins", "list"], { cwd: project.path, env });
    expect({ config, exit, stderr }).toEqual({ config, exit: 0, stderr: "" });
  }
});

test("every test file and component that the manual prints passes lint", async () => {
  const files = PAGES.flatMap((page) => blocksOf(page, "ts")).filter((code) => code.includes('"@zibby/testing"'));
  const named = files.map((code, index) => [code.match(/^\/\/ (\S+)/)?.[1] ?? `tests/${index}.ts`, code]);
  using project = tempProject(Object.fromEntries(named));
  const { exit, stdout } = await runZibby(["lint", "--strict", "--json"], { cwd: project.path });
  expect({ exit, ...JSON.parse(stdout) }).toMatchObject({ exit: 0, problems: [] });
  expect(JSON.parse(stdout).lines).not.toBeEmpty();
});
