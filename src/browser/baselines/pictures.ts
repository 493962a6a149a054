// Approved screenshots as files: PNG, with a note of their format and of what is masked.
import { existsSync, readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { PNG } from "pngjs";
import { z } from "zod";
import { NewerFormat, ZibbyError } from "../../base/errors";
import { baselineNote, type Patch } from "../../model/portable/baseline-note";
import { countChangedPixels, type Pixels } from "../portable/count-changed-pixels";

const FORMAT = 1;
export const MOST_PIXELS = 40_000_000;
const MOST_BYTES = 50 * 1024 * 1024;
export const LIMITS = `${MOST_PIXELS / 1e6} million pixels and ${MOST_BYTES / 2 ** 20} MB`;
const END_CHUNK_BYTES = 12;
const MASK = Buffer.from([255, 0, 255, 255]);

const Note = z.object({
  formatVersion: z.literal(FORMAT),
  masked: z.array(z.object({ x: z.int(), y: z.int(), width: z.int(), height: z.int() })),
});

export type Baseline = { file: Buffer; pixels: Pixels; masked: Patch[] };

export const decode = (png: Buffer): Pixels => PNG.sync.read(png);
const encode = ({ width, height, data }: Pixels): Buffer =>
  PNG.sync.write({ width, height, data } as PNG, { deflateLevel: 6, deflateStrategy: 0, filterType: 2 });

/** Told from the header, before anything is unpacked. */
export function isTooLarge(png: Buffer): boolean {
  return png.length > MOST_BYTES || png.readUInt32BE(16) * png.readUInt32BE(20) > MOST_PIXELS;
}

/** Undefined where none has been approved. */
export function readBaseline(root: string, name: string): Baseline | undefined {
  const path = resolve(root, name);
  if (!existsSync(path)) return;
  const unusable = (problem: string): ZibbyError =>
    new ZibbyError(
      `The approved screenshot ${name} ${problem}.`,
      "Restore it from version control. Or delete it, run the test again, and approve a new one.",
    );
  if (statSync(path).size > MOST_BYTES) throw unusable(`is over the limit of ${LIMITS}`);
  const file = readFileSync(path);
  const note = baselineNote(file);
  if (note && note.formatVersion > FORMAT) throw new NewerFormat(name, note.formatVersion, FORMAT);
  try {
    const { masked } = Note.parse(note);
    if (!isTooLarge(file)) return { file, pixels: decode(file), masked };
  } catch {
    throw unusable("is damaged, or was not written by zibby");
  }
  throw unusable(`is over the limit of ${LIMITS}`);
}

/** The file for a screenshot. What is masked is painted over, so that whoever approves it sees what goes unchecked. */
export function printBaseline({ width, height, data: drawn }: Pixels, masked: Patch[]): Buffer {
  const data = Buffer.from(drawn);
  for (const patch of masked) {
    const [from, to] = [Math.max(0, patch.x), Math.min(width, patch.x + patch.width)];
    for (let y = Math.max(0, patch.y); from < to && y < Math.min(height, patch.y + patch.height); y++)
      data.fill(MASK, (y * width + from) * 4, (y * width + to) * 4);
  }
  const png = encode({ width, height, data });
  const body = Buffer.from(`tEXtzibby\0${JSON.stringify({ formatVersion: FORMAT, masked })}`);
  const [length, sum] = [Buffer.alloc(4), Buffer.alloc(4)];
  length.writeUInt32BE(body.length - 4);
  sum.writeUInt32BE(Bun.hash.crc32(body));
  return Buffer.concat([png.subarray(0, -END_CHUNK_BYTES), length, body, sum, png.subarray(-END_CHUNK_BYTES)]);
}

/** The part of a picture that fits this size, and black for the rest. */
function resized(picture: Pixels, { width, height }: Pixels): Pixels {
  const data = Buffer.alloc(width * height * 4, Buffer.from([0, 0, 0, 255]));
  const rowBytes = Math.min(width, picture.width) * 4;
  for (let y = 0; y < Math.min(height, picture.height); y++)
    data.set(picture.data.subarray(y * picture.width * 4, y * picture.width * 4 + rowBytes), y * width * 4);
  return { width, height, data };
}

/** The new picture in grey, with what has changed in red. */
export function printDifference(before: Pixels, after: Pixels, masked: Patch[]): Buffer {
  const data = Buffer.alloc(after.data.length);
  countChangedPixels(resized(before, after), after, masked, data);
  return encode({ width: after.width, height: after.height, data });
}
