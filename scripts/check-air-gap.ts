// Usage: check-air-gap.ts. On Linux, runs dist/zibby where there is only loopback, and fails if it tries to go further.
import assert from "node:assert";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { $ } from "bun";
import page from "../specs/demo/index.html" with { type: "text" };
import spec from "../specs/demo/seed-shop.txt" with { type: "text" };
import { launchBrowser } from "../src/browser/launch";
import { runZibby, spawnZibby, tempProject } from "../tests/support/executable";

if (process.argv[2] !== "--inside") {
  const inside = $`unshare --map-root-user --net ${process.execPath} ${import.meta.path} --inside`;
  process.exit((await inside.nothrow()).exitCode);
}
await $`ip link set lo up`;

/** The kernel counts each try at an address with no route, and each name asked of a resolver that is not there. */
async function strayTries(): Promise<number> {
  const rows = (await Bun.file("/proc/net/snmp").text()).split("\n").map((row) => row.split(" "));
  const counter = (protocol: string, name: string): number => {
    const [names = [], values = []] = rows.filter(([first]) => first === `${protocol}:`);
    return Number(values[names.indexOf(name)]);
  };
  return counter("Ip", "OutNoRoutes") + counter("Udp", "NoPorts");
}

await using shop = Bun.serve({
  hostname: "127.0.0.1",
  port: 0,
  fetch: () => new Response(String(page), { headers: { "content-type": "text/html" } }),
});
using project = tempProject({
  ".zibby.config.mjs": `export default { baseUrl: "${shop.url.origin}" };`,
  "test-specs/order.txt": spec,
  "test-specs/search.txt": 'Type "bean" into the Search field\nVerify the table has 2 rows',
});
const options = { cwd: project.path };

async function zibby(...args: string[]): Promise<string> {
  const { exit, stdout, stderr } = await runZibby(args, options);
  assert.equal(exit, 0, stderr);
  assert.equal(await strayTries(), 0, `zibby ${args.join(" ")} tried to leave the machine.`);
  console.log(`ok  zibby ${args.join(" ")}`);
  return stdout;
}

await zibby("demo");
await zibby("test", "--memory");
const replay = JSON.parse(await zibby("test", "--frozen", "--video", "on", "--json"));
assert(replay.tests.every(({ lines }: { lines: { by: string }[] }) => lines.every(({ by }) => by === "recording")));
assert.match(await zibby("memory", "cost", "--json"), /test-specs\/search\.txt/);
await zibby("report", "--out", "site");
assert(existsSync(join(project.path, "site/index.html")));

await using studio = spawnZibby(["studio", "--port", "0", "--no-open", "--json"], options);
const { value } = await studio.stdout.getReader().read();
await using browser = await launchBrowser({ env: process.env, headless: true });
const tab = await browser.newPage();
for (const url of [JSON.parse(new TextDecoder().decode(value)).url, `file://${project.path}/site/index.html`]) {
  await tab.goto(url);
  await tab.getByRole("link", { name: "Order seeds from the demo shop" }).first().click();
  await tab.getByText("The dialog is closed").first().waitFor();
}
assert.equal(await strayTries(), 0, "Studio or the report tried to leave the machine.");
console.log("ok  Studio and the report, in a browser");

// Without its address, the shop has no route either.
await $`ip address flush dev lo`;
await fetch(shop.url).catch(() => {});
assert((await strayTries()) > 0, "The count of tries does not notice one.");
console.log("Nothing tried to leave the machine.");
