import { expect, test } from "bun:test";
import { sharedBrowser } from "../../tests/support/browser";
import { Camera } from "./camera";
import { SLOT_MS } from "./frame-spool";

const browser = await sharedBrowser().get();
const size = { width: 200, height: 100 };

async function until(isMet) {
  while (!(await isMet())) await Bun.sleep(20);
}

async function filming() {
  const page = await browser.newPage({ viewport: size });
  const pictures = [];
  const camera = new Camera(page, size, (jpeg, at) => pictures.push({ jpeg, at }));
  const isRed = (bytes) =>
    createImageBitmap(new Blob([new Uint8Array(bytes)])).then((picture) => {
      const pen = new OffscreenCanvas(1, 1).getContext("2d");
      pen.drawImage(picture, 0, 0, 1, 1);
      const [red, green] = pen.getImageData(0, 0, 1, 1).data;
      return red > 200 && green < 50;
    });
  const showsRed = () => pictures.length > 0 && page.evaluate(isRed, [...pictures.at(-1).jpeg]);
  const dispose = () => {
    camera.stop();
    return page.close();
  };
  return { page, camera, pictures, showsRed, [Symbol.asyncDispose]: dispose };
}

test("takes no more pictures of a moving page than the video keeps, and then its last state", async () => {
  await using film = await filming();
  const { page, camera, pictures } = film;
  await page.setContent(`<script>
    function draw(time) { document.body.textContent = time; window.next = requestAnimationFrame(draw); }
    requestAnimationFrame(draw);
  </script><body>`);
  await camera.start();
  await until(() => pictures.length >= 8);
  for (const [index, { at }] of pictures.slice(3).entries())
    expect(at - pictures[index].at).toBeGreaterThan(SLOT_MS * 0.9);

  await page.evaluate(
    "cancelAnimationFrame(next); document.body.style.background = 'red'; document.body.textContent = ''",
  );
  await until(film.showsRed);
});

test("starts again where the page did not begin to send pictures", async () => {
  await using film = await filming();
  await film.page.setContent('<body style="background: red">');
  // What a refusal of the browser's looks like from here.
  const starting = film.camera.start();
  await film.page.screencast.stop();
  await starting;
  await until(film.showsRed);
  expect(film.pictures).not.toBeEmpty();
});
