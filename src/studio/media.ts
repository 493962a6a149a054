import { getMimeType } from "hono/utils/mime";

/** No other file is served or copied: a test's artifacts could run as a page, and a hand-off holds a token. */
export const isMedia = (name: string): boolean => /(\.(png|jpe?g|webm)|\/(trace|person-\d+)\.zip)$/.test(name);

/** A browser can seek in a video only if ranges are served. */
export function mediaResponse(path: string, name: string, range = ""): Response {
  const file = Bun.file(path);
  const { size } = file;
  const headers = { "Content-Type": String(getMimeType(name)), "Accept-Ranges": "bytes" };
  const [, from, to] = /^bytes=(\d*)-(\d*)$/.exec(range) ?? [];
  if (!from && !to) return new Response(file, { headers });
  const start = from ? Number(from) : Math.max(0, size - Number(to));
  const end = from && to ? Math.min(Number(to) + 1, size) : size;
  if (start >= end) return new Response(null, { status: 416, headers: { "Content-Range": `bytes */${size}` } });
  return new Response(file.slice(start, end), {
    status: 206,
    headers: { ...headers, "Content-Range": `bytes ${start}-${end - 1}/${size}` },
  });
}
