import { expect, test } from "bun:test";
import { runZibby, tempProject } from "../../tests/support/executable";

function guarded(page) {
  const logins = [];
  const server = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    fetch({ headers }) {
      if (!headers.has("authorization"))
        return new Response("Who?", { status: 401, headers: { "www-authenticate": "Basic" } });
      logins.push(atob(headers.get("authorization").slice(6)));
      return new Response(page, { headers: { "content-type": "text/html" } });
    },
  });
  return { logins, url: server.url.href, [Symbol.dispose]: () => server.stop(true) };
}

test.each(["the base URL", "the first address"])(
  "an HTTP login with no origin goes only to %s, in the script too",
  async (way) => {
    using stranger = guarded("An advert");
    using app = guarded(`<h1>Staging</h1><iframe src="${stranger.url}"></iframe>`);
    using folder = tempProject({
      ".zibby.config.mjs": 'export default { httpCredentials: { username: "ann", password: "sesame" }, video: "off" }',
      "a.txt": `Open ${way === "the base URL" ? "/" : app.url}\nVerify "Staging" is shown`,
    });
    const base = way === "the base URL" ? ["--base-url", app.url] : [];
    const outcome = await runZibby(["test", "a.txt", "--agent", "none", "--verify", ...base], { cwd: folder.path });
    expect(outcome).toMatchObject({ exit: 0 });
    expect(new Set(app.logins)).toEqual(new Set(["ann:sesame"]));
    expect(stranger.logins).toEqual([]);
  },
);
