import { statSync } from "node:fs";
import { relative, resolve } from "node:path";
import { ZibbyError } from "../../../base/errors";
import { KINDS } from "../../../model/element-kinds";
import { failed, final } from "../../../model/unmet";
import type { Definition } from "../definition";
import type { StepDriver } from "../step-driver";
import { pressOn, surfaceOf } from "./pointer";

function locateFile(name: string, { root, folders = [root] }: StepDriver["context"]): string {
  const paths = folders.map((folder) => resolve(folder, name));
  const path = paths.find((path) => statSync(path, { throwIfNoEntry: false })?.isFile());
  if (!path)
    throw new ZibbyError(
      `The file to upload, ${name}, does not exist.`,
      `Its path is relative to the spec: ${paths[0]}`,
    );
  return path;
}

export const upload: Definition<"upload"> = {
  async perform({ file, others = [], target }, driver) {
    const paths = [file, ...others].map((name) => locateFile(driver.text(name), driver.context));
    driver.performed.detail = paths.map((path) => relative(driver.context.root, path).replaceAll("\\", "/"));
    const proceed = await driver.until(async () => {
      const found = await driver.usable(target ?? { kind: "fileInput" }, "upload");
      // A drop area or a styled button has the real input hidden in or beside it.
      const id = await driver.ask(found, "companion", found.id, KINDS.fileInput.css, 2);
      if (id !== undefined) {
        if ((await driver.examine({ ...found, id })).facts.disabled)
          throw failed(`The ${found.facts.description} is disabled.`);
        const input = await driver.bindForReading({ ...found, id });
        return () => driver.act((options) => input.setInputFiles(paths, options));
      }
      const surface = await surfaceOf(found, driver);
      return async () => {
        const chooser = driver.page.waitForEvent("filechooser").catch(() => undefined);
        await pressOn(surface, driver);
        if (!(await chooser)) throw final(failed(`The ${found.facts.description} did not ask for a file.`));
        await driver.act(async (options) => (await chooser)?.setFiles(paths, options));
      };
    });
    await driver.begin();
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
};
