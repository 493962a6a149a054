import { createInterface } from "node:readline";
import { printable } from "./errors";
import { raceDeadline } from "./race-deadline";

const PATIENCE_MS = 300_000;

/** Asks yes-or-no questions, one at a time. Silence and the end of the input mean no. */
export function confirmer(
  input: NodeJS.ReadableStream,
  output: NodeJS.WritableStream,
): (question: string) => Promise<boolean> {
  let answers: AsyncIterator<string> | undefined;
  let turn = Promise.resolve(false);
  let isUnattended = false;
  const ask = async (question: string): Promise<boolean> => {
    answers ??= createInterface({ input, terminal: false })[Symbol.asyncIterator]();
    output.write(`${printable(question)} [y/N] `);
    const answer = isUnattended ? undefined : await raceDeadline(answers.next(), PATIENCE_MS).catch(() => undefined);
    // A late answer must not be taken for that of the next question.
    isUnattended = !answer || answer.done === true;
    const isYes = !isUnattended && /^y(es)?$/i.test(answer?.value.trim());
    if (isUnattended || !("isTTY" in input && input.isTTY)) output.write(isYes ? "yes\n" : "no\n");
    return isYes;
  };
  return (question) => {
    turn = turn.then(() => ask(question));
    return turn;
  };
}
