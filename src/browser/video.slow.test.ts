import { expect, test } from "bun:test";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { sharedBrowser } from "../../tests/support/browser";
import { tempProject } from "../../tests/support/executable";
import { loopbackProxy } from "../../tests/support/loopback-proxy";
import { Config } from "../base/project/config";
import { openContext } from "./context";
import { launchBrowser } from "./launch";
import { startTrace } from "./trace";
import { Video } from "./video";

const browser = await sharedBrowser().get();

async function filming(settings = {}, on = browser) {
  const folder = tempProject();
  const context = await openContext(on, { root: ".", env: {}, config: Config.parse(settings) });
  const video = await Video.start(context, folder.path);
  const page = await context.newPage();
  await video.show(page);
  const path = join(folder.path, "recording.webm");
  const dispose = () => context.close().finally(folder[Symbol.dispose]);
  return { context, video, page, path, files: () => readdirSync(folder.path), [Symbol.asyncDispose]: dispose };
}

/** Colours the page, holds it, and returns a time in the video at which it has that colour. */
async function paint(page, video, colour) {
  await page.setContent(`<body style="background: ${colour}">`);
  // A busy Chromium skips frames, and sends no more for a still page, so a corner keeps changing.
  for (let count = 0; count < 5; count++) {
    await page.evaluate((count) => document.body.replaceChildren(String(count)), count);
    await page.screenshot();
    await Bun.sleep(140);
  }
  const seconds = (Date.now() - video.startedAt) / 1000;
  await Bun.sleep(100);
  return seconds;
}

/** Seeks to each time in turn and names the colour in the middle, then plays the video to its end. */
async function watch(path, times = []) {
  using server = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    routes: { "/": new Response("watch"), "/video": () => new Response(Bun.file(path)) },
  });
  await using page = await browser.newPage();
  await page.goto(server.url.href);
  return await page.evaluate(async (times) => {
    const video = Object.assign(document.createElement("video"), { src: "/video", muted: true });
    document.body.append(video);
    const event = (name) => new Promise((done, fail) => Object.assign(video, { [`on${name}`]: done, onerror: fail }));
    await event("loadeddata");
    const { duration, videoWidth: width, videoHeight: height } = video;
    const colours = [];
    for (const time of times) {
      video.currentTime = time === "end" ? duration - 0.5 : time;
      await event("seeked");
      const pen = new OffscreenCanvas(1, 1).getContext("2d");
      // On a busy machine "seeked" can come before the frame does, and until then nothing is drawn.
      for (let tries = 0; tries < 100 && pen.getImageData(0, 0, 1, 1).data[3] === 0; tries++) {
        await new Promise((done) => setTimeout(done, 50));
        pen.drawImage(video, width / 2, height / 2, 1, 1, 0, 0, 1, 1);
      }
      const bits = [...pen.getImageData(0, 0, 1, 1).data.slice(0, 3)].map((level) => Number(level > 128)).join("");
      colours.push({ 100: "red", "010": "lime", "001": "blue", "000": "black" }[bits] ?? bits);
    }
    Object.assign(video, { currentTime: 0, playbackRate: 8 });
    await Promise.all([event("ended"), video.play()]);
    return { duration, width, height, colours };
  }, times);
}

test("follows the front tab, and seeks to the right frame, while a trace is taken", async () => {
  await using film = await filming();
  const { context, video, page, path } = film;
  await startTrace(context, "test");
  const red = await paint(page, video, "red");
  const popup = await context.newPage();
  await popup.setViewportSize({ width: 500, height: 600 });
  await video.show(popup);
  const lime = await paint(popup, video, "lime");
  await popup.close();
  await video.show(page);
  await Bun.sleep(1500);
  const redAgain = (Date.now() - video.startedAt) / 1000;
  await Bun.sleep(100);
  await page.setContent('<body style="background: blue">');
  await video.stop();
  await video.save(browser, path);

  const { duration, ...seen } = await watch(path, ["end", red, redAgain, lime]);
  expect(seen).toEqual({ width: 1280, height: 720, colours: ["blue", "red", "red", "lime"] });
  expect(duration).toBeWithin(redAgain + 1, (Date.now() - video.startedAt) / 1000 + 1);
  expect(film.files()).toEqual(["recording.webm"]);
});

test.each([
  [{ viewport: { width: 333, height: 501 } }, { width: 334, height: 502 }],
  [{ device: "iPhone 13" }, { width: 390, height: 664 }],
])("has the size of %j", async (settings, size) => {
  await using film = await filming(settings);
  const red = await paint(film.page, film.video, "red");
  await film.video.save(browser, film.path);
  expect(await watch(film.path, [red, "end"])).toMatchObject({ ...size, colours: ["red", "red"] });
});

test("is encoded past the test's proxy", async () => {
  using proxy = await loopbackProxy("pat:gate");
  await using film = await filming({ proxy: { server: proxy.server, username: "pat", password: "gate" } });
  await film.video.save(browser, film.path);
  expect((await watch(film.path)).duration).toBeWithin(1, 60);
  expect(proxy.requests).toEqual([]);
});

test("plays with a single frame, and with none", async () => {
  using folder = tempProject();
  const path = join(folder.path, "new", "recording.webm");
  await using context = await browser.newContext();
  await (await Video.start(context, folder.path)).save(browser, path);
  expect((await watch(path, ["end"])).colours).toEqual(["black"]);

  const page = await context.newPage();
  await page.setContent('<body style="background: red">');
  await (await Video.start(context, folder.path)).save(browser, path);
  expect((await watch(path, ["end"])).colours).toEqual(["red"]);
});

test.each([
  ["is closed", (page) => page.close()],
  ["has crashed", (page) => Promise.all([page.waitForEvent("crash"), page.goto("chrome://crash").catch(() => {})])],
  ["shows a dialog", (page) => Promise.all([page.waitForEvent("dialog"), page.evaluate("setTimeout(alert)")])],
])("outlasts a page that %s", async (_, upset) => {
  await using film = await filming();
  const { context, video, page, path } = film;
  context.on("dialog", () => {});
  const red = await paint(page, video, "red");
  const other = await context.newPage();
  await upset(page);
  await video.show(other);
  await video.show(page);
  await video.stop();
  await video.save(browser, path);
  expect((await watch(path, [red])).colours).toEqual(["red"]);
});

test("another browser can save it when the first is gone", async () => {
  const first = await launchBrowser({ env: process.env, headless: true });
  await using film = await filming({}, first);
  const red = await paint(film.page, film.video, "red");
  await first.close();
  await expect(film.video.save(first, film.path)).rejects.toThrow("The video could not be encoded");
  expect(film.files()).not.toContain("recording.webm");
  await film.video.save(browser, film.path);
  expect((await watch(film.path, [red])).colours).toEqual(["red"]);
});

test("discard leaves nothing", async () => {
  await using film = await filming();
  film.video.discard();
  await paint(film.page, film.video, "red");
  film.video.discard();
  expect(film.files()).toEqual([]);
});
