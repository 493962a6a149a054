// Each shell's script only asks the executable, so it stays right after an upgrade.
import { EXIT } from "../src/base/errors";
import { type Command, type Commands, command, group } from "./command";

const SHELLS = {
  bash: {
    setUp: `echo 'eval "$(zibby completions bash)"' >> ~/.bashrc`,
    script: `_zibby() { COMPREPLY=($(zibby completions words -- "\${COMP_WORDS[@]:1:COMP_CWORD}")); }
complete -o default -F _zibby zibby`,
  },
  zsh: {
    setUp: `echo 'eval "$(zibby completions zsh)"' >> ~/.zshrc`,
    script: `(( $+functions[compdef] )) || { autoload -U compinit && compinit; }
_zibby() { compadd -- $(zibby completions words -- "\${(@)words[2,CURRENT]}") || _files; }
compdef _zibby zibby`,
  },
  fish: {
    setUp: "zibby completions fish > ~/.config/fish/completions/zibby.fish",
    script: `function __zibby
  set -l word (commandline -ct)
  zibby completions words -- (commandline -opc)[2..] "$word" | string match -r '.+'; or __fish_complete_path "$word"
end
complete -c zibby -f -a '(__zibby)'`,
  },
};

/** What the last word could become. With nothing, the shell offers files. */
export async function complete({ commands = {}, args = {} }: Command, words: string[]): Promise<string[]> {
  const [first = "", ...rest] = words;
  const load = rest.length > 0 && Object.hasOwn(commands, first) ? commands[first] : undefined;
  if (load) return complete((await load()).default, rest);
  const word = words.at(-1) ?? "";
  const flags = new Map(
    Object.entries(args).flatMap(([name, flag]) => (flag.type === "positional" ? [] : [[`--${name}`, flag]])),
  );
  const open = flags.get(words.at(-2) ?? "");
  const choices = (): readonly string[] => {
    if (open && open.type !== "boolean") return open.type === "enum" ? open.options : [];
    if (!word.startsWith("-")) return rest.length === 0 ? Object.keys(commands) : [];
    const negated = [...flags].filter(([, flag]) => "negativeDescription" in flag);
    return [...flags.keys(), ...negated.map(([name]) => name.replace("--", "--no-")), "--help"];
  };
  return choices().filter((choice) => choice.startsWith(word));
}

export function completionsOf(root: Command): Command {
  const print = (text: string): number => {
    console.log(text);
    return EXIT.passed;
  };
  const scripts = Object.entries(SHELLS).map(([name, { setUp, script }]) =>
    command({ meta: { name, description: `Print the script for ${name}`, example: setUp }, run: () => print(script) }),
  );
  const words = command({
    meta: {
      name: "words",
      description: "List what the last word could become; the scripts call this",
      example: "zibby completions words -- test --hea",
    },
    args: { words: { type: "positional", required: false, description: "What was typed after zibby" } },
    run: async ({ positionals }) => print((await complete(root, positionals)).join("\n")),
  });
  const commands: Commands = Object.fromEntries(
    [...scripts, words].map((each) => [each.meta.name, async () => ({ default: each })]),
  );
  const example = Object.values(SHELLS).map(({ setUp }) => setUp);
  return group({ name: "completions", description: "Let your shell complete commands and flags", example }, commands);
}
