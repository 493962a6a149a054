// Deeds that a control of their own name does, to a record or to what the page is about.

import { narrowed } from "../../base/narrowed";
import { textPattern } from "../../browser/portable/text-pattern";
import { picturesFor, plainWords } from "../../language/likeness/synonyms";
import { nameKey } from "../../model/name-key";
import type { Offer } from "../../model/offer";
import { singularOf } from "../../model/portable/singular-of";
import { isRewording, reverses } from "../../model/rewording";
import type { Target } from "../../model/target";
import { moreMenus } from "./menus";
import { isNamed, isPressed, type Pursuit, shown } from "./pursuit";

const SAME_DEEDS = [
  "delete|remove|trash|destroy",
  "edit|modify|change|update",
  "view|show|open|details|detail|inspect",
  "duplicate|copy|clone",
  "deactivate|disable",
  "activate|enable|reactivate",
  "reset|clear",
  "close|dismiss|×",
  "continue|next|proceed",
  "complete|done|mark as done|mark as complete|mark complete|finish",
].map((row) => row.split("|"));
const NEUTRAL = /^(this|a|an|it|now|record|item|entry|row|change)$/;
const NOTICE = /^(message|notification|alert|toast|flash|banner|notice|snackbar)$/;

const keysOf = (text: string | string[]): string[] => plainWords(text).map(singularOf);

/** The controls for a deed: those of its own name, else of another word for it, else with its picture. */
function controlsFor(deed: string, objects: string[], offers: Offer[]): Offer[] {
  const others = SAME_DEEDS.find((row) => row.includes(deed)) ?? [];
  const says = (verb: string) => (offer: Offer) =>
    offer.names.some((name) => {
      const [own, words] = [keysOf(name), keysOf(verb)];
      const rest = own.slice(words.length);
      return (
        words.every((word, at) => own[at] === word) &&
        rest.every((word) => NEUTRAL.test(word) || objects.includes(word))
      );
    });
  const marks = [deed, ...others, ...picturesFor(deed).slice(0, 6)];
  const isPictured = ({ isLettered, names, marks: own }: Offer): boolean =>
    !isLettered &&
    !names.some((name) => /\p{L}{2}/u.test(name) && (!isRewording(deed, name) || reverses(deed, name))) &&
    plainWords(own)
      .concat(names)
      .some((word) => marks.includes(word));
  const tests = [says(deed), (offer: Offer) => others.some((verb) => says(verb)(offer)), isPictured];
  return tests.map((test) => offers.filter(isPressed).filter(test)).find(({ length }) => length > 0) ?? [];
}

/** Every way in which a row may keep a control back: until it is pointed at, or in its menu. False if it has none. */
async function clickInRow(row: number, find: (offers: Offer[]) => Offer[], pursuit: Pursuit): Promise<boolean> {
  const ownOffers = (): Promise<Offer[]> => pursuit.offers({ within: row });
  let own = await ownOffers();
  if (find(shown(own)).length === 0 && shown(own).length < own.length) {
    await pursuit.perform({ kind: "hover", target: await pursuit.targetOf({ id: row }, "point") });
    own = await ownOffers();
  }
  let found = find(shown(own));
  const [menu, other] = narrowed(
    shown(own).filter((offer) => offer.opens || moreMenus([offer]).length > 0),
    (offer) => moreMenus([offer]).length > 0,
  );
  if (found.length === 0 && menu && !other) {
    const before = new Set(shown(await pursuit.offers()).map(({ names }) => names.join()));
    await pursuit.click(menu);
    found = find(shown(await pursuit.offers()).filter(({ names }) => !before.has(names.join())));
    if (found.length === 0) await pursuit.perform({ kind: "press", key: "Escape" });
  }
  if (found.length > 0) await pursuit.click(pursuit.only(found));
  return found.length > 0;
}

/** The rows that show the name and offer anything. A name is also in breadcrumbs and messages. */
async function rowsFor(name: string, find: (offers: Offer[]) => Offer[], pursuit: Pursuit): Promise<number[]> {
  const rows: { id: number; offers: Offer[] }[] = [];
  for (const id of await pursuit.rowsShowing(name))
    rows.push({ id, offers: await pursuit.offers({ within: id, isHasty: true }) });
  return narrowed(
    rows.filter(({ offers }) => offers.length > 0),
    ({ offers }) => find(offers).length > 0,
    ({ offers }) => offers.some(({ place }) => place !== "margin"),
  ).map(({ id }) => id);
}

function linksNamed(name: string, noun: string, offers: Offer[]): Offer[] {
  const keys = [name, `${noun} ${name}`, `${name} ${noun}`].map(nameKey);
  const named = shown(offers).filter(
    (offer) => isPressed(offer) && offer.names.some((one) => keys.includes(nameKey(one))),
  );
  return narrowed(
    named,
    ({ place }) => place !== "margin" && place !== "footer",
    ({ sort }) => sort === "link",
    ({ isLettered }) => isLettered,
  );
}

async function isAbout(name: string, pursuit: Pursuit): Promise<boolean> {
  return ` ${(await pursuit.topics()).join(" ")} `.includes(` ${keysOf(name).join(" ")} `);
}

/** The page's own control for the deed. The line's noun must be on it, around it, or what the page is about. */
async function clickOnPage(deed: string, noun: string, name: string, pursuit: Pursuit): Promise<void> {
  const [topics, nouns] = [await pursuit.topics(), keysOf(noun).filter((word) => !NEUTRAL.test(word))];
  const isForNoun = (offer: Offer): boolean => {
    const own = keysOf([...offer.names.flatMap((one) => plainWords(one)), ...offer.marks]);
    if (nouns.some((word) => NOTICE.test(word)) && offer.around.some((word) => NOTICE.test(word))) return true;
    // A bare "Cancel" or "Close" is the way out of a form, whatever that is about.
    const isWayOut = /^(cancel|close)$/.test(deed) && offer.place !== "record";
    const known = isWayOut ? keysOf(offer.names.join(" ")) : [...own, ...keysOf(offer.around), ...topics];
    return name !== "" && !isWayOut ? true : nouns.every((word) => known.includes(word));
  };
  const objects = [...nouns, ...keysOf(name), ...(nouns.length > 0 ? [] : topics)];
  const find = (offers: Offer[]): Offer[] =>
    narrowed(
      controlsFor(
        deed,
        objects,
        offers.filter((offer) => isForNoun(offer) && !(name && offer.place === "record")),
      ),
      ({ place }) => place === "dialog",
      ({ place }) => place !== "record",
      ({ place }) => place !== "margin" && place !== "footer",
    );
  const menus = (offers: Offer[]): Offer[] => moreMenus(offers.filter(({ place }) => place !== "record")).slice(0, 1);
  await pursuit.click(pursuit.only(await pursuit.reveal(find, menus)));
}

/** A record that the page does not show may be further down a long list. False where there is no one search box. */
async function searchFor(name: string, pursuit: Pursuit): Promise<boolean> {
  const boxes = shown(await pursuit.offers()).filter(({ isSearch }) => isSearch);
  const isShown = textPattern(name, "part", "i").test(await pursuit.driver.browsing.text());
  if (!name || isShown || boxes.length !== 1 || pursuit.hasRivals) return false;
  await pursuit.perform({ kind: "fill", target: { kind: "searchBox" }, value: pursuit.driver.symbolise(name) });
  await pursuit.perform({ kind: "press", key: "Enter" });
  return true;
}

/** From its row, or else from its own page. */
export async function doTo(deed: string, noun: string, name: string, pursuit: Pursuit): Promise<void> {
  if (!name && !pursuit.goal.ordinal) return clickOnPage(deed, noun, name, pursuit);
  if (deed.startsWith("add to ")) await searchFor(name, pursuit);
  const objects = [...keysOf(noun), ...keysOf(name), ...(await pursuit.topics())];
  const find = (offers: Offer[]): Offer[] => controlsFor(deed, objects, offers);
  const [row, other] = await rowsFor(name, find, pursuit);
  if (row !== undefined && other === undefined && (await clickInRow(row, find, pursuit))) return;
  if (!name) throw pursuit.unclear();
  if (!(await isAbout(name, pursuit)))
    await pursuit.click(pursuit.only(linksNamed(name, noun, await pursuit.offers())));
  await clickOnPage(deed, noun, name, pursuit);
}

const doDeed = (pursuit: Pursuit): Promise<void> => doTo(pursuit.goal.deed ?? "", pursuit.noun, pursuit.name, pursuit);

/** False where the page shows no such record. */
export async function tryOpening(noun: string, name: string, pursuit: Pursuit): Promise<boolean> {
  const links = name ? linksNamed(name, noun, await pursuit.offers()) : [];
  if (links.length > 0) return pursuit.click(pursuit.only(links)).then(() => true);
  const objects = [...keysOf(noun), ...keysOf(name), ...(await pursuit.topics())];
  const find = (offers: Offer[]): Offer[] =>
    [
      controlsFor("view", objects, offers),
      controlsFor("edit", objects, offers),
      offers
        .filter(({ sort }) => sort === "link")
        .filter(
          (link, _, all) => all.every(({ href }) => href === link.href) && !link.names.some((one) => reverses("", one)),
        ),
    ].find(({ length }) => length > 0) ?? [];
  const [row, other] = await rowsFor(name, find, pursuit);
  if (row !== undefined && other === undefined && (await clickInRow(row, find, pursuit))) return true;
  const target: Target = name
    ? { name: pursuit.driver.symbolise(name), quoted: true }
    : { name: pursuit.goal.noun, ordinal: pursuit.goal.ordinal };
  if (!(await pursuit.has(target, "click"))) return false;
  await pursuit.perform({ kind: "click", target });
  return true;
}

async function openRecord(pursuit: Pursuit): Promise<void> {
  const open = (): Promise<boolean> => tryOpening(pursuit.noun, pursuit.name, pursuit);
  if (!(await open()) && !((await searchFor(pursuit.name, pursuit)) && (await open()))) throw pursuit.unclear();
}

/** All the words of the clause are the control's name. */
async function press(pursuit: Pursuit): Promise<void> {
  const keyOf = (text: string): string =>
    plainWords(text.replace(/ & /g, " and "))
      .filter((word) => !/^an?$/.test(word))
      .join();
  const named = shown(await pursuit.offers()).filter(
    (offer) => isPressed(offer) && offer.names.some((name) => keyOf(name) === keyOf(pursuit.name)),
  );
  await pursuit.click(pursuit.only(narrowed(named, ({ place }) => place === "dialog")));
}

/** A question has a yes and a way out, and no field. It may be a page of its own. */
async function confirmed(pursuit: Pursuit): Promise<void> {
  const { browsing } = pursuit.driver;
  const all = browsing.question
    ? []
    : await pursuit.offers().catch((error) => (browsing.question ? [] : Promise.reject(error)));
  if (browsing.question)
    return /^(confirm|beforeunload)$/.test(browsing.question.type())
      ? pursuit.perform({ kind: "answer", with: "accept" })
      : undefined;
  const offers = narrowed(
    shown(all).filter(({ place }) => place !== "record"),
    ({ place }) => place === "dialog",
  );
  const isInDialog = offers[0]?.place === "dialog";
  const isAsked = /\b(are you sure|do you (really )?want|confirm|cannot be undone)\b/i.test(await browsing.text());
  const hasWayOut = offers.some((offer) => isNamed(offer, /^(no\b|cancel|keep|close|go back|back$)/));
  if (!(isInDialog ? hasWayOut : isAsked) || (isInDialog && offers.some(({ sort }) => sort === "field"))) return;
  const yeses = offers.filter((offer) => isPressed(offer) && isNamed(offer, /^(yes\b.*|ok|confirm\b.*)$/));
  const own = controlsFor(
    pursuit.goal.deed ?? "",
    await pursuit.topics(),
    offers.filter(({ isLettered, isSubmit }) => isLettered || isSubmit),
  );
  const [yes, other] = yeses.length > 0 ? yeses : own.filter(({ isSubmit }) => isInDialog || isSubmit);
  if (yes && !other) await pursuit.click(yes);
}

export const DEEDS = { do: doDeed, openRecord, press, confirmed };
