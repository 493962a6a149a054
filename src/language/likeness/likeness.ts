// How well an element fits a tester's description of it. Every word of the description must be borne out.

import type { Candidate } from "../../model/candidate";
import { isOneOf, KINDS, type Kind } from "../../model/element-kinds";
import { singularOf } from "../../model/portable/singular-of";
import type { Purpose } from "../../model/query";
import { isDestructive, isRewording, reverses } from "../../model/rewording";
import { isEverydayName, meaningsOf, needlesFor, picturesFor, picturesLike, plainWords } from "./synonyms";

/** Lower is better. */
export const GRADES = { exact: 0, synonym: 1, markup: 2, part: 3, awaitsApproval: 4 };

export type Description = {
  words: string[];
  /** The same with the noun, which may be part of the name: "cart badge". */
  phrase: string[];
  /** It is written with a capital, as the page's own name would be. */
  isName: boolean;
  kind?: Kind;
  purpose: Purpose;
};
/** `name` is the one of the element's names that fits, where it was by name. */
export type Likeness = { grade: number; name?: string };

const anyOf = (words: string): RegExp => new RegExp(`^(${words.replaceAll(" ", "|")})$`);

/** What testers call a control, beyond its name. */
const NOUN = anyOf("button btn link icon symbol arrow chevron option control element field input box textbox cta tab");
/** What markup calls a thing, beyond what it is. */
const MARKUP = anyOf(
  "icon icons btn button input field fa[a-z]? bi mdi lucide glyphicon octicon svg outlined? solid fill filled alt " +
    "wrapper wrap container root el js ui app site main page text value label toggle trigger \\d+",
);
const HOLDER = anyOf("section panel area block box content contents list items table grid view");
/** Markup with one of these is about the thing's absence or failure. */
const LACKING = anyOf("no empty none missing hidden placeholder skeleton loading error failed old");
const PROMPT =
  /^\W*(please )?(enter|type|input|write|leave|add|choose|select|pick|provide)( in)?( an?| your| the)?((?<=add|add a) new)? | here\W*$/gi;
const FIGURES = /\(\d+\+?\)|(?<=\s)\d+\+?$|^\d+\+?(?=\s)|\((optional|required)\)/gi;
const HARMLESS = anyOf("a an now this here full");
/** What a label says around the thing that is agreed to. */
const CONSENT = anyOf(
  "i yes agree accept have read understand to with and of our me for subscribe signup send receive conditions service use privacy policy",
);
/** A price or a count after a name: "Express (+$9.99)". */
const REMARK = /\s*(\([^)]*\d[^)]*\)|[-–—:]?\s*[+-]?\p{Sc}\s?\d.*)$/u;
/** What a label says after its name, of how to fill the field in: a unit, a format, an example or a limit. */
const GLOSS = new RegExp(
  [
    String.raw`\s*[([](?:(?!B?CC|NEW|OLD|ALL|NO)[^\s\d\p{Ll}]{1,3}|k?[gm]|[cm]m|px|[dmyDMY]{2,4}[-/.][-/.dmyDMY]+)[)\]]\W*$`,
    String.raw`(?:\s*[([,:\n]|\s[-–—])\s*(?:[Ii]n|(?:[Mm]ax(?:imum)?|[Mm]in(?:imum)?|[Aa]t least|[Uu]p to)(?=\D*\d|\W+(?:one|two|three|four|five|six|eight|ten)\b)|[Ll]eave|[Mm]ust|[Ss]eparated?|[Cc]omma|[Ss]pace|[Oo]ne per|[Ii]f any|[Ff]or example)\b[^]*$`,
    String.raw`\W+(?:aka|a\.k\.a|[Ee]\.g|i\.e)\b[^]*$`,
  ].join("|"),
  "u",
);
const PURPOSE = anyOf("title description content body comment message amount");
const LONG_TEXT = anyOf("comment description message body content text note reply post");

/** What a page shows that is no text and no control, and so goes by its markup. */
export const PAGE_PART = anyOf(
  "logo avatar banner badge thumbnail chart graph map breadcrumbs? pagination summary counter count indicator bar carousel preview overlay",
);

export function descriptionOf(
  name: string,
  phrase: string | undefined,
  kind: Kind | undefined,
  purpose: Purpose,
): Description {
  const withoutNoun = (words: string[]): string[] =>
    words.length > 1 && NOUN.test(words.at(-1) ?? "") ? withoutNoun(words.slice(0, -1)) : words;
  const [words, whole] = [withoutNoun(plainWords(name)), withoutNoun(plainWords(phrase ?? name))];
  const isNounTelling = kind === "text" && !/^(text|label|element)$/.test(plainWords(phrase ?? name).at(-1) ?? "");
  return { words: isNounTelling ? whole : words, phrase: whole, isName: /^[\p{Lu}\d]/u.test(name), kind, purpose };
}

export const needlesOf = ({ words, phrase }: Description): string[] => [
  ...new Set([...words, ...phrase].flatMap(needlesFor)),
];

const acts = ({ purpose }: Description): boolean => /^(click|point|fill|choose|tick|upload)$/.test(purpose);

/** "Username or email" is both, and "Enter your name" and "Orders (3)" are a name and no more. */
function readingsOf(name: string, { sort, kind }: Candidate, { purpose }: Description): string[][] {
  if (sort === "text" && purpose === "read") return [plainWords(labelIn(name))];
  // "Lamp 2" is another product.
  if (sort === "text" && kind !== "heading") return [plainWords(name)];
  const bare = withoutRemark(name).replace(FIGURES, " ").trim();
  const parts =
    sort === "field"
      ? [
          withoutGloss(name),
          bare.replace(/ for (the|this|your) .*/, ""),
          ...bare.replace(PROMPT, "").split(/ or |\s*\/\s*/i),
        ]
      : [...bare.split(" / "), sort === "control" ? bare.replace(/^(view|go to) /i, "") : bare];
  return [name, bare, ...parts].map((part) => plainWords(part)).filter(({ length }) => length > 0);
}

export const withoutGloss = (label: string): string => label.replace(GLOSS, "").trim();

export const withoutRemark = (name: string): string => name.replace(REMARK, "");

/** What a text has before its value. */
export const labelIn = (text: string): string => text.split(/\s*(?::|\n|[#\p{Sc}]?\d)/u)[0] as string;

function isSame(said: string[], own: string[], heedsNumber = false): boolean {
  const key = (words: string[]): string =>
    (heedsNumber || isDestructive(said.join(" ")) ? words : words.map(singularOf)).join("");
  return said.length > 0 && key(said) === key(own);
}

/** It may be the name of a record, which "Lamps" or a class "lamp" is not. */
function mayBeData({ words, kind, purpose, isName }: Description): boolean {
  const isUntyped = !kind || isOneOf(kind, "text", "row", "item", "card", "heading");
  const isSought = purpose === "presence" || (purpose === "scope" && isName);
  return isSought && isUntyped && !PAGE_PART.test(words.at(-1) ?? "");
}

/** The description is part of the name. */
function asPart(description: Description, own: string[], candidate: Candidate, topics: string[]): number | undefined {
  const { words, isName, purpose } = description;
  const [said, name] = [words.join(" "), own.join(" ")];
  const isConsent = own.every((word) => words.includes(word) || CONSENT.test(word)) && name.includes(said);
  if (isConsent && (purpose === "tick" || candidate.kind === "checkbox")) return GRADES.part;
  if (!isRewording(said, name) || !name.includes(said)) return;
  const added = own.filter((word) => !words.includes(word) && !HARMLESS.test(word));
  if (added.length === 0) return GRADES.part;
  // On a page about a repository, its "name" is the "Repository name" and "Create" is "Create repository".
  const isOfTopic = added.every((word) => topics.includes(singularOf(word)));
  const follows = candidate.sort === "control" ? name.startsWith(said) : name.endsWith(said);
  if (isOfTopic && follows && !isDestructive(said) && !mayBeData(description)) return GRADES.part;
  if (acts(description))
    return candidate.sort === "text" || description.kind === "icon" ? undefined : GRADES.awaitsApproval;
  return purpose === "read" && !isName && follows && !added.includes("sub") ? GRADES.part : undefined;
}

/** The name is part of the description, and the element's place bears the rest out: "the shop repository". */
function asMore({ words, purpose }: Description, own: string[], { around, marks }: Candidate): number | undefined {
  const [said, name] = [words.join(" "), own.join(" ")];
  const known = plainWords([...around, ...marks.flat()]).map(singularOf);
  const added = words.filter((word) => !own.includes(word));
  const isAtEnd = said.startsWith(`${name} `) || said.endsWith(` ${name}`);
  const isSafe = purpose !== "presence" && added.length === 1 && isRewording(name, said) && !isDestructive(said);
  return isAtEnd && isSafe && added.every((word) => known.includes(singularOf(word))) ? GRADES.part : undefined;
}

function byName(description: Description, candidate: Candidate, topics: string[]): Likeness[] {
  return candidate.names.flatMap((name) =>
    readingsOf(name, candidate, description).flatMap((own) => {
      const grade = [description.words, description.phrase].some((said) => isSame(said, own, mayBeData(description)))
        ? GRADES.synonym
        : (asPart(description, own, candidate, topics) ?? asMore(description, own, candidate));
      return grade === undefined || own.length === 0 ? [] : { grade, name };
    }),
  );
}

/** "The trash icon", "the delete button": by its picture, or by what its label or markup says that it does. */
function isIcon({ words, kind }: Description, candidate: Candidate): boolean {
  const said = words.length > 1 && /^(menu|logo|image)$/.test(words.at(-1) ?? "") ? words.slice(0, -1) : words;
  const [word = "", ...others] = said.toSorted((a, b) => meaningsOf(b).length - meaningsOf(a).length);
  const pictures = picturesLike(word);
  if (candidate.isLettered && kind !== "icon" && pictures.length === 0) return false;
  const labels = candidate.names.map((name) => plainWords(name));
  const marks = candidate.marks.flatMap((mark) => plainWords(mark)).map(singularOf);
  const has = (wanted: string[], own = marks): boolean => wanted.some((one) => own.includes(singularOf(one)));
  const known = [...marks, ...labels.flat(), ...plainWords(candidate.beside)].map(singularOf);
  if (!others.every((other) => has([other, ...meaningsOf(other), ...picturesLike(other)], known))) return false;
  const symbols = labels.filter(({ length }) => length === 1).flat();
  if (word !== "cart" && has(pictures, [...marks, ...symbols])) return true;
  const meanings = [word, ...meaningsOf(word)];
  const allowed = [...said, ...meanings].join(" ");
  const texts = [...labels, ...candidate.marks].map((one) => one.filter((part) => !/^\d+$/.test(part)).join(" "));
  // "Add to cart" has a cart in it too.
  const isOtherDeed = word === "cart" && !said.includes("add") && texts.some((text) => /\badd\b/.test(text));
  if (isOtherDeed || texts.some((text) => meanings.some((one) => text.includes(one)) && reverses(allowed, text)))
    return false;
  if (labels.some((label) => reverses(allowed, label.filter((part) => !/^\d+$/.test(part)).join(" ")))) return false;
  const isLabelled = !candidate.isLettered && has(meanings, labels.flat().map(singularOf));
  return (
    isLabelled ||
    has([...picturesFor(word), ...pictures], [...marks, ...symbols]) ||
    (!candidate.isLettered && has(meanings))
  );
}

/** The last word says what the thing is, and one name in its markup must end in it. */
function isMarkedAs({ words, phrase, purpose }: Description, { marks, beside, sort, names }: Candidate): boolean {
  const isIdle = (word: string): boolean => MARKUP.test(word) || (purpose === "scope" && HOLDER.test(word));
  const fitsMark = (said: string[], mark: string[]): boolean => {
    const own = plainWords(mark).filter((word) => said.includes(word) || !isIdle(word));
    const words = [...marks.flatMap((one) => plainWords(one)), ...plainWords(beside)];
    // The count on a bell is that of the notifications.
    const known = [...words, ...words.flatMap((word) => (picturesLike(word).length ? meaningsOf(word) : []))].map(
      singularOf,
    );
    const isOther = own.some((word) => LACKING.test(word) && !said.includes(word));
    const isHead = singularOf(own.at(-1) ?? "") === singularOf(said.at(-1) ?? "");
    const isKnown = said.every((word) => known.includes(singularOf(word)));
    const isReworded = isRewording(
      said.slice(-1).join(),
      [...own.filter((word) => !said.slice(0, -1).includes(word))].join(" "),
    );
    return isSame(said, own) || (isHead && isKnown && !isOther && (isReworded || sort !== "field"));
  };
  const isAnother = (name: string): boolean =>
    name.includes(words.join(" ")) ? !isRewording(words.join(" "), name) : reverses(words.join(" "), name);
  const isContradicted =
    sort === "field" && names.some((name) => isAnother(plainWords(name.replace(/\d/g, "")).join(" ")));
  return !isContradicted && marks.some((mark) => fitsMark(words, mark) || fitsMark(phrase, mark));
}

/** Each app has its own words for the field in which a password is typed again. */
function repeatsPassword({ words }: Description, { names, marks }: Candidate): boolean {
  return (
    /^(confirmpassword|confirmation|confirm)$/.test(words.join()) &&
    marks.some((mark) => mark.join() === "password") &&
    names.some((name) => /\b(confirm|repeat|again|re-?type|re-?enter|verif)/i.test(name))
  );
}

function byMarkup(description: Description, candidate: Candidate, topics: string[]): number | undefined {
  const { words, isName, kind, purpose } = description;
  const { sort, isLettered, isMultiline, isSubmit, isOnlyField, names } = candidate;
  if (mayBeData(description)) return;
  if (sort === "field") {
    if (repeatsPassword(description, candidate)) return GRADES.markup;
    // A tester may call a field by what it is for, whatever its label says.
    const isItsPurpose =
      !isName && PURPOSE.test(words.join()) && candidate.marks.some((mark) => mark.join() === words.join());
    if (isLettered) return isItsPurpose && purpose === "fill" ? GRADES.part : undefined;
    if (isMarkedAs(description, candidate)) return GRADES.markup;
    // A page's one field, which only asks "What needs doing?", is the one for whatever the page is about.
    const isNameless = names.every((name) => name.trim().endsWith("?"));
    const isTopic = words.every(
      (word) => /^(new|task|todo|item|text)$/.test(word) || topics.includes(singularOf(word)),
    );
    if (isOnlyField && isNameless && isTopic) return GRADES.part;
    return isMultiline &&
      LONG_TEXT.test(words.at(-1) ?? "") &&
      words.slice(0, -1).every((word) => topics.includes(word))
      ? GRADES.part
      : undefined;
  }
  if (isSubmit && words.join() === "submit" && !names.some(isDestructive))
    return isName && !kind ? GRADES.awaitsApproval : GRADES.part;
  const isPicture = sort === "control" || isOneOf(candidate.kind, "image");
  if (isPicture && purpose !== "read" && purpose !== "scope" && isIcon(description, candidate)) return GRADES.markup;
  if (acts(description) && (isLettered || purpose === "tick")) return;
  // Which list is "the user list" is for the probe to say on each run, since it knows "Deleted users" from it.
  if (kind && KINDS[kind].holds && candidate.kind === kind && !isOneOf(kind, "row", "item", "card", "list", "table")) {
    const known = [...topics, ...plainWords([...candidate.around, ...candidate.marks.flat()])].map(singularOf);
    if (words.every((word) => known.includes(singularOf(word)))) return GRADES.part;
  }
  // A record goes by its own words, and a control by what it shows.
  const isAnonymous =
    !isOneOf(kind, "row", "item", "card", "heading") && !(sort === "control" && isLettered && purpose !== "read");
  const isList = isOneOf(kind, "list", "table") && candidate.holdsItems;
  const isOfKind = !kind || !KINDS[kind].holds || (purpose === "scope" ? sort !== "control" : isList);
  return isAnonymous && isOfKind && isMarkedAs(description, candidate) ? GRADES.markup : undefined;
}

/** Links and buttons are one sort to a tester. */
function isOfSort({ kind, purpose, isName }: Description, candidate: Candidate): boolean {
  if (purpose === "scope")
    return candidate.sort === "text" || candidate.sort === "region" || isOneOf(kind, "row", "item", "card");
  // "The search result" is no link called "Search", though "the Lamp card" may be one called "Lamp".
  if (isOneOf(kind, "row", "item", "card") && !isName && candidate.sort === "control") return false;
  if (purpose === "click" && candidate.sort === "field")
    return isOneOf(kind, "field", "dropdown", "searchBox", "editor");
  if (!kind || kind === "text" || /^(fill|choose|tick|upload)$/.test(purpose)) return true;
  if (isOneOf(kind, "field", "searchBox", "editor")) return candidate.sort === "field" || purpose === "read";
  if (isOneOf(kind, "button", "link", "tab", "menuItem", "icon", "option"))
    return candidate.sort === "control" || (kind === "icon" && !candidate.isLettered && candidate.sort !== "field");
  if (isOneOf(kind, "list", "table") && candidate.holdsItems) return true;
  return purpose === "click" || candidate.kind === kind || (kind === "dropdown" && candidate.sort === "field");
}

export function likenessOf(description: Description, candidate: Candidate, pageTopics: string[]): Likeness | undefined {
  if (description.words.length === 0 || !isOfSort(description, candidate)) return;
  const topics = [...pageTopics, ...plainWords(pageTopics)].map(singularOf);
  const grade = byMarkup(description, candidate, topics);
  const all = [...byName(description, candidate, topics), ...(grade === undefined ? [] : [{ grade }])];
  return all.sort((a, b) => a.grade - b.grade)[0];
}

/** "The title", "the issue title" on an issue's page. */
export function isMainHeading({ words, phrase }: Description, pageTopics: string[]): boolean {
  const known = ["page", "main", ...plainWords(pageTopics).map(singularOf)];
  return [words, phrase].some(
    (said) => /^(title|header)$/.test(said.at(-1) ?? "") && said.slice(0, -1).every((word) => known.includes(word)),
  );
}

/** Whether the page has nothing that could be taken for it, so that its absence is a fact about the app. */
export function isPlainlyMissing(description: Description, candidates: Candidate[]): boolean {
  const { words, isName } = description;
  const related = words
    .flatMap((word) => [word, ...meaningsOf(word), ...picturesFor(word), ...picturesLike(word)])
    .map(singularOf);
  const resembles = (candidate: Candidate): boolean => {
    const own = [...candidate.names, ...(candidate.isLettered ? [] : candidate.marks)].map((name) =>
      plainWords(name).map(singularOf),
    );
    const shares = (name: string[]): boolean =>
      name.filter((word) => related.includes(word)).length * 2 >= words.length;
    return isOfSort(description, candidate) && (own.some(shares) || (candidate.isSubmit && words.includes("submit")));
  };
  return (
    (isName || (isOneOf(description.kind, "button", "link") && words.every(isEverydayName))) &&
    words.length > 0 &&
    !candidates.some(resembles)
  );
}
