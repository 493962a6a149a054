import { defineCommand } from "citty";
import type { Command } from "../../src/base/cli/command";
import { complete } from "../../src/base/cli/complete";
import { show } from "../../src/base/cli/output";

export default (root: Command) =>
  defineCommand({
    meta: {
      description: "List what the last word could become; the scripts call this",
      example: "zibby completions words -- test --hea",
    },
    args: { words: { type: "positional", required: false, multiple: true, description: "What was typed after zibby" } },
    run: async ({ args }) => show(undefined, false, await complete(root, args._)),
  });
