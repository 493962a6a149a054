import type { Env } from "../environment";
import { ZibbyError } from "../errors";
import { importUserFile } from "../user-file";

/** What the config file exports, not yet validated. */
export async function importConfig(file: string, env: Env): Promise<unknown> {
  const hint = "Correct the config: it is JavaScript, and must load without an error.";
  const { default: exported } = await importUserFile(file, { hint, fresh: true, env });
  if (exported !== undefined) return exported;
  throw new ZibbyError(`${file} has no default export.`, "Write the settings as `export default { … };`.");
}
