import { statSync } from "node:fs";
import { relative, resolve } from "node:path";
import { z } from "zod";
import { failed, final } from "../../browser/unmet";
import { ZibbyError } from "../../errors";
import { KINDS } from "../../page/kinds";
import { action } from "../kind";
import type { Stage } from "../stage";
import { describeTarget, Target } from "../target";
import { quoteValue, Value } from "../value";
import { pressOn, surfaceOf } from "./pointer";

function locateFile(name: string, { folders }: Stage["setting"]): string {
  const paths = folders.map((folder) => resolve(folder, name));
  const path = paths.find((path) => statSync(path, { throwIfNoEntry: false })?.isFile());
  if (!path)
    throw new ZibbyError(
      `The file to upload, ${name}, does not exist.`,
      `Its path is relative to the spec: ${paths[0]}`,
    );
  return path;
}

export const upload = action({
  schema: z.object({
    kind: z.literal("upload"),
    file: Value,
    /** More files for the same field. */
    others: z.array(Value).optional(),
    target: Target.optional(),
  }),
  describe: ({ file, others = [], target }) =>
    `upload ${[file, ...others].map(quoteValue).join(", ")}${target ? ` to ${describeTarget(target)}` : ""}`,
  async perform({ file, others = [], target }, stage) {
    const paths = [file, ...others].map((name) => locateFile(stage.text(name), stage.setting));
    stage.performed.detail = paths.map((path) => relative(stage.setting.root, path).replaceAll("\\", "/"));
    const proceed = await stage.until(async () => {
      const found = await stage.usable(target ?? { kind: "fileInput" }, "upload");
      // A drop area or a styled button has the real input hidden in or beside it.
      const id = await stage.ask(found, "companion", found.id, KINDS.fileInput.css, 2);
      if (id !== undefined) {
        if ((await stage.examine({ ...found, id })).facts.disabled)
          throw failed(`The ${found.facts.description} is disabled.`);
        const input = await stage.bindForReading({ ...found, id });
        return () => stage.act((options) => input.setInputFiles(paths, options));
      }
      const surface = await surfaceOf(found, stage);
      return async () => {
        const chooser = stage.page.waitForEvent("filechooser").catch(() => undefined);
        await pressOn(surface, stage);
        if (!(await chooser)) throw final(failed(`The ${found.facts.description} did not ask for a file.`));
        await stage.act(async (options) => (await chooser)?.setFiles(paths, options));
      };
    });
    await stage.begin();
    await proceed();
  },
  print(_, { bindings: [input], detail = [] }, printer) {
    const paths = detail.map((path) => printer.text([path])).join(", ");
    const path = detail.length > 1 ? `[${paths}]` : paths;
    if (input) return [`await ${printer.locator(input)}.setInputFiles(${path});`];
    return [
      'const chooser = page.waitForEvent("filechooser");',
      ...printer.calls(),
      `await (await chooser).setFiles(${path});`,
    ];
  },
});
