// Whether a check of a colour or a position says what its claim does.
import { colourPart, readColour, readPosition, side } from "../../language/rules/slots/looks";
import { type Token, tokenise } from "../../language/rules/tokens";
import type { Claim } from "../../model/claim";
import { KINDS } from "../../model/element-kinds";
import type { Step, StepOf } from "../../model/step";
import { describeTarget, type Target } from "../../model/target";
import { showValue } from "../../model/value";
import { holds } from "./values";

/** What a reader makes of each short run of unquoted words. */
function readIn<Read>(words: string, read: (tokens: Token[]) => Read | undefined): Read[] {
  const tokens = tokenise(words);
  return tokens.flatMap((_, at) => [1, 2, 3, 4, 5].flatMap((length) => read(tokens.slice(at, at + length)) ?? []));
}

function flawInColour({ expected, words }: Claim, step: StepOf<"colour">): string | false {
  const wanted = readColour(expected ?? "");
  const name = showValue(step.colour);
  if (wanted ? wanted.colour[0] !== name : expected !== undefined || !holds(words, name))
    return `its colour is not ${JSON.stringify(expected ?? "the claim's")}`;
  // 'The text "Late" is red' names no part.
  const said = readIn(words, colourPart).flatMap(({ part }) => part ?? []);
  const part = wanted?.part ?? said.find((one) => one !== "text");
  const isSame = step.part === part || (!part && step.part !== undefined && said.includes(step.part));
  return !isSame && (part ? `it is not about the ${part}` : `the claim is not about the ${step.part} alone`);
}

function isNamedIn(words: string, { name, kind }: Target): boolean {
  return name ? holds(words, showValue(name)) : KINDS[kind ?? "text"].nouns.some((noun) => holds(words, noun));
}

function flawInPosition({ expected, words, step: read }: Claim, step: StepOf<"position">): string | false {
  if (read && "side" in read) return read.side !== step.side && "it is about another side";
  const wanted = readPosition(expected ?? "");
  const sides = wanted ? [wanted] : readIn(expected ?? words, side);
  const isSame = sides.length > 0 && sides.every((one) => one.side === step.side && (step.isDirect || !one.isDirect));
  if (!isSame) return "it is not about the claim's side";
  const other = wanted ? describeTarget(wanted.other) : words;
  return !isNamedIn(other, step.other) && `the claim is not about ${describeTarget(step.other)}`;
}

/** False where the value is right. Undefined for a check of another sort. */
export function flawInLooks(claim: Claim, step: Step): string | false | undefined {
  if ("colour" in step) return flawInColour(claim, step);
  return "side" in step ? flawInPosition(claim, step) : undefined;
}
