// browser_wait_for. Each long wait here is far longer than a test may take.
import { afterAll, beforeEach, describe, expect, test } from "bun:test";
import { tempProject } from "../../../tests/support/executable";
import { scriptedAgents } from "../../../tests/support/scripted-agent";
import { Toolbox } from "../../base/mcp/toolbox";
import { loadProject } from "../../base/project/project";
import { Standalone } from "./standalone";
import { browserTools } from "./tools";

const PAGE = `<!doctype html><p>Ready</p><button onclick="this.textContent = 'Bought'">Buy</button>`;
const app = Bun.serve({
  hostname: "127.0.0.1",
  port: 0,
  fetch: () => new Response(PAGE, { headers: { "content-type": "text/html" } }),
});
const folder = tempProject({ ".zibby.config.mjs": "export default { timeouts: { wait: 120000, quiet: 50 } }" });
const host = new Standalone(await loadProject(folder.path, process.env), {
  headless: true,
  output: () => ({ folder: folder.path, node: "node" }),
});
const toolbox = new Toolbox(browserTools(host));
const call = async (tool, args, signal) => (await toolbox.call(`browser_${tool}`, args, signal)).text;

beforeEach(() => call("navigate", { url: app.url.href }));
afterAll(async () => {
  await host[Symbol.asyncDispose]();
  await app.stop(true);
  folder[Symbol.dispose]();
});

test("with a text, time is a limit and no pause", async () => {
  expect(await call("wait_for", { text: "Ready", time: 120 })).toStartWith("Holds");
  expect(await call("wait_for", { textGone: "Loading", time: 120 })).toStartWith("Holds");
  expect(await call("wait_for", { text: "Never", time: 0.1 })).toStartWith("Error");
  expect(await call("wait_for", { time: 0.1 })).toStartWith("Done: wait 0.1 s");
});

test.each([{ time: 120 }, { text: "Never" }])("cancelling %j ends it, and no later step runs", async (wait) => {
  const steps = [
    { tool: "wait_for", ...wait },
    { tool: "click", target: 'button "Buy"' },
  ];
  await call("steps", { steps }, AbortSignal.timeout(200));
  expect(await call("snapshot")).toContain('button "Buy"');
});

describe("in a test", () => {
  const { play } = scriptedAgents();

  test("a time that is too short does not cut the wait", () =>
    play({
      site: `<button onclick="setTimeout(() => (this.textContent = 'Bought'), 1500)">Buy</button>`,
      spec: "Try things out",
      config: { timeouts: { step: 1_000, wait: 120_000, quiet: 50 } },
      async agent({ call }) {
        const steps = [
          { tool: "click", target: 'button "Buy"' },
          { tool: "wait_for", text: "Bought", time: 0.01 },
        ];
        expect(await call("steps", { steps })).toStartWith("Holds");
      },
    }));
});
