// Runs in the page that encode-webm.ts serves: JPEG frames in, pieces of one .webm out.
import { CanvasSource, Output, StreamTarget, type StreamTargetChunk, WebMOutputFormat } from "mediabunny";

/** `times` says when each frame appears and `length` when the video ends, in milliseconds. */
export type EncoderJob = { width: number; height: number; times: number[]; length: number };
export type EncoderScope = { encode(job: EncoderJob): Promise<void> };

const BITS_PER_PIXEL_SECOND = 1.6;
const LAST_FRAME_MS = 40;

async function encode({ width, height, times, length }: EncoderJob): Promise<void> {
  // Video stores colour in blocks of two by two pixels.
  const canvas = new OffscreenCanvas(width + (width % 2), height + (height % 2));
  const source = new CanvasSource(canvas, {
    codec: "vp8",
    bitrate: Math.ceil(width * height * BITS_PER_PIXEL_SECOND),
    keyFrameInterval: 2,
    latencyMode: "realtime",
  });
  const target = new StreamTarget(new WritableStream({ write }), { chunked: true, chunkSize: 2 ** 20 });
  const output = new Output({ format: new WebMOutputFormat(), target });
  output.addVideoTrack(source);
  await output.start();

  const show = (from: number, to: number): Promise<void> => source.add(from / 1000, (to - from) / 1000);
  const lastFrameAt = length - LAST_FRAME_MS;
  draw(canvas);
  if (times.length === 0) await show(0, lastFrameAt);
  let next = times.length > 0 ? load(0) : undefined;
  for (const [index, at] of times.entries()) {
    draw(canvas, await next);
    next = index + 1 < times.length ? load(index + 1) : undefined;
    await show(index === 0 ? 0 : at, times[index + 1] ?? lastFrameAt);
  }
  // Players go by when the last frame begins, not by how long it lasts.
  await show(lastFrameAt, length);
  await output.finalize();
}

/** Fits the picture into the canvas, on black, and frees it. */
function draw(canvas: OffscreenCanvas, picture?: ImageBitmap): void {
  const pen = canvas.getContext("2d", { alpha: false, willReadFrequently: true });
  pen?.fillRect(0, 0, canvas.width, canvas.height);
  if (!picture) return;
  const scale = Math.min(canvas.width / picture.width, canvas.height / picture.height);
  const [width, height] = [picture.width * scale, picture.height * scale];
  pen?.drawImage(picture, (canvas.width - width) / 2, (canvas.height - height) / 2, width, height);
  picture.close();
}

async function load(index: number): Promise<ImageBitmap> {
  return createImageBitmap(await (await fetch(`?frame=${index}`)).blob());
}

async function write({ data, position }: StreamTargetChunk): Promise<void> {
  const { ok } = await fetch(`?position=${position}`, { method: "POST", body: data });
  if (!ok) throw new Error("its file could not be written.");
}

(globalThis as unknown as EncoderScope).encode = encode;
