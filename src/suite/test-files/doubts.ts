// Finds the commands that look like checks, but pass whatever the app does.
import { type Command, forEachChild, type SyntaxNode } from "unbash";
import { type ShellScript, wordsOf } from "./shell-script";
import { show } from "./text";

const COMPARISON = /[=!]==?(?!>)|\s[<>]=?\s|\.(includes|startsWith|endsWith|matches|every|some)\(/;
/** An expression that assigns, throws or acts is not there for its value. */
const EFFECT = /\bthrow\b|\berror\(|;\s*\S|[^=!<>]=[^=>]|\.(click|focus|remove|submit|dispatchEvent|scroll\w*)\(/;
const CHECKS = /^(test|\[|grep|cmp|diff|jq|zibby)$/;

function isCheck(node: SyntaxNode | undefined): boolean {
  if (node?.type === "Pipeline") return isCheck(node.commands.at(-1));
  return node?.type === "TestCommand" || (node?.type === "Command" && CHECKS.test(wordsOf(node)[0] ?? ""));
}

/** Whether a command is one that cannot fail and does nothing. */
function isIdle(node: SyntaxNode | undefined): boolean {
  return node?.type === "Command" && /^(true|:|echo|printf|exit 0)( |$)/.test(wordsOf(node).join(" "));
}

/** For a command whose output nothing reads. */
function unreadAnswer(command: Command): string | undefined {
  if (command.redirects.some(({ operator }) => operator.includes(">"))) return;
  const all = wordsOf(command);
  const [program, ...args] = all[0] === "npx" ? all.slice(1) : all;
  const [verb, expression = ""] = args.filter((word) => !word.startsWith("--"));
  const isQuestion = (text = ""): boolean => COMPARISON.test(text) && !EFFECT.test(text);
  if (program === "agent-browser" && verb === "is")
    return 'exits with 0 even when it prints false. Use agent-browser wait, or test "$(…)" = true';
  if (program === "agent-browser" && verb === "eval" && isQuestion(expression))
    return 'exits with 0 even when it prints false. Use agent-browser wait --fn, or test "$(…)" = true';
  const filter = args.find((word) => COMPARISON.test(word) && !word.includes("select("));
  if (program === "jq" && isQuestion(filter) && !args.some((word) => /^(-\w*e\w*|--exit-status)$/.test(word)))
    return "exits with 0 even when it prints false. Add -e";
  if (/^(test|\[)$/.test(program ?? "") && /^\S+[=]\S+$/.test(args.filter((word) => word !== "]").join(" ")))
    return "is always true. Put spaces around the =";
}

function printedAnswer(node: SyntaxNode | undefined): string | undefined {
  if (node?.type === "AndOr") return node.commands.map(printedAnswer).find(Boolean);
  if (node?.type === "Pipeline") return printedAnswer(node.commands.at(-1));
  return node?.type === "Command" ? unreadAnswer(node) : undefined;
}

/** `isLast`: its exit code is the step's. */
function hiddenFailure(node: SyntaxNode, isLast: boolean): string | undefined {
  if (node.type === "AndOr") {
    const { commands, operators } = node;
    if (operators.at(-1) === "||" && isIdle(commands.at(-1)) && (isLast || isCheck(commands[0])))
      return "hides its own failure. Leave out what follows ||";
    if (
      !isLast &&
      !operators.includes("||") &&
      isCheck(commands[0]) &&
      (isCheck(commands.at(-1)) || isIdle(commands.at(-1)))
    )
      return "goes on when its first part fails. Put each check on a row of its own";
  }
  if (isLast) return;
  if (node.type === "Pipeline" && node.prefixes.some(({ type }) => type === "Negation"))
    return "is negated, which never stops bash. Add || exit 1";
  if (node.type === "Command" && wordsOf(node).join(" ") === "set +e")
    return "lets the commands after it fail unnoticed";
}

/** For a step whose one command only prints. That may be what it is for, so lint says so and a run does not. */
export function onlyPrints({ tree, source }: ShellScript): string | undefined {
  const [only, more] = tree.commands;
  const command = only?.command;
  if (more || command?.type !== "Command" || command.redirects.length > 0 || /\$\(|`/.test(source)) return;
  const [program = "", ...args] = wordsOf(command);
  if (isIdle(command)) return "This step cannot fail.";
  if (program === "curl" && !args.some((word) => /^(-[a-zA-Z]*f|--fail)/.test(word)))
    return "This step passes on HTTP 404 and 500 too. Add -f.";
  const isQuery = /^(sqlite3|psql|mysql)$/.test(program) && args.some((word) => /^\s*select\b[^;]*;?\s*$/i.test(word));
  if (isQuery || (program === "agent-browser" && args[0] === "get"))
    return 'This step passes whatever it prints. Compare that, as in: test "$(…)" = 1';
}

/** Outside `steps`, a command may mean to ignore a failure. */
export function doubtsAbout(script: ShellScript, phase: string): string[] {
  const { tree, source } = script;
  const doubts: string[] = [];
  const readsStatus = /\$\?|\bset -\w*e/.test(source);
  const visit = (node: SyntaxNode, isLast: boolean): void => {
    if (node.type === "Statement" && !node.background) {
      const isStrict = phase === "steps" && !readsStatus;
      const problem = printedAnswer(node.command) ?? (isStrict && hiddenFailure(node.command, isLast));
      const part = script.show(
        (slot) => ("name" in slot ? `{p.${slot.name}}` : show([slot])),
        source.slice(node.pos, node.end),
      );
      if (problem) doubts.push(`A check that cannot fail: \`${part}\` ${problem}.`);
    }
    // What a condition, a function, a pipe or a substitution gives may be read by something else.
    if (/^(Command|Pipeline|AndOr|Function|Redirected|Word)$/.test(node.type)) return;
    const isList = node.type === "Script" || node.type === "CompoundList";
    forEachChild(node, (child) => {
      if ("clause" in node && child === node.clause) return;
      visit(child, isLast && !/For|While/.test(node.type) && (!isList || child === node.commands.at(-1)));
    });
  };
  visit(tree, true);
  return doubts;
}
