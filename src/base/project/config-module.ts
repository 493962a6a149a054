import { type Env, envOf } from "../environment";
import { ZibbyError } from "../errors";
import { importUserFile } from "../user-file";

/** What the config file exports, not yet validated. */
export async function importConfig(file: string, env: Env): Promise<unknown> {
  const { default: exported } = await importWith(env, file);
  if (exported !== undefined) return exported;
  throw new ZibbyError(`${file} has no default export.`, "Write the settings as `export default { … };`.");
}

/** The file sees `env` as process.env while it loads. Afterwards no child process inherits `.env` by accident. */
async function importWith(env: Env, file: string): Promise<{ default?: unknown }> {
  const original = process.env;
  process.env = envOf(env);
  try {
    const hint = "Correct the config: it is JavaScript, and must load without an error.";
    return await importUserFile(file, { hint, fresh: true });
  } finally {
    process.env = original;
  }
}
