import { resolve } from "node:path";
import { z } from "zod";
import { ZibbyError } from "../base/errors";
import { READS, type Tool } from "../base/mcp/tool";
import { forModel } from "../browser/screenshot";

/** An agent reads no file by itself, so the pictures of a request come through a tool. */
export async function imageTool(paths: string[], root: string): Promise<Tool> {
  const images = await Promise.all(
    paths.map((path) =>
      Bun.file(resolve(root, path))
        .bytes()
        .then(forModel)
        .catch((cause) => {
          throw new ZibbyError(`The image ${path} cannot be read.`, "Name a PNG, JPEG or WebP file.", { cause });
        }),
    ),
  );
  return {
    name: "view_image",
    annotations: READS,
    description: `Look at one of the ${images.length} pictures that come with the task, counted from 1`,
    input: z.object({ number: z.int().min(1).max(images.length) }),
    run: async ({ number }) => ({ text: `Picture ${number}`, image: images[Number(number) - 1] }),
  };
}
