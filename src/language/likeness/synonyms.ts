// Names that every tester takes for one and the same, and what icons are called.

import { wordsOf } from "../../model/name-key";

/** The first of each row stands for the rest. */
const SAME = [
  "login|log in|sign in|signin|log on|logon|sign on",
  "logout|log out|sign out|signout|log off|logoff|sign off",
  "signup|sign up|register|registration|register account|create account|create an account",
  "cart|basket|trolley|shopping cart|shopping basket|shopping bag",
  "save|save changes",
  "checkout|check out",
  "email|e mail|email address|e mail address|email id",
  "username|user name|user id|userid|login name|login id",
  "confirmpassword|confirm password|password confirmation|confirmation password|repeat password|retype password|re type password|re enter password|reenter password|verify password|password again|confirm new password|new password confirmation|repeat new password",
  "forgotpassword|forgot password|forgotten password|lost password",
  "firstname|first name|given name|forename",
  "lastname|last name|surname|family name",
  "phone|telephone|tel|phone number|telephone number|mobile number|mobile phone|contact number",
  "postcode|post code|postal code|zip|zip code|zipcode",
  "birthday|date of birth|birth date|birthdate|dob",
  "assignee|assignees|assigned to|assign to",
  "quantity|qty",
  "settings|preferences",
  "home|homepage|home page",
  "previous|prev|previous page",
  "next|next page",
  "favourite|favorite",
  "colour|color",
  "organisation|organization",
  "repository|repo",
  "todo|to do",
  "count|counter|badge",
  "message|msg",
  "image|img|photo|picture",
].map((row) => row.split("|"));

/** What an icon is a picture of, and what it then does. */
const ICONS = [
  ["hamburger|burger|bars|navicon|sandwich|three lines|three bars|toggler", "menu|navigation"],
  ["trash|trashcan|trash can|bin|dustbin|garbage|wastebasket|🗑", "delete|remove|destroy"],
  ["pencil|pen|✎|✏", "edit|rename"],
  ["gear|cog|cogwheel|⚙", "settings"],
  ["magnifier|magnifying glass|magnifying|lens|🔍", "search"],
  ["x|cross|times|xmark|×|✕|✖", "close|dismiss|remove|delete|destroy"],
  ["plus|+", "add|create|new|increase|increment"],
  ["minus|−|-", "decrease|decrement"],
  ["bell|🔔", "notification"],
  ["avatar|person|user|👤", "profile|account"],
  ["ellipsis|three dots|three dot|dots|kebab|meatballs|⋮|⋯|…", "more|actions|options|overflow"],
  ["cart|bag|🛒", "cart"],
  ["house|🏠", "home"],
  ["eye|👁", "show|reveal|view"],
  ["heart|♥|♡|❤", "like|favourite|wishlist"],
  ["star|★|☆", "favourite"],
  ["funnel", "filter"],
  ["paperclip", "attach"],
  ["printer", "print"],
  ["arrow|caret|chevron|triangle|▾|▼|⌄", "expand|dropdown"],
  ["›|»|>|→", "next"],
  ["‹|«|<|←", "previous|back"],
  ["floppy|diskette|disk|💾", "save"],
  ["clipboard|clone", "copy|duplicate"],
  ["pin|pushpin|thumbtack|thumb tack|📌", "pin|sticky"],
  ["padlock|🔒", "lock"],
  ["envelope|✉", "mail|inbox"],
  ["question mark|question", "help"],
  ["sync|rotate|↻|⟳", "refresh|reload"],
].map(([pictures = "", meanings = ""]) => ({ pictures: pictures.split("|"), meanings: meanings.split("|") }));

const FIRSTS = new Map([
  ...SAME.flatMap((row) => row.map((name): [string, string] => [name, row[0] as string])),
  ...ICONS.flatMap(({ pictures }) => pictures.map((name): [string, string] => [name, name.replace(" ", "")])),
]);
const LONGEST = 3;
const SYMBOLS = new Set(ICONS.flatMap(({ pictures }) => pictures).filter((name) => !/[a-z]/.test(name)));

/** The words of a name, with one word for each group of synonyms. */
export function plainWords(name: string | string[]): string[] {
  const symbol = typeof name === "string" ? name.replace(/\s|\ufe0f/g, "") : "";
  if (SYMBOLS.has(symbol)) return [symbol];
  const left = (typeof name === "string" ? wordsOf(name) : name).filter((word) => !/^(the|my|your|please)$/.test(word));
  const plain: string[] = [];
  while (left.length > 0) {
    let length = Math.min(LONGEST, left.length);
    while (length > 1 && !FIRSTS.has(left.slice(0, length).join(" "))) length--;
    const words = left.splice(0, length).join(" ");
    plain.push(FIRSTS.get(words) ?? words);
  }
  return plain;
}

export const isEverydayName = (word: string): boolean => SAME.some(([first]) => first === word);

const iconsShowing = (word: string): typeof ICONS =>
  ICONS.filter(({ pictures }) => pictures.some((name) => FIRSTS.get(name) === word));

/** Other words for the same picture. Empty if the word names none. */
export function picturesLike(word: string): string[] {
  return iconsShowing(word).flatMap(({ pictures }) => pictures.map((name) => FIRSTS.get(name) as string));
}

/** What an icon that is called so may be labelled. */
export function meaningsOf(word: string): string[] {
  const pictured = iconsShowing(word).flatMap(({ meanings }) => meanings);
  return pictured.length > 0 ? pictured : (ICONS.find(({ meanings }) => meanings.includes(word))?.meanings ?? []);
}

/** The pictures that stand for a deed. A cross is several, so it is only the first. */
export function picturesFor(word: string): string[] {
  const icon = ICONS.find(({ meanings }) => meanings.includes(word));
  return icon?.pictures.map((name) => FIRSTS.get(name) as string) ?? [];
}

/** Letters that any spelling of a word, or of an icon for it, must hold. */
export function needlesFor(word: string): string[] {
  const related = [word, ...picturesLike(word), ...picturesFor(word), ...meaningsOf(word)];
  const spellings = [...FIRSTS].flatMap(([name, first]) => (related.includes(first) ? name : []));
  const longest = (name: string): string => name.split(" ").sort((a, b) => b.length - a.length)[0] as string;
  const needles = [...related, ...spellings].map((name) => longest(name).replace(/(?<=...)(ie)?s$|(?<=....)y$/, ""));
  // One letter is in nearly every name.
  return [
    ...new Set(needles.flatMap((needle) => (/^[a-z-]$/.test(needle) ? [`-${needle}`, `${needle}-`] : needle))),
  ].filter((needle) => needle !== "--");
}
