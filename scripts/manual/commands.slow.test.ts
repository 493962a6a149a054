// Each `zibby` line of the manual's shell blocks, run by bash in the order of its page.
import { afterAll, expect, test } from "bun:test";
import { join } from "node:path";
import { testHub } from "../../src/hub/testing";
import { doltEnvironment } from "../../tests/support/dolt";
import { ROOT, runZibby, tempProject } from "../../tests/support/executable";
import { blocksOf, PAGES } from "./pages";

/** These never end, or need a fault or a party that their own tests set up. pages.slow.test.ts checks their commands and flags. */
const NOT_RUN = [
  /--watch|--pause|^zibby (agent start|studio|write|mcp)\b/,
  /--last-failed|^zibby agent run .*--(resume|node)/,
  /--connect|^zibby (call|step)\b/,
  /^zibby (hub +[-#]|login )/,
  /^zibby (agent run (tickets|report)|run stale)\b/,
];

/** What a page takes its reader to have done. */
const BEFORE = {
  "docs/how-to/debug.md": ["zibby test specs --shard 1/1 --run-id ci --report shards/1.json"],
  "docs/how-to/memory.md": ['zibby test -m "Open /checkout and click the Coupon button"'],
  "docs/how-to/use-a-hub.md": ["zibby test specs --run-id github-8841-1", "zibby agent new triage"],
};

const site = Bun.serve({
  hostname: "127.0.0.1",
  port: 0,
  fetch: ({ url }) =>
    new Response(
      `<title>${url.endsWith("/login") ? "Sign in" : "Example Domain"}</title><h1>Welcome</h1><button>Coupon</button>`,
      {
        headers: { "content-type": "text/html" },
      },
    ),
});
afterAll(() => site.stop(true));

const SPEC = 'Title: Welcome @smoke\nOpen /\nVerify "Welcome" is shown';
const SPECS = ["login", "checkout", "checkout/cart-one"].map((name) => `test-specs/${name}.txt`);
const FILES = {
  ".zibby.config.mjs": `export default { baseUrl: "${site.url.origin}", video: "off", trace: "off" };`,
  ...Object.fromEntries([...SPECS, "specs/login.txt"].map((path) => [path, SPEC])),
  "tests/orders.ts": `import { test } from "@zibby/testing";\nexport default test("orders", { steps: ['Verify "Welcome" is shown'] });`,
};

const linesOf = (page) =>
  blocksOf(page, "sh")
    .flatMap((block) => block.split("\n"))
    .filter((line) => line.startsWith("zibby ") && !NOT_RUN.some((pattern) => pattern.test(line)));

test.each(PAGES.filter((page) => linesOf(page).length > 0).map((page) => [page.path, page]))(
  "the commands of %s run",
  async (_, page) => {
    using project = tempProject(FILES);
    using home = tempProject();
    const tools = doltEnvironment(home.path);
    await using team = /how-to\/(.*hub|memory)/.test(page.path) ? await testHub() : undefined;
    const forHub = team && { ZIBBY_API_URL: team.url, ZIBBY_USER_TOKEN: team.token, JIRA_API_TOKEN: "made up" };
    const env = { ...tools, ...forHub, PATH: `${join(ROOT, "dist")}:${tools.PATH}` };
    const bash = async (line) => {
      const outcome = await runZibby(["-c", line], { cwd: project.path, env, executable: Bun.which("bash") });
      expect({ line, ...outcome }).toMatchObject({ line, exit: 0 });
      return outcome.stdout;
    };
    const standIns = [
      [/https:\/\/example\.com|http:\/\/localhost:3000/, () => site.url.origin],
      [/(aws|s3):\/\/\S+/, () => join(home.path, "remote")],
      [/\b\d{13}(_\w+)?/, async () => JSON.parse(await bash("zibby test specs --json")).tests[0].sessionId],
      [/artifacts\/ ci-output\.zip/, () => ".zibby/output"],
      [/(?<=forget )\w+/, async () => JSON.parse(await bash("zibby memory list --json")).entries[0].id],
      [/\/srv\/zibby/, () => team.hub.folder],
      [/\/backups/, () => home.path],
      [/exec_\w+/, async () => JSON.parse(await bash("zibby cases executions --json")).executions[0].id],
      [/(?=zibby memory remote use)/, () => "zibby memory remote remove && "],
    ];
    for (let line of [...(BEFORE[page.path] ?? []), ...linesOf(page)]) {
      for (const [pattern, standIn] of standIns) if (pattern.test(line)) line = line.replace(pattern, await standIn());
      await bash(line);
    }
  },
);
