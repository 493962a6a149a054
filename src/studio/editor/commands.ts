// What the editor's page may ask of its server.
import { z } from "zod";

const Row = z.int().min(1);
const Share = z.number().min(0).max(1);
const Point = { x: Share, y: Share };
const Button = { ...Point, button: z.enum(["left", "middle", "right"]), clickCount: z.int().min(1).max(3) };

/** What a person does to the picture of the page. Places are in shares of its size. */
export const Input = z.discriminatedUnion("is", [
  z.object({ is: z.literal("move"), ...Point }),
  z.object({ is: z.enum(["down", "up"]), ...Button }),
  z.object({ is: z.literal("wheel"), ...Point, deltaX: z.number(), deltaY: z.number() }),
  z.object({ is: z.literal("key"), key: z.string().min(1).max(60) }),
  z.object({ is: z.enum(["type", "paste"]), text: z.string().max(100_000) }),
  z.object({ is: z.literal("choose"), option: z.int().min(0).optional() }),
  z.object({ is: z.literal("answer"), accepts: z.boolean(), text: z.string().optional() }),
]);
export type Input = z.infer<typeof Input>;

export const COMMANDS = {
  /** It is taken only if `base` is the text that the server has. */
  text: z.object({ file: z.string(), base: z.string(), text: z.string() }),
  cursor: z.object({ row: Row }),
  /** `line` runs the row on the page as it stands, `to` all up to it, and `top` its whole test in a clean browser. */
  run: z.object({ row: Row, how: z.enum(["line", "to", "top"]) }),
  stop: z.object({}),
  save: z.object({ as: z.string().optional() }),
  reload: z.object({}),
  input: z.object({ inputs: z.array(Input).max(1_000) }),
  record: z.object({ isRecording: z.boolean().optional(), isPointing: z.boolean().optional() }),
  /** Adds one of the checks on offer. */
  check: z.object({ line: z.string() }),
  /** Names the file that the page has asked for, or with none declines. */
  upload: z.object({ file: z.string().optional() }),
  close: z.object({}),
};

export type Command = keyof typeof COMMANDS;
export type BodyOf<Name extends Command> = z.infer<(typeof COMMANDS)[Name]>;
