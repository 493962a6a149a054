import { fitOfPageName } from "./fit-of-page-name";
import type { PageSigns } from "./page-signs";
import { pageWords } from "./page-words";

/**
 * Whether a page is the one of that name, by its main heading, its path, or else its title or current menu item.
 * Undefined where it tells neither way. `home` is the address at which the app starts. `isFront` asks for that
 * page as a stranger sees it.
 */
export function isPageNamed(signs: PageSigns, name: string, home: string, isFront = false): boolean | undefined {
  const EVERYDAY = /^(login|signup|dashboard|cart|checkout|settings|profile)$/;
  const REFUSAL = /^\W*(error\W*)?(40[134]\b|(page )?not found|access denied|forbidden|unauthori[sz]ed)/i;
  const said = pageWords(name);
  if (said.length === 0 || signs.isBlank) return;
  const key = said.join(" ");
  const url = new URL(signs.url);
  const partsOf = (texts: string[]) =>
    texts.flatMap((text) => [text, ...text.split(/ [-–—|·•»>/] |[:|\n]/)]).map(pageWords);
  const segmentsOf = (path: string) =>
    path
      .replace(/[?;].*/, "")
      .split("/")
      .map((segment) => segment.replace(/\.\w+$|%20/g, " ").trim())
      .filter((segment) => !/^(|#!?|index)$/.test(segment));
  const route = segmentsOf(
    url.pathname + (/^#(!?\/|[a-z]+$)/.test(url.hash) ? `/${url.hash.replace(/^#!?/, "")}` : ""),
  );
  const [last = [], outer = []] = route.map(pageWords).reverse();
  const [headings, captions] = [partsOf(signs.headings), partsOf([signs.title, ...signs.captions])];

  // In "order confirmation", the page may say "order" in one place and "confirmation" in another.
  const known = ["user", ...route.flatMap(pageWords), ...headings.flat(), ...captions.flat()];
  const isKnown = (word: string) => known.includes(word) || known.includes(`${word}s`);
  const tails = said.flatMap((_, at) => (said.slice(0, at).every(isKnown) ? [said.slice(at)] : []));
  const names = tails.filter((tail) => tail === tails[0] || tail.join() !== "list");
  if (key === "search results" && /=[^&]/.test(url.search + url.hash)) names.push(["search"]);
  const has = (all: string[][], how: RegExp) =>
    all.some((own) => names.some((one) => how.test(fitOfPageName(own, one) ?? "")));
  const isFigured = last.some((word) => /\d/.test(word));
  const isOneOfThem = (): boolean => {
    const noun = key.replace(/ details$/, "");
    const isOfNoun =
      [noun, `${noun}s`, noun.replace(/y$/, "ies"), key].includes(outer.join(" ")) && !/[^s]s$/.test(noun);
    return (isOfNoun && isFigured) || (key !== noun && isOfNoun && !/^(new|edit|list)$/.test(last.join()));
  };

  const elsewhere = signs.links.filter(({ isHere }) => !isHere).map((link) => pageWords(link.name));
  const isNamedIn = (all: string[][], own: string[]) => all.some((one) => fitOfPageName(one, own) === "whole");
  const isApart = (own: string[]) =>
    own.length > 0 && !own.some((word) => said.some((one) => one.startsWith(word) || word.startsWith(one)));
  const isKnownPage = (own: string[]) =>
    EVERYDAY.test(own.join()) ||
    (own.join() !== "home" &&
      isNamedIn(
        signs.links.map((link) => pageWords(link.name)),
        own,
      ));
  const heading = pageWords(signs.headings[0] ?? "");
  const isHeadedOtherwise = isApart(heading) && isNamedIn(elsewhere, heading);
  const isOther = [heading, last].some((own) => isApart(own) && isKnownPage(own));
  const isLinked = isNamedIn(elsewhere, said);

  const isCalled = (word: string) => names.some((one) => one.join() === word);
  if (said.at(-1) === "login" && !isCalled("login")) return signs.signInForm ? undefined : false;
  if (isCalled("login")) {
    if (signs.signInForm === "main") return true;
    const isSaid = has([...headings, last], /./);
    if (isSaid && signs.signOut !== "shown" && (signs.hasField || signs.offersSignIn)) return true;
    return isSaid || signs.signInForm ? undefined : false;
  }
  const isRefusal = [signs.title, ...signs.headings].some((text) => REFUSAL.test(text) && !REFUSAL.test(name));
  const isStart = [[], segmentsOf(URL.parse(home)?.pathname ?? "")].some((start) => start.join() === route.join());
  // A front page may hold the sign-in form, or lead to it.
  if (isCalled("home") && signs.signInForm === "main" && !isRefusal) {
    if (isFront) return isStart || undefined;
    if (isStart && signs.offersSignUp) return;
  }
  // An app may draw its sign-in form or a refusal under any address and title.
  const isSignUpToo = isCalled("signup") && signs.offersSignUp;
  if (signs.signInForm === "main" && !isSignUpToo) return false;
  if (isRefusal) return false;
  if (has(headings, /whole/)) return true;
  if (has(isFigured ? [] : [last, [...outer, ...last]], /whole/) || isOneOfThem())
    return isHeadedOtherwise ? undefined : true;
  if (isCalled("home")) {
    const isMarked =
      signs.links.some((link) => link.isHere && pageWords(link.name).join() === "home") && has(captions, /whole/);
    const isElse = isHeadedOtherwise || (EVERYDAY.test(heading.join()) && heading.join() !== "dashboard");
    if (isStart || isMarked) return isElse ? undefined : true;
    return isOther && !isFront && !known.includes("dashboard") ? false : undefined;
  }
  if (has([...headings, ...captions], /./)) return isOther || isLinked ? undefined : true;
  return (isOther || isLinked) && !said.every(isKnown) ? false : undefined;
}
