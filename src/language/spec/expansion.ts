// Replaces each line that stands for others by those: an included spec, a phrase, or lines that are repeated.
import { ZibbyError } from "../../base/errors";
import type { Caller, Line } from "../../model/test";
import { People } from "../rules/people";
import { readLine } from "../rules/sentences";
import { type Until, untilIn } from "../rules/until";
import { type Arguments, placeholdersIn, withArguments } from "./arguments";
import { Draft } from "./draft";
import { argumentsIn, includeIn } from "./include-line";
import { acts, describePhrase, isResult, isWordedAsCheck, type KnownPhrases } from "./known-phrases";
import type { Library, Written } from "./library";
import { LIMITS } from "./limits";
import type { Phrase } from "./phrases";
import { stepsAbove, takeBlock } from "./repeated-lines";
import { assertRounds, type Counted, countedIn, type ForEach, forEachIn, namesOf, withPlaceholders } from "./repeats";

/** What lines are read in. `chain` holds the specs, by their real paths, and the phrases that led here. */
type Scope = { chain: (string | Phrase)[]; callers: Caller[]; args: Arguments };

const placeOf = ({ file, line }: Pick<Line, "file" | "line">): string => `${file}:${line}`;

const placeIn = ({ file, line, sheet }: Line): Pick<Line, "file" | "line" | "sheet"> => ({
  file,
  line,
  ...(sheet && { sheet }),
});

/** The lines of one test. */
export class Expansion {
  readonly #result: Draft;
  readonly #people = new People();
  #count = 0;

  constructor(
    private readonly test: Draft,
    private readonly library: Library,
  ) {
    this.#result = test.followedBy(new Draft(test.file));
  }

  /** `origin` is the test's own spec, or the phrase whose lines these are. */
  draft(origin?: string | Phrase): Draft {
    const scope = { chain: origin ? [origin] : [], callers: [], args: new Map() };
    const lines = this.test.fault ? [] : this.#expand([...this.test.openings, ...this.test.lines], scope);
    return Object.assign(this.#result, { openings: [], lines });
  }

  #expand(written: Written[], scope: Scope): Line[] {
    const below = [...written];
    const above: Written[] = [];
    const lines: Line[] = [];
    for (let line = below.shift(); line; line = below.shift()) {
      const inner = this.#linesFor(line, { above, below }, scope);
      if (inner) this.#result.asides.push({ ...placeIn(line), text: line.text, kind: "note", isInclude: true });
      lines.push(...(inner ?? [this.#plain(line, scope)]));
      above.push(line);
    }
    return lines;
  }

  #plain({ depth: _depth, number: _number, ...line }: Written, { callers }: Scope): Line {
    if (++this.#count > LIMITS.testLines)
      throw new ZibbyError(
        `${placeOf(this.test)}: this test has more than ${LIMITS.testLines} lines.`,
        "Split it into several tests.",
      );
    const { fault } = this.#people.read(line.text);
    if (fault) throw new ZibbyError(`${placeOf(line)}: ${fault.message}`, fault.hint);
    return callers.length > 0 ? { ...line, calledFrom: callers } : line;
  }

  #phrases({ file }: Line): KnownPhrases {
    return this.library.phrasesFor([this.test.file, file]);
  }

  /** Undefined for a line that stands for itself. */
  #linesFor(line: Written, around: { above: Written[]; below: Written[] }, scope: Scope): Line[] | undefined {
    const phrases = this.#phrases(line);
    const [counted, each, until] = [countedIn(line.text), forEachIn(line.text), untilIn(line.text)];
    const isRepeat = Boolean(counted ?? each ?? until);
    const lines =
      this.#mapped(line, scope) ??
      this.#called(line, scope) ??
      this.#byPerson(line, around, scope) ??
      (until && this.#until(until, line, around.below, scope)) ??
      (each && this.#forEach(each, line, around.below, scope)) ??
      (counted && this.#counted(counted, line, around, scope)) ??
      this.#included(line, scope);
    if (lines || isRepeat) return lines;
    const parts = phrases.split(line.text)?.map((text) => ({ ...line, text }));
    if (parts) return this.#expand(parts, scope);
    phrases.assertNoneLacking({ ...line, text: this.#people.part(line.text)?.[1] ?? line.text });
  }

  /** A line for each person. Where what one does stands for other lines, the turn to them comes before those. */
  #byPerson(line: Written, around: { above: Written[]; below: Written[] }, scope: Scope): Line[] | undefined {
    const each = this.#people.divide(line.text)?.map((text) => ({ ...line, text }));
    if (each) return this.#expand(each, scope);
    const [turn, text] = this.#people.part(line.text) ?? [];
    if (!turn || !text) return;
    const until = untilIn(text);
    const isRepeat =
      countedIn(text) ?? forEachIn(text) ?? (until && (!until.body || this.#standsForOthers(line, until.body)));
    const deed = { ...line, text };
    const isOthers =
      this.#standsForOthers(line, text) || this.#phrases(line).split(text) || this.library.mappedFrom(deed);
    if (!isRepeat && !isOthers) return;
    const turning = this.#plain({ ...line, text: turn }, scope);
    return [turning, ...(this.#linesFor(deed, around, scope) ?? [this.#plain(deed, scope)])];
  }

  /** The lines that `from` stands for, with its values in them. They belong to the same part of the test. */
  #within(from: Written, lines: Written[], scope: Scope, args: Arguments, round?: number): Line[] {
    const { file, line, text, phase } = from;
    const filled = lines.map((inner) => ({
      ...inner,
      ...(phase && { phase }),
      text: withArguments(inner.text, args, this.#result.data),
    }));
    return this.#expand(filled, {
      ...scope,
      callers: [...scope.callers, { file, line, text, ...(round && { round }) }],
    });
  }

  #entering(callee: string | Phrase, from: Line, scope: Scope): Scope {
    const { chain } = scope;
    if (chain.includes(callee)) {
      const cycle = [...chain.slice(chain.indexOf(callee)), callee];
      const names = cycle.map((one) => (typeof one === "string" ? this.library.shown(one) : describePhrase(one)));
      const areSpecs = cycle.every((one) => typeof one === "string");
      throw new ZibbyError(
        `${placeOf(from)}: ${areSpecs ? "these specs include each other" : "a phrase calls itself"}: ${names.join(" → ")}.`,
        areSpecs ? "Remove one of the includes." : "Word this line so that it does not match that phrase.",
      );
    }
    if (chain.length > LIMITS.includeDepth)
      throw new ZibbyError(
        `${placeOf(from)}: includes and phrases are nested more than ${LIMITS.includeDepth} deep.`,
        "Call them from the test itself.",
      );
    return { ...scope, chain: [...chain, callee] };
  }

  #mapped(line: Written, scope: Scope): Line[] | undefined {
    // As a result, "I am logged in" is a check: logging in to make it true would be a wrong pass.
    const path = line.section === "expected" || line.keyword === "then" ? undefined : this.library.mappedFrom(line);
    return path && path !== scope.chain.at(-1) ? this.#spec(path, line, scope) : undefined;
  }

  #included(line: Written, scope: Scope): Line[] | undefined {
    const include = includeIn(line.text);
    if (!include) return;
    const path = this.library.pathOf(include.path, line);
    return this.#spec(path, line, scope, argumentsIn(include, this.#namesUsedBy(path, line, []), line));
  }

  /** A spec hands its values on to those that it includes. */
  #namesUsedBy(path: string, from: Line, seen: string[]): string[] {
    if (seen.includes(path)) return [];
    seen.push(path);
    const { openings, lines } = this.library.onlyTestIn(path, from);
    return [...openings, ...lines].flatMap((line) => {
      const inner = includeIn(line.text)?.path;
      const isKnown = inner !== undefined && !inner.includes("{");
      return [
        ...placeholdersIn(line.text),
        ...(isKnown ? this.#namesUsedBy(this.library.pathOf(inner, line), line, seen) : []),
      ];
    });
  }

  #spec(path: string, from: Written, scope: Scope, given: Arguments = new Map()): Line[] {
    const args = new Map([...scope.args, ...given]);
    const inside = { ...this.#entering(path, from, scope), args };
    const { openings, lines, asides, data } = this.library.onlyTestIn(path, from);
    this.#result.asides.push(...asides);
    this.#result.includes.push({ spec: this.library.shown(path), given: [...args.keys()] });
    this.#result.data = new Map([...data, ...this.#result.data]);
    return this.#within(from, [...openings, ...lines], inside, args);
  }

  #called(line: Written, scope: Scope): Line[] | undefined {
    const asResult = isResult(line);
    // Signing in to make "I am signed in" true would be a wrong pass.
    const mayServe = (phrase: Phrase): boolean =>
      !asResult || isWordedAsCheck(phrase) || !this.library.linesOf(phrase).lines.some(({ text }) => acts(text));
    const all = this.#phrases(line)
      .callsIn(line.text)
      .filter(({ phrase }) => mayServe(phrase));
    const fitting = all.filter(({ phrase }) => isWordedAsCheck(phrase) === asResult);
    const [call, other] = asResult || fitting.length === 0 ? all : fitting;
    if (!call) return;
    const {
      phrase,
      ways: [args = new Map(), otherArgs],
    } = call;
    if (other)
      throw new ZibbyError(
        `${placeOf(line)}: two phrases match this line: ${describePhrase(phrase)} and ${describePhrase(other.phrase)}.`,
        "Put the line's values in quotes, or reword one of the phrases.",
      );
    if (otherArgs)
      throw new ZibbyError(
        `${placeOf(line)}: it is not clear where the values for the phrase ${describePhrase(phrase)} end.`,
        "Put them in quotes.",
      );
    const inside = { ...this.#entering(phrase, line, scope), args: new Map() };
    const { lines, data } = this.library.linesOf(phrase);
    this.#result.data = new Map([...data, ...this.#result.data]);
    this.#result.asides.push({ file: phrase.file, line: phrase.line, text: phrase.wording, kind: "title" });
    const mayOnlyCheck = asResult && !isWordedAsCheck(phrase);
    const inner = lines.map((one): Written => (mayOnlyCheck ? { ...one, section: "expected" } : one));
    return this.#within(line, inner, inside, args);
  }

  #standsForOthers(line: Line, text: string): boolean {
    const phrases = this.#phrases(line);
    return includeIn(text) !== undefined || phrases.callsIn(text).length > 0;
  }

  #counted(
    counted: Counted,
    line: Written,
    around: { above: Written[]; below: Written[] },
    scope: Scope,
  ): Line[] | undefined {
    const { times, body, taken, above, isBare } = counted;
    if (isBare && !this.#isDeed(line, body as string, times, scope)) return;
    assertRounds(times, line);
    const block = (): Written[] =>
      above ? stepsAbove(line, around.above, above) : takeBlock(line, around.below, taken);
    const lines = body ? [{ ...line, text: body }] : block();
    return Array.from({ length: times }).flatMap((_, at) => this.#within(line, lines, scope, new Map(), at + 1));
  }

  /** Whether "… 3 times" says to do something so often. In '"Mug" is shown 3 times' it is a count, which must not be lost. */
  #isDeed(line: Written, body: string, times: number, scope: Scope): boolean {
    if (line.section === "expected") return false;
    if (includeIn(body)) return true;

    if (!this.#standsForOthers(line, body)) {
      const isRead = (readLine(line.text)?.length ?? 0) >= times;
      return !isRead && acts(body) && readLine(body)?.length === 1;
    }
    const inner = this.#called({ ...line, text: body }, scope);
    if (inner?.every(({ text }) => acts(text))) return true;
    throw new ZibbyError(
      `${placeOf(line)}: this could mean to run the phrase ${times} times, or be a count that it does not check.`,
      `To run it so often, write: Repeat ${times} times: ${body}`,
    );
  }

  #forEach(each: ForEach, line: Written, below: Written[], scope: Scope): Line[] | undefined {
    const lines = each.body ? [{ ...line, text: each.body }] : takeBlock(line, below, each.taken);
    const texts = withPlaceholders(
      each,
      lines.map(({ text }) => text),
    );
    if (!texts && each.body) return;
    if (!texts)
      throw new ZibbyError(
        `${placeOf(line)}: none of the lines that this repeats uses its values.`,
        `Write {{${each.name ?? "value"}}} where each value belongs.`,
      );
    const marked = lines.map((one, at) => ({ ...one, text: texts[at] as string }));
    return each.values.flatMap((value, at) =>
      this.#within(line, marked, scope, new Map(namesOf(each).map((name) => [name, value])), at + 1),
    );
  }

  /** How often is known only on the page, so all that is repeated becomes one line, which the rules read. */
  #until({ body, condition, limit }: Until, line: Written, below: Written[], scope: Scope): Line[] | undefined {
    if (limit !== undefined) assertRounds(limit, line);
    const isCall = this.#phrases(line).callsIn(condition).length > 0;
    if (body && !isCall && !this.#standsForOthers(line, body)) return;
    const joined = (lines: Written[], joint: string): string => {
      const inner = this.#within(line, lines, scope, new Map());
      const stray = inner.find(({ text, phase }) => phase !== line.phase || untilIn(text));
      if (stray)
        throw new ZibbyError(
          `${placeOf(stray)}: this line cannot be repeated by ${placeOf(line)}.`,
          'Keep a cleanup, or a second "until", out of the lines that are repeated.',
        );
      return inner.map(({ text }) => text.replace(/\.$/, "")).join(joint);
    };
    const deeds = joined(body ? [{ ...line, text: body }] : takeBlock(line, below), "; ");
    const check = joined([{ ...line, text: condition, section: "expected" }], "; ");
    const text = `Repeat until ${check}${limit ? `, at most ${limit} times` : ""}: ${deeds}`;
    return [this.#plain({ ...line, text }, scope)];
  }
}
