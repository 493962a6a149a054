// The way to a page that a line names.

import { narrowed } from "../../base/narrowed";
import { fitOfPageName } from "../../browser/portable/fit-of-page-name";
import { isPageNamed } from "../../browser/portable/is-page-named";
import { pageWords } from "../../browser/portable/page-words";
import { homeOf, signsOf } from "../../browser/steps/checks/named-page";
import type { Offer } from "../../model/offer";
import { isDestructive } from "../../model/rewording";
import { Unmet } from "../../model/unmet";
import { tryOpening } from "./deeds";
import { accountMenus, mainMenus } from "./menus";
import { type Finder, isPressed, type Pursuit, shown } from "./pursuit";

const LEAD = /^\W*((go|back|return|proceed|continue) to|open|see|show|browse)\s/i;

function linksTo(name: string, all: Offer[]): Offer[] {
  const said = pageWords(name).filter((word, at, { length }) => word !== "user" || at > 0 || length === 1);
  const isName = (text: string): boolean =>
    fitOfPageName(pageWords(text.replace(/(?<=\D\s)\d+$/, "")), said) === "whole";
  // "Log in" under a filled form sends it, and "Delete account" may not lead to a page at all.
  const hasFields = ({ group }: Offer): boolean =>
    all.some((one) => one.sort === "field" && one.isShown && one.group === group);
  const isDeed = (offer: Offer): boolean =>
    offer.sort === "button" &&
    (isDestructive(name) || (offer.isSubmit && offer.isInForm && hasFields(offer) && said.join() !== "checkout"));
  const ways = all.filter((offer) => isPressed(offer) && !isDeed(offer));
  const tests: ((offer: Offer) => boolean)[] = [
    ({ names }) => names.some(isName),
    ({ names }) =>
      names.some((text) =>
        text
          .replace(LEAD, "")
          .split(/\s*[/?,|]\s*| or /)
          .some(isName),
      ),
    ({ href, opens }) => !opens && isName(/([\w-]+)(\.\w+)?\/?$/.exec(href?.replace(/\?.*/, "") ?? "")?.[1] ?? ""),
    ({ isLettered, marks, place }) =>
      !isLettered &&
      (place ?? "margin") === "margin" &&
      said.every((word) => pageWords(marks.join(" ")).includes(word)),
  ];
  return narrowed(
    tests.map((test) => ways.filter(test)).find(({ length }) => length > 0) ?? [],
    ({ place }) => place === "dialog",
    ({ sort }) => sort === "link",
    ({ place }) => place !== "footer" && place !== "record",
  );
}

async function isThere(pursuit: Pursuit): Promise<boolean> {
  const { driver, name } = pursuit;
  return isPageNamed(await pursuit.look(() => signsOf(driver)), name, driver.text(homeOf(driver))) === true;
}

/** False where the page shows no way. */
async function follow(pursuit: Pursuit): Promise<boolean> {
  const menus: Finder = (offers) => [...mainMenus(offers).slice(0, 1), ...accountMenus(offers).slice(0, 1)];
  const all = pageWords(pursuit.name).join() === "checkout" ? await pursuit.offers() : [];
  // The way to the checkout is through the cart.
  const [cart] = linksTo(pursuit.name, all).length === 0 ? linksTo("cart", shown(all)) : [];
  if (cart) await pursuit.click(cart);
  // The line does not ask for that menu, so it is no failure of the app if it cannot be opened.
  const links = await pursuit
    .reveal((offers) => linksTo(pursuit.name, offers), menus)
    .catch((error) => (error instanceof Unmet && error.status === "failed" ? [] : Promise.reject(error)));
  if (links.length > 0) await pursuit.click(pursuit.only(links));
  return links.length > 0;
}

/** What a page does not link to, the home page may. Its link keeps what the app holds in memory, as opening it would not. */
async function followHome(pursuit: Pursuit): Promise<boolean> {
  const { driver } = pursuit;
  const home = driver.context.bases.active && driver.text(homeOf(driver));
  const leadsHome = ({ href, place }: Offer): boolean =>
    place === "margin" && href !== driver.page.url() && href?.replace(/\/$/, "") === (home || "").replace(/\/$/, "");
  const link = shown(await pursuit.offers()).find(leadsHome);
  if (link) await pursuit.click(link);
  return link !== undefined;
}

/** An app that has no link to one of these starts there. */
async function openStart(pursuit: Pursuit): Promise<boolean> {
  const isStart =
    /^(home|dashboard|login)$/.test(pageWords(pursuit.name).join()) && pursuit.driver.context.bases.active;
  if (isStart) await pursuit.perform({ kind: "open", address: [] });
  return Boolean(isStart);
}

/** "Open Apollo" and "Open the Apollo project" may mean a record. */
async function openByName(pursuit: Pursuit): Promise<boolean> {
  const [, start, noun = ""] = /^(\p{Lu}.*) (\p{Ll}+)$/u.exec(pursuit.name) ?? [];
  if (!/^[\p{Lu}\d]/u.test(pursuit.name)) return false;
  return (await tryOpening("", pursuit.name, pursuit)) || (start !== undefined && tryOpening(noun, start, pursuit));
}

/** One step of a path, but for its last. It may be a menu that is open already, or only the title over some links. */
export async function via(pursuit: Pursuit): Promise<void> {
  const links = linksTo(pursuit.name, shown(await pursuit.offers()));
  const likeliest = narrowed(links, ({ place }) => place === "margin");
  // An item of a menu and the link in it may both open it.
  const opener = likeliest.findLast(({ opens }) => opens);
  if (opener) return pursuit.perform({ kind: "expand", target: await pursuit.targetOf(opener, "click"), open: true });
  if (links.length > 0) return pursuit.click(pursuit.only(likeliest));
  const title = { name: pursuit.goal.name };
  if (await pursuit.has(title, "point")) return pursuit.perform({ kind: "click", target: title });
  await goTo(pursuit);
}

/** The page on which a line says that its deed is done. That is no claim, so only a page that is plainly another matters. */
export async function at(pursuit: Pursuit): Promise<void> {
  const { driver, name, goal } = pursuit;
  const isNamed = isPageNamed(await pursuit.look(() => signsOf(driver)), name, driver.text(homeOf(driver)));
  if (isNamed === false) await pursuit.perform({ kind: "page", name: goal.name ?? [] });
}

/** The goal's noun is the record that is wanted next. */
export async function holder(pursuit: Pursuit): Promise<void> {
  const { noun } = pursuit.goal;
  if ((noun && (await pursuit.has({ name: noun, quoted: true }, "click"))) || (await isThere(pursuit))) return;
  if (!(await follow(pursuit))) await openByName(pursuit);
}

/** A browser shows some files in place of downloading them. A person then goes back, and saves the link. */
export async function saved(pursuit: Pursuit): Promise<void> {
  const { browsing } = pursuit.driver;
  const type = await pursuit.look(() => browsing.page.evaluate(() => document.contentType));
  if (/html/.test(type) || browsing.recent.downloads.length > 0) return;
  await pursuit.perform(browsing.recent.tabs.length > 0 ? { kind: "closeTab" } : { kind: "history", move: "back" });
  await pursuit.perform({ kind: "click", target: { name: pursuit.goal.name, quoted: true }, modifiers: ["Alt"] });
}

/** The line's next step checks that it is the page. */
export async function beOn(pursuit: Pursuit): Promise<void> {
  if (!(await isThere(pursuit)) && !(await follow(pursuit)) && !(await openStart(pursuit))) throw pursuit.unclear();
}

/** A link may rightly lead to another page, such as the sign-in page, so only the lack of one takes a check. */
export async function goTo(pursuit: Pursuit): Promise<void> {
  const { name, driver, goal } = pursuit;
  const check = { kind: "page" as const, name: goal.name ?? [] };
  const leadsOn = ({ href }: Offer): boolean => href !== undefined && href !== driver.page.url();
  if (!linksTo(name, shown(await pursuit.offers())).some(leadsOn) && (await isThere(pursuit)))
    return pursuit.perform(check);
  const reach = async (): Promise<boolean> => (await follow(pursuit)) || openByName(pursuit);
  if (await reach()) return;
  if (!(await openStart(pursuit))) {
    if ((await followHome(pursuit)) && (await reach())) return;
    throw pursuit.unclear();
  }
  const signs = await pursuit.look(() => signsOf(driver));
  // Whether a dashboard sends a stranger to sign in is what the next line asks.
  if (signs.signInForm !== "main" || pageWords(name).join() === "login") await pursuit.perform(check);
}
