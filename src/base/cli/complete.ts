// Each shell's script only asks the executable, so it stays right after an upgrade.
import { argumentsOf, type Command, subCommandOf } from "./command";

export const SHELLS = {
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
export async function complete(command: Command, words: string[]): Promise<string[]> {
  const [first, ...rest] = words;
  const below = rest.length > 0 && (await subCommandOf(command, first));
  if (below) return complete(below, rest);
  const word = words.at(-1) ?? "";
  const flags = new Map(
    (await argumentsOf(command)).flatMap(([name, flag]) => (flag.type === "positional" ? [] : [[`--${name}`, flag]])),
  );
  const open = flags.get(words.at(-2) ?? "");
  const choices = (): string[] => {
    if (open && open.type !== "boolean") return open.options ?? [];
    if (!word.startsWith("-")) return rest.length === 0 ? Object.keys(command.subCommands ?? {}) : [];
    const negated = [...flags].filter(([, flag]) => "negativeDescription" in flag);
    return [...flags.keys(), ...negated.map(([name]) => name.replace("--", "--no-")), "--help"];
  };
  return choices().filter((choice) => choice.startsWith(word));
}
