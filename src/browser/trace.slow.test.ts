import { expect, test } from "bun:test";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { sharedBrowser } from "../../tests/support/browser";
import { tempProject } from "../../tests/support/executable";
import { Secrets } from "../sessions/secrets";
import { saveTrace, startTrace } from "./trace";

const browser = await sharedBrowser().get();

const IMAGE = Uint8Array.from({ length: 256 }, (_, byte) => 255 - byte);
const LEAKY_PAGE = `<meta charset="utf-8"><img src="/image"><input><button>Send</button><p></p><script>
  document.querySelector("button").onclick = async () => {
    const { value } = document.querySelector("input");
    console.log(value, Number(value), { value });
    await fetch("/echo?q=" + encodeURIComponent(value), { method: "POST", body: new URLSearchParams({ q: value }) });
    const headers = { authorization: "Basic " + btoa("ann:" + value) };
    await fetch("/echo?q=json", { method: "POST", headers, body: JSON.stringify({ q: value }) });
    const socket = new WebSocket("/socket");
    await new Promise((done) => Object.assign(socket, { onopen: () => socket.send(value), onmessage: done }));
    document.querySelector("p").textContent = "Sent " + value;
  };
</script>`;

/** Types the secret into a page that spreads it, and returns the entries of the trace. */
async function traceOf(secret, secrets) {
  using folder = tempProject();
  using server = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    websocket: { message: (socket, message) => void socket.send(message) },
    routes: {
      "/": new Response(LEAKY_PAGE, { headers: { "content-type": "text/html" } }),
      "/image": new Response(IMAGE, { headers: { "content-type": "image/png" } }),
      "/echo": (request) => new Response(Bun.escapeHTML(new URL(request.url).searchParams.get("q"))),
      "/socket": (request, server) => void server.upgrade(request),
    },
  });
  await using context = await browser.newContext();
  await startTrace(context, "Log in");
  const page = await context.newPage();
  await page.goto(server.url.href);
  await page.fill("input", secret);
  await page.click("button");
  await page.getByText(`Sent ${secret}`).waitFor();
  const path = join(folder.path, "new", "trace.zip");
  await saveTrace(context, path, secrets);
  return unzipSync(await Bun.file(path).bytes());
}

function secretsOf(value) {
  const secrets = new Secrets();
  secrets.add("PW", value);
  return secrets;
}

const textOf = (...entries) => Buffer.concat(entries).toString();
const eventsOf = (entry) =>
  textOf(entry)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

test("no entry holds the secret, in any form", async () => {
  const secret = `zebra"&' <quokka>\\`;
  const giveaways = new RegExp(`zebra|quokka|${btoa(`ann:${secret}`).slice(8, 20)}`);
  expect(textOf(...Object.values(await traceOf(secret, new Secrets())))).toMatch(giveaways);
  expect(textOf(...Object.values(await traceOf(secret, secretsOf(secret))))).not.toMatch(giveaways);
});

test.each(["password", "test", "1234", "type", "before", "page", "resources"])(
  "the secret %j leaves the trace whole",
  async (secret) => {
    const entries = await traceOf(secret, secretsOf(secret));
    const events = eventsOf(entries["trace.trace"]);
    expect(events.find(({ method }) => method === "fill")).toMatchObject({
      type: "before",
      params: { value: "{{PW}}" },
    });
    expect(events.find(({ messageType }) => messageType === "log").args[1].value).not.toBe(1234);
    const snapshots = events.filter(({ type }) => type === "frame-snapshot").map(({ snapshot }) => snapshot);
    expect(snapshots[0]).toMatchObject({ phase: "before", pageId: expect.stringMatching(/^page@/) });
    expect(JSON.stringify(snapshots)).toContain("Sent {{PW}}");

    const requests = eventsOf(entries["trace.network"]).map(({ snapshot }) => snapshot);
    const bodyOf = (part) => entries[requests.find(({ request }) => request.url.endsWith(part)).response.content._file];
    expect(bodyOf("/image")).toEqual(IMAGE);
    const posted = requests.find(({ request }) => request.url.endsWith("?q={{PW}}")).request.postData;
    expect(textOf(entries[posted._file])).toBe("q={{PW}}");
  },
);
