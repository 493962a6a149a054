import { expect, test } from "bun:test";

test("a request for this machine does not go to HTTP_PROXY", async () => {
  using app = Bun.serve({ hostname: "127.0.0.1", port: 0, fetch: () => new Response("app") });
  using proxy = Bun.serve({ hostname: "127.0.0.1", port: 0, fetch: () => new Response("proxy") });
  const script = `import { fetchKeepingLocal } from "./loopback";
    for (const get of [fetch, fetchKeepingLocal]) console.log(await (await get("${app.url}")).text());`;
  const child = Bun.spawn([process.execPath, "-e", script], {
    cwd: import.meta.dir,
    env: { HTTP_PROXY: proxy.url.origin },
  });
  expect(await child.stdout.text()).toBe("proxy\napp\n");
});
