// `data-zibby-id` in a real browser, through the browser tools, and beside React's development build.
import { afterAll, describe, expect, test } from "bun:test";
import { join } from "node:path";
import * as React from "react";
import { renderToString } from "react-dom/server";
import { ROOT, tempProject } from "../../../tests/support/executable";
import { Toolbox } from "../../base/mcp/toolbox";
import { Config } from "../../base/project/config";
import { Standalone } from "../../runner/tools/standalone";
import { browserTools } from "../../runner/tools/tools";

/** It runs on the server and in the page. Until `gate.wait` is unset, the end of the boundary suspends. */
function shopApp({ createElement: h, Suspense, use, useState }, gate) {
  function Counter({ name }) {
    const [count, setCount] = useState(0);
    return h("button", { type: "button", onClick: () => setCount(count + 1) }, `${name} ${count}`);
  }
  function Slow() {
    if (gate.wait) use(gate.wait);
    return h(Counter, { name: "Slow" });
  }
  return h(
    "main",
    null,
    h("h1", null, "Shop"),
    h(Counter, { name: "Early" }),
    h("div", { dangerouslySetInnerHTML: { __html: '<a href="/terms">Terms</a>' } }),
    h(Suspense, { fallback: "Loading" }, h("section", null, h(Counter, { name: "Beside" }), h(Slow))),
  );
}

const CLIENT = `
  import * as React from ${JSON.stringify(join(ROOT, "node_modules/react"))};
  import { hydrateRoot } from ${JSON.stringify(join(ROOT, "node_modules/react-dom/client"))};
  const gate = {};
  window.complaints = [];
  console.error = console.warn = (...words) => complaints.push(words.join(" "));
  addEventListener("error", ({ message }) => complaints.push(message));
  window.hydrate = (isSlow) => {
    const { promise, resolve } = Promise.withResolvers();
    if (isSlow) gate.wait = promise;
    window.release = resolve;
    const app = (${shopApp})(React, gate);
    const isWhole = !document.getElementById("root");
    const h = React.createElement;
    hydrateRoot(isWhole ? document : root, isWhole ? h("html", null, h("head"), h("body", null, app)) : app);
  };`;
const folder = tempProject({ "client.js": CLIENT });
const { outputs } = await Bun.build({
  entrypoints: [join(folder.path, "client.js")],
  format: "iife",
  define: { "process.env.NODE_ENV": '"development"' },
});
const markup = renderToString(shopApp(React, {}));
const PAGES = {
  "/react": `<script src="/client.js"></script><div id="root">${markup}</div>`,
  "/document": `<html><head><script src="/client.js"></script></head><body>${markup}</body></html>`,
  "/rows": `<main><form><input aria-label="Name"><button>Submit</button></form><ul id="list"></ul><p id="out"></p></main><script>
    const draw = (rows) => list.innerHTML = rows.map(([name, mark]) =>
      \`<li class="c\${Math.random()}"><b>\${name}</b> <button data-mark="\${mark}" onclick="out.textContent = 'Hit \${mark}'">Edit</button></li>\`).join("");
    const ROWS = [["Ann", "ann"], ["Bob", "bob"], ["Twin", "twin1"], ["Twin", "twin2"]];
    draw(ROWS);</script>`,
};
const app = Bun.serve({
  hostname: "127.0.0.1",
  port: 0,
  fetch({ url }) {
    const { pathname } = new URL(url);
    if (pathname === "/client.js") return new Response(outputs[0]);
    return new Response(`<!doctype html>${PAGES[pathname]}`, { headers: { "content-type": "text/html" } });
  },
});

const config = Config.parse({ baseUrl: app.url.origin, timeouts: { quiet: 50 } });
const host = new Standalone(
  { root: folder.path, env: process.env, config },
  { headless: true, output: () => ({ folder: folder.path, node: "test" }) },
);
const toolbox = new Toolbox(browserTools(host));
const call = async (tool, args) => (await toolbox.call(`browser_${tool}`, args)).text;
const { page } = (await host.driver()).context.browsing;
afterAll(async () => {
  await Promise.all([host[Symbol.asyncDispose](), app.stop(true)]);
  folder[Symbol.dispose]();
});

const buttonIds = () =>
  page.$$eval("button", (all) =>
    Object.fromEntries(
      all.map(({ dataset, textContent }) => [dataset.mark ?? textContent.split(" ")[0], dataset.zibbyId]),
    ),
  );

describe("ids", () => {
  async function load() {
    expect(await call("navigate", { url: "/rows" })).toStartWith("Done");
    return buttonIds();
  }

  test("are the same on each load, and distinct for rows that look alike", async () => {
    const ids = await load();
    expect(ids.Submit).toBe("form-submit-button");
    expect(new Set(Object.values(ids).filter(Boolean)).size).toBe(5);
    expect(await load()).toEqual(ids);
  });

  test("stay with their rows when the list is drawn again in another order, with a new row", async () => {
    const ids = await load();
    await page.evaluate('draw([["Cy", "cy"], ROWS[1], ROWS[2], ROWS[3], ROWS[0]])');
    await call("snapshot");
    expect(await buttonIds()).toMatchObject(ids);
  });

  test("serve as a target straight after the list was drawn again, and in a selector", async () => {
    const { bob, twin2 } = await load();
    await page.evaluate("draw(ROWS)");
    expect(await call("click", { target: bob })).toContain("Hit bob");
    expect(await call("click", { target: `[data-zibby-id="${twin2}"]` })).toContain("Hit twin2");
  });
});

describe.each(["/react", "/document"])("React, hydrating %s", (path) => {
  /** Only a button that React has taken over counts a click. */
  async function untilLive(name) {
    const button = page.getByRole("button", { name });
    while ((await button.textContent()).endsWith(" 0")) await button.click();
  }

  /** `stamp` comes before hydration, or in the middle of it, or while the boundary waits. Gives what React said. */
  async function hydrate(stamp, when) {
    await page.goto(new URL(path, app.url).href);
    if (when === "before") await stamp();
    await page.evaluate(`hydrate(${when === "suspended"})`);
    if (when === "suspended") {
      await untilLive("Early");
      // React tries the boundary when it is idle, gets as far as Slow, and drops that work.
      await page.waitForFunction(() => Object.keys(document.querySelector("section button")).length > 0);
    }
    if (when !== "before") await stamp();
    await page.evaluate("release()");
    for (const name of ["Early", "Slow", "Beside"]) await untilLive(name);
    return page.evaluate("complaints");
  }
  const naively = () => page.$$eval("button", (all) => all.map((one) => one.setAttribute("data-zibby-id", "x")));

  test.each(["before", "suspended"])("warns of ids that were stamped naively (%s)", async (when) => {
    expect((await hydrate(naively, when)).join()).toMatch(/didn't match.*data-zibby-id/s);
  });

  test.each(["before", "after", "suspended"])("says nothing of ours (%s), and every button gets one", async (when) => {
    let stamped = {};
    const stamp = async () => {
      await call("snapshot");
      stamped = await buttonIds();
    };
    expect(await hydrate(stamp, when)).toEqual([]);
    if (when !== "after") expect(stamped.Early).toStartWith("main-early-");
    await stamp();
    expect(Object.values(stamped)).toEqual(Array(3).fill(expect.stringMatching(/^main-.*-button$/)));
  });
});
