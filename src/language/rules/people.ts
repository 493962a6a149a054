// Whose browser each line of a test runs in. It follows from the lines up to it, and from no page or model.
import type { Line } from "../../model/test";
import {
  forEachSubject,
  laterMentionsIn,
  type Mention,
  mayIntroduce,
  mentionIn,
  newcomerIn,
  unknownActorIn,
} from "./person-mentions";

/** `browser` counts from 0, in the order in which the test comes to them. */
export type Person = { browser: number; name?: string };

export type PersonalLine = Person & {
  /** The line without who acts in it. Empty where it only turns to them. */
  text: string;
  /** Why it has no one person, and so cannot run. */
  fault?: { message: string; hint: string };
};

const SIGNS_IN = /\b(?:log|sign)(?:s|g?ed)?[ -]?(?:in|on)\b(?! page)/i;
const ENTERS = /\b(?:type|enter|fill|input)s?\b/i;
const ACCOUNT =
  /\b(?:as(?: the| an?)?(?: user)? ["“']?|user(?:name)? ["“']?|(?:types?|enters?|with|e-?mail) ["“'])([\w.-]+)/gi;
const STRANGER = /\b(?:guest|visitor|stranger|anonymous|another|other|second|new|different|out)\b/i;
const ONESELF = /^(?:me|myself|(?:first |original )?user)$/;
const PLACES: Record<string, number> = { first: 0, original: 0, second: 1, "2nd": 1, third: 2, "3rd": 2, fourth: 3 };

const keyOf = (name: string): string =>
  name
    .toLowerCase()
    .replace(/^another\b/, "other")
    .replace(/^user (?=\S{3})|(?<=admin)(?:istrator| user)$/, "");

export const labelOf = ({ browser, name }: Person): string => name ?? `browser ${browser + 1}`;
export const isSameName = (one: string, other: string): boolean => keyOf(one) === keyOf(other);
export const signsIn = (text: string): boolean => SIGNS_IN.test(text.replace(/\S*\/\S*/g, ""));

/** The names that the last sign-in among some lines gives, with the typing just before it. */
function accountsIn(lines: string[]): string[] {
  const last = lines.findLastIndex(signsIn);
  const start = lines.slice(0, Math.max(last, 0)).findLastIndex((text) => !ENTERS.test(text)) + 1;
  return lines.slice(start, last + 1).flatMap((text) => [...text.matchAll(ACCOUNT)].map(([, name = ""]) => name));
}

/** Reads the lines of one test, in order. */
export class People {
  readonly #people: Person[] = [{ browser: 0 }];
  /** What has run in each browser. */
  readonly #lines: string[][] = [[]];
  readonly #byName = new Map<string, Person>();
  /** By the word before "browser". */
  readonly #byBrowser = new Map<string, Person>();
  #current = this.#people[0] as Person;
  #previous?: Person;
  #hasMention = false;

  read(text: string): PersonalLine {
    const mention = this.#mentionIn(text);
    if (mention) this.#turnTo(mention);
    const rest = mention?.rest ?? text;
    const fault = this.#faultIn(rest);
    this.#lines[this.#current.browser]?.push(rest);
    return { ...this.#current, text: rest, ...(fault && { fault }) };
  }

  /** The next line as a line for each person, if it has several. */
  divide(text: string): string[] | undefined {
    const both = this.#hasMention ? forEachSubject(text, this.#isKnown) : undefined;
    if (both) return both;
    const { name = this.#current.name ?? "", rest = text } = this.#mentionIn(text) ?? {};
    const { clause } = this.#intruderIn(rest, (other) => isSameName(other, name)) ?? {};
    // What the second person does would lose its condition.
    if (!clause || !text.endsWith(clause) || /^(?:if|unless|repeat)\b/i.test(rest)) return;
    return [text.slice(0, -clause.length).replace(/(?:[\s,.;]+(?:and|then|but|while)\b)*[\s,.;]*$/, ""), clause];
  }

  /** The next line as one that turns to its person, and one that says what they do. */
  part(text: string): [turn: string, deed: string] | undefined {
    const { name, browser, rest } = this.#mentionIn(text) ?? {};
    if (!rest) return;
    if (!text.endsWith(rest)) return name && !browser ? [`As ${name}`, rest] : undefined;
    return [text.slice(0, -rest.length).replace(/(?: and|[\s,:;–—-])+$/, ""), rest];
  }

  get #isAtStart(): boolean {
    return !this.#hasMention && this.#lines[0]?.length === 0;
  }

  /** A browser also goes by whoever has signed in there. */
  #called(name: string): Person | undefined {
    const hasSignedIn = ({ browser }: Person): boolean =>
      accountsIn(this.#lines[browser] ?? []).some((account) => isSameName(account, name));
    return this.#byName.get(keyOf(name)) ?? this.#people.find(hasSignedIn);
  }

  #isKnown = (name: string): boolean =>
    this.#people.length > 1 ? this.#called(name) !== undefined : this.#byName.has(keyOf(name));

  #mentionIn(text: string): Mention | undefined {
    const mention = this.#hasMention || mayIntroduce(text) ? mentionIn(text, this.#isKnown) : undefined;
    return mention ?? (this.#hasMention || this.#isAtStart ? newcomerIn(text) : undefined);
  }

  #intruderIn(text: string, isActor: (name: string) => boolean): ReturnType<typeof laterMentionsIn>[0] | undefined {
    if (!this.#hasMention && !mayIntroduce(text)) return;
    return laterMentionsIn(text, this.#isKnown).find(({ name }) => !name || !isActor(name));
  }

  #faultIn(text: string): PersonalLine["fault"] {
    const intruder = this.#intruderIn(text, (name) => this.#called(name) === this.#current);
    if (intruder)
      return {
        message: `this line turns to ${intruder.name ?? "another browser"} half-way.`,
        hint: "Give each person a line of their own.",
      };
    const unknown = this.#people.length > 1 ? unknownActorIn(text) : undefined;
    if (!unknown) return;
    const known = this.#people.map(labelOf).join(", ");
    return {
      message: `${unknown} is not one of this test's people, who are ${known}.`,
      hint: `To bring in somebody new, begin the line with: As ${unknown},`,
    };
  }

  #turnTo(mention: Mention): void {
    const { name, alias, browser } = mention;
    // Somebody may sign in again in a second browser.
    const isElsewhere = browser !== undefined && (mention.isIndefinite || browser === "another");
    const person = (name && !isElsewhere && this.#called(name)) || this.#meant(mention) || this.#add();
    person.name ??= name;
    for (const one of [name, alias]) if (one) this.#byName.set(keyOf(one), person);
    if (browser && /^(?:private|second|third|fourth)$/.test(browser)) this.#byBrowser.set(browser, person);
    // The first browser is the one beside which the second was opened, whatever came before anybody was named.
    if (browser === "second" && !this.#byBrowser.has("first")) this.#byBrowser.set("first", this.#current);
    if (person !== this.#current) [this.#previous, this.#current] = [this.#current, person];
    this.#hasMention = true;
  }

  /** Undefined for somebody new. */
  #meant({ name, browser, isIndefinite, rest }: Mention): Person | undefined {
    const [first] = this.#people as [Person];
    if (this.#isAtStart) return first;
    if (browser) {
      const person = this.#inBrowser(browser, isIndefinite);
      return name && person?.name && !isSameName(name, person.name) ? undefined : person;
    }
    if (!name) return;
    if (/^(?:first|original) /i.test(name) || (!first.name && ONESELF.test(keyOf(name)))) return first;
    if (/^other /i.test(name) && this.#previous) return this.#previous;
    // "As an admin, click …" says in what capacity the test goes on.
    const isCapacity = isIndefinite && !this.#hasMention && !STRANGER.test(name);
    return isCapacity && ![rest, ...(this.#lines[0] ?? [])].some(signsIn) ? first : undefined;
  }

  #inBrowser(which: string, isIndefinite = false): Person | undefined {
    const called = this.#byBrowser.get(which === "original" ? "first" : which);
    if (called && !(isIndefinite && which === "private")) return called;
    if (isIndefinite || which === "another" || which === "private") return;
    if (which in PLACES || /^\d$/.test(which)) return this.#people[PLACES[which] ?? Number(which) - 1];
    return which === "other" ? this.#previous : this.#people.slice(1).at(-1);
  }

  #add(): Person {
    this.#lines.push([]);
    this.#people.push({ browser: this.#people.length });
    return this.#people.at(-1) as Person;
  }
}

export function peopleOf(lines: Pick<Line, "text">[]): PersonalLine[] {
  const people = new People();
  return lines.map(({ text }) => people.read(text));
}

/** Whether a line, taken alone, only turns to somebody, as "As Bob:" does. */
export function onlyTurns(text: string): boolean {
  return text !== "" && new People().read(text).text === "";
}
