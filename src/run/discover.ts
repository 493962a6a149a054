import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { ZibbyError } from "../errors";
import type { Project } from "../project/project";
import { isInstruction } from "../rules/rules";
import { loadTests } from "../spec/load";
import type { Test } from "../spec/model";

/** The tests that the arguments name or, with none, all in the project's spec folder. */
export function discover(args: string[], { root, config }: Project, cwd: string): Promise<Test[]> {
  const folder = resolve(root, config.paths.specs);
  if (args.length === 0 && !existsSync(folder)) {
    throw new ZibbyError(
      `No spec was named, and there is no ${config.paths.specs} folder.`,
      "Name a spec file, or create an example with: zibby init",
    );
  }
  return loadTests(args.length ? args : [folder], { root, cwd, preconditions: config.preconditions, isInstruction });
}
