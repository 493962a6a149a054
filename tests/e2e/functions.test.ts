import { afterAll, expect, test } from "bun:test";
import { join } from "node:path";
import { blocksOf, PAGES } from "../../scripts/manual/pages";
import { runZibby, tempProject } from "../support/executable";
import { runExported } from "../support/exported";

const page = PAGES.find(({ path }) => path === "docs/how-to/functions.md");
const [[HELPERS], [SPEC]] = [blocksOf(page, "ts"), blocksOf(page, "text")];
const orders = [];
const app = Bun.serve({
  hostname: "127.0.0.1",
  port: 0,
  async fetch(request) {
    if (request.method === "POST") return Response.json({ id: orders.push(await request.json()) });
    const order = orders[Number(request.url.split("/").at(-1)) - 1];
    return new Response(order ? `${order.quantity} × ${order.product}` : "Shop");
  },
});
afterAll(() => app.stop(true));

const FILES = {
  ".zibby.config.mjs": `export default { baseUrl: "${app.url.origin}" }`,
  "test-specs/helpers.ts": HELPERS,
  "lib/prefix.ts": 'export const prefix: string = "tok-";',
  "more.ts": `import assert from "node:assert";
import { prefix } from "./lib/prefix";
export const signIn = (_page, { user }) => ({ token: prefix + user + 40 * 101 });
export const isEmpty = () => false;
export const countRows = () => assert.equal(1, 2, "One row is missing");
export const crash = (page) => page.nothing();`,
};
const FLAGS = ["--agent", "none", "--json", "--headless", "--video", "off", "--trace", "off"];

test("a line calls a function and uses what it returns, in the run and in the exported script", async () => {
  const spec = `${SPEC}\nCall signIn from more.ts with user = "ada"\nGo to /?as={{token}}`;
  using project = tempProject({ ...FILES, "test-specs/a.txt": spec });
  const { exit, stdout } = await runZibby(["test", "--verify", ...FLAGS], { cwd: join(project.path, "test-specs") });
  expect(exit, stdout).toBe(0);
  expect(
    await Bun.file(join(JSON.parse(stdout).tests[0].sessionPath, "execute_live/result.json")).text(),
  ).not.toContain("tok-ada4040");
  await runZibby(["export", "--out", "out"], { cwd: project.path });
  expect(await runExported(join(project.path, "out"))).toEqual(["passed"]);
  expect(orders).toEqual(Array(3).fill({ product: "Lamp", quantity: 2 }));
});

test("what a function finds wrong fails the test, and its own fault is an error with its place", async () => {
  const specs = ["isEmpty", "countRows", "crash"].map((name, at) => [
    `test-specs/${at}.txt`,
    `Open the app\nCall ${name} from more.ts`,
  ]);
  using project = tempProject({ ...FILES, ...Object.fromEntries(specs) });
  const { tests } = JSON.parse((await runZibby(["test", ...FLAGS], { cwd: project.path })).stdout);
  expect(tests.map(({ status, failure }) => `${status} ${failure.line} ${failure.reason}`)).toEqual([
    "failed 2 isEmpty failed: It returned false.",
    "failed 2 countRows failed: One row is missing",
    expect.stringMatching(/^error 2 .*more\.ts:6.*not a function/),
  ]);
});

test("lint finds a file or a function that is missing, and a file outside the project", async () => {
  using folder = tempProject({
    "outside.ts": "export function go() {}",
    "project/.zibby.config.mjs": "export default {}",
    "project/more.ts": FILES["more.ts"],
    "project/a.txt": "Call signin from more.ts\nCall go from less.ts\nCall go from ../outside.ts",
  });
  const { exit, stdout } = await runZibby(["lint", "a.txt"], { cwd: join(folder.path, "project") });
  expect(stdout).toMatch(/a\.txt:1 .*exports no function signin.*Did you mean signIn/s);
  expect(stdout).toMatch(/a\.txt:2 .*less\.ts, does not exist/);
  expect(stdout).toMatch(/a\.txt:3 .*not one of the project's own/);
  expect(exit).toBe(3);
});
