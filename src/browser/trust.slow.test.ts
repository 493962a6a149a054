import { afterAll, expect, test } from "bun:test";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { tempProject } from "../../tests/support/executable";
import { loopbackProxy } from "../../tests/support/loopback-proxy";
import { Config } from "../base/project/config";
import { openContext } from "./context";
import { launchBrowser } from "./launch";
import { certificateRefusal } from "./trust";

const folder = tempProject({ "notes.txt": "no certificate" });
afterAll(() => folder[Symbol.dispose]());

const openssl = (line) => execFileSync("openssl", line.split(" "), { cwd: folder.path, stdio: "pipe" });
const read = (name) => readFileSync(join(folder.path, name), "utf8");
const NEW_KEY = "-newkey rsa:2048 -nodes";
for (const ca of ["ours", "theirs"]) {
  openssl(`req -x509 ${NEW_KEY} -keyout ${ca}.key -out ${ca}.pem -subj /CN=${ca} -days 2`);
}
openssl(`req ${NEW_KEY} -keyout leaf.key -out leaf.csr -subj /CN=leaf`);

/** A server that presents only its leaf certificate, unless `extra` is appended to it. */
function serverSignedBy(ca, { name = "IP:127.0.0.1", extra = "" } = {}) {
  writeFileSync(join(folder.path, "leaf.ext"), `subjectAltName=${name}`);
  const cert = openssl(`x509 -req -in leaf.csr -CA ${ca}.pem -CAkey ${ca}.key -set_serial 1 -days 1 -extfile leaf.ext`);
  return Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    tls: { cert: cert + extra, key: read("leaf.key") },
    websocket: { message() {} },
    fetch(request, server) {
      if (server.upgrade(request)) return;
      const type = request.url.endsWith(".js") ? "text/javascript" : "text/html";
      return new Response("'hello'", { headers: { "content-type": type, "access-control-allow-origin": "*" } });
    },
  });
}

const launch = () => launchBrowser({ env: process.env, headless: true });
const open = (browser, settings) =>
  openContext(browser, { root: folder.path, env: {}, config: Config.parse(settings) });
const visit = async (context, url) => (await context.newPage()).goto(String(url));

test("the CA's servers are accepted: pages, other origins and sockets, in each context", async () => {
  using app = serverSignedBy("ours");
  using api = serverSignedBy("ours");
  using sockets = serverSignedBy("ours");
  await using browser = await launch();
  await (await open(browser, { ca: "ours.pem" })).close();
  const page = await (await open(browser, { ca: "ours.pem" })).newPage();
  await page.goto(app.url.href);
  expect(await page.evaluate(async (url) => (await fetch(url)).text(), api.url.href)).toBe("'hello'");
  const connect = (url) =>
    new Promise((done) => Object.assign(new WebSocket(url), { onopen: () => done(true), onerror: () => done(false) }));
  expect(await page.evaluate(connect, `wss://127.0.0.1:${sockets.port}`)).toBe(true);
});

test("every other certificate is refused", async () => {
  using sound = serverSignedBy("ours");
  using otherAuthority = serverSignedBy("theirs");
  using otherHost = serverSignedBy("ours", { name: "DNS:elsewhere.test" });
  using paddedChain = serverSignedBy("theirs", { extra: read("ours.pem") });
  await using browser = await launch();
  const context = await open(browser, { ca: "ours.pem" });
  expect((await visit(context, sound.url)).ok()).toBe(true);
  for (const url of [otherAuthority.url, otherHost.url, paddedChain.url, `https://localhost:${sound.port}`]) {
    expect(await visit(context, url).catch(String)).toContain("ERR_ABORTED");
    expect((await certificateRefusal(browser, String(url))).message).toMatch(/was refused \(.*(CERT|VERIFY)/);
  }
  expect(await certificateRefusal(browser, sound.url.href)).toBeUndefined();
});

test("without the setting, the CA's servers are refused", async () => {
  using app = serverSignedBy("ours");
  await using browser = await launch();
  expect(await visit(await open(browser, {}), app.url).catch(String)).toContain("ERR_CERT_AUTHORITY_INVALID");
});

test.each([
  ["through the proxy", undefined, true],
  ["past the proxy, if the host bypasses it", ".other.test, 127.0.0.1", false],
])("the check goes %s", async (_, bypass, proxied) => {
  using app = serverSignedBy("ours");
  using proxy = await loopbackProxy("pat:g@te%");
  await using browser = await launch();
  const settings = { ca: "ours.pem", proxy: { server: proxy.server, username: "pat", password: "g@te%", bypass } };
  expect((await visit(await open(browser, settings), app.url)).ok()).toBe(true);
  expect(proxy.requests.length >= 2).toBe(proxied);
});

test("a missing or wrong CA file is named", async () => {
  await using browser = await launch();
  await expect(open(browser, { ca: "gone.pem" })).rejects.toThrow(/gone\.pem does not exist/);
  await expect(open(browser, { ca: "notes.txt" })).rejects.toThrow(/notes\.txt holds no certificate/);
});
