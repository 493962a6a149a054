import type { CommandDef } from "citty";
import { defineCommand } from "citty";
import { SHELLS } from "../../src/base/cli/complete";
import { show } from "../../src/base/cli/output";

export default (shell: keyof typeof SHELLS): CommandDef =>
  defineCommand({
    meta: { description: `Print the script for ${shell}`, example: SHELLS[shell].setUp },
    run: () => show(undefined, false, SHELLS[shell].script),
  });
