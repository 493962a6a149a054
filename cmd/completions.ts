import type { CommandDef } from "citty";
import { defineCommand } from "citty";
import type { Command } from "../src/base/cli/command";
import { SHELLS } from "../src/base/cli/complete";
import script from "./completions/script";
import words from "./completions/words";

/** `root` is passed in, since it has this command below it. */
export default (root: Command): CommandDef =>
  defineCommand({
    meta: {
      description: "Let your shell complete commands and flags",
      example: Object.values(SHELLS).map(({ setUp }) => setUp),
    },
    subCommands: {
      bash: () => script("bash"),
      zsh: () => script("zsh"),
      fish: () => script("fish"),
      words: () => words(root),
    },
  });
