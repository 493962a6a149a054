// What is said of a line that nothing could read. It runs only then, so other lines pay nothing.

import { raceDeadline } from "../base/race-deadline";
import { textPattern } from "../browser/portable/text-pattern";
import { Inquiry } from "../browser/steps/misses/inquiry";
import type { StepContext } from "../browser/steps/step-driver";
import { lineFor } from "../language/rules/line-for";
import { saysShown, suggestWording, unreadWords } from "../language/rules/suggest";
import { tokenise } from "../language/rules/tokens";
import { statesExpectation } from "../language/spec/wording";
import type { Offer } from "../model/offer";
import { type Step, targetsOf, traitsOf } from "../model/step";
import type { Line } from "../model/test";
import { type Unmet, undecided } from "../model/unmet";

const LONGEST_MS = 3_000;
/** A line with one of these may ask for the opposite of any deed on the control that it names. */
const REVERSING = /\b(not|never|without|except|unless|if|don't|un\w+|off|disable|clear|empty|blank)\b/i;

const mentionedIn = (line: string, texts: string[]): string | undefined =>
  texts
    .filter((text) => /\p{L}{3}/u.test(text) && textPattern(text, "part", "i").test(line))
    .sort((a, b) => b.length - a.length)[0];

function deedOn(line: string, offers: Offer[]): Step | undefined {
  const name = mentionedIn(
    line,
    offers.flatMap(({ names }) => names),
  );
  const offer = offers.find(({ names }) => name && names.includes(name));
  if (!name || !offer || REVERSING.test(line)) return;
  const target = { name: [name], quoted: true };
  const quote = tokenise(line).find(({ quote, text }) => quote && text !== name)?.text ?? "…";
  if (offer.sort === "field") return { kind: "fill", target, value: [quote] };
  if (offer.sort === "toggle") return { kind: "tick", target, on: true };
  if (!offer.options) return { kind: "click", target };
  return { kind: "select", option: [mentionedIn(line, offer.options) ?? "…"], quoted: true, from: target };
}

/** A line that works on this page, made only of words that the declined line has too. */
export async function lineOnPage({ text, section }: Line, context: StepContext): Promise<string | undefined> {
  const inquiry = Inquiry.of(context);
  if (section === "expected" || statesExpectation(text)) {
    const shown = saysShown(tokenise(text)) && mentionedIn(text, (await context.browsing.text()).split("\n"));
    const check: Step | undefined = shown ? { kind: "text", text: [shown] } : undefined;
    return check && (await inquiry.holds(check)) ? lineFor(check) : undefined;
  }
  const deed = deedOn(
    text,
    (await inquiry.ask("offers")).flat().filter(({ isShown }) => isShown),
  );
  const [target] = deed ? targetsOf(deed) : [];
  return deed && target && (await inquiry.isUsable(target, traitsOf(deed).purpose ?? "click"))
    ? lineFor(deed)
    : undefined;
}

export async function notUnderstood(line: Line, context: StepContext): Promise<Unmet> {
  const reason = "The built-in rules cannot read this line, and no agent is in use.";
  const words = unreadWords(line.text);
  const why = words && `They do not understand: ${words}`;
  if (line.section === "precondition")
    return undecided(reason, {
      why,
      hint: "Write it as steps, or map its wording to a spec under preconditions in .zibby.config.mjs.",
    });
  const own = context.browsing.question
    ? undefined
    : await raceDeadline(lineOnPage(line, context), LONGEST_MS).catch(() => undefined);
  return undecided(reason, {
    why,
    hint: own ? `On this page, this would run: ${own}` : `They read wordings such as: ${suggestWording(line.text)}`,
  });
}
