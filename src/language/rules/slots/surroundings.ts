// Screens, moments, spans of time, stores and places, as lines write them.

import { knownDevices } from "../../../base/project/config";
import { singularOf } from "../../../model/portable/singular-of";
import { type Permission, Pixels, Stored, TIME_UNITS } from "../../../model/steps/surroundings";
import type { Value } from "../../../model/value";
import { fits } from "../pattern";
import { type Token, tokenise, toValue, written } from "../tokens";
import { day } from "./days";
import { number } from "./values";

/** Quotes around such a value change nothing. */
const said = (tokens: Token[]): string => written(tokens).toLowerCase();

type Size = { width: number; height?: number };

const PX = "(?: ?(?:px|pixels?))?";
const SIZES = [
  String.raw`(\d+)${PX}(?: wide)?(?: ?[x×*] ?| by |, | and )(\d+)${PX}(?: high| tall)?`,
  String.raw`(?:a )?width (?:of )?(\d+)${PX}(?:,? (?:and )?(?:a )?height (?:of )?(\d+)${PX})?`,
  String.raw`(\d+)(?:${PX}[ -]wide| ?px| pixels)`,
].map((source) => new RegExp(`^${source}$`));

function size(tokens: Token[]): Size | undefined {
  const [, width, height] = SIZES.map((one) => one.exec(said(tokens).replace(/^\((.*)\)$/, "$1"))).find(Boolean) ?? [];
  if (![width, height ?? width].every((one) => Pixels.safeParse(Number(one)).success)) return;
  return { width: Number(width), ...(height && { height: Number(height) }) };
}

/** The device that stands for each sort. */
const SORTS: [RegExp, string][] = [
  [/^(mobile( phone| device)?|phone|smartphone|iphone|small|narrow)$/, "iPhone 13"],
  [/^android( phone| device)?$/, "Pixel 7"],
  [/^(tablet|ipad)$/, "iPad Mini"],
  [/^(desktop|laptop|large|wide)$/, "Desktop Chrome"],
];

function device(tokens: Token[]): { name: string; size: Size } | undefined {
  const [, words = "", way] =
    /^(.*?)(?:[ -]sized?)?(?: (?:in )?(landscape|portrait)(?: mode| orientation)?)?$/.exec(said(tokens)) ?? [];
  const sort = SORTS.find(([pattern]) => pattern.test(words))?.[1];
  // The list comes with Playwright, which takes a moment to load.
  if (!sort && !/^(iphone|ipad|pixel|galaxy|nexus|moto|kindle|nokia|lg|blackberry|microsoft|desktop) /.test(words))
    return;
  const wanted = `${sort?.toLowerCase() ?? words}${way === "landscape" ? " landscape" : ""}`;
  const [name, found] = Object.entries(knownDevices()).find(([name]) => name.toLowerCase() === wanted) ?? [];
  return name && found ? { name, size: found.viewport } : undefined;
}

const SHORT_UNITS: Record<string, keyof typeof TIME_UNITS> = {
  ms: "millisecond",
  s: "second",
  sec: "second",
  m: "minute",
  min: "minute",
  h: "hour",
  hr: "hour",
  d: "day",
};

/** "31 minutes", "an hour and 5 minutes", "half an hour", in milliseconds. */
function span(tokens: Token[]): number | undefined {
  const words = said(tokens)
    .replace(/^(?:another|a further) /, "")
    .replace(/\bhalf an?\b/, "0.5")
    .replace(/(?<=\d)(?=[a-z])/g, " ")
    .split(/,? (?:and |more )?/);
  let total = 0;
  for (let at = 0; at < words.length; at += 2) {
    const [count = "", name = ""] = words.slice(at);
    const times = /^an?$/.test(count) ? 1 : number([{ text: count, word: count }]);
    const singular = singularOf(name);
    const unit = Object.hasOwn(SHORT_UNITS, singular) ? (SHORT_UNITS[singular] as string) : singular;
    if (times === undefined || !Object.hasOwn(TIME_UNITS, unit)) return;
    total += times * TIME_UNITS[unit as keyof typeof TIME_UNITS];
  }
  return Math.round(total) || undefined;
}

const MONTHS = "january february march april may june july august september october november december".split(" ");
const TIME =
  /(?:^|,? (?:at )?|(?<=\d)t)(?:(?<hour>\d\d?)(?::(?<minute>[0-5]\d)(?::(?<second>[0-5]\d)(?:\.\d+)?)?|(?= ?[ap]\.?m))(?: ?(?<half>[ap])\.?m\.?)?|(?<word>noon|midnight))(?<zone> ?(?:z|utc|gmt)|[+-]\d\d:\d\d)?(?:,? (?:on )?|$)/;
const padded = (figure: string | number): string => String(figure).padStart(2, "0");

/** A date that can be read only one way, as 2031-03-01. */
function isoDate(text: string): string | undefined {
  const words = text.replace(/^\w+day,? |\bthe |\bof |,|(?<=\d)(?:st|nd|rd|th)/g, "");
  const { year, month, date } =
    [
      /^(?<year>\d{4})[-/](?<month>\d\d?)[-/](?<date>\d\d?)$/,
      /^(?<date>\d\d?) (?<month>[a-z]{3,}) (?<year>\d{4})$/,
      /^(?<month>[a-z]{3,}) (?<date>\d\d?) (?<year>\d{4})$/,
    ]
      .map((one) => one.exec(words))
      .find(Boolean)?.groups ?? {};
  if (!year || !month || !date) return;
  const iso = `${year}-${padded(Number(month) || MONTHS.findIndex((name) => name.startsWith(month)) + 1)}-${padded(date)}`;
  // JavaScript takes 30 February for a day in March.
  return new Date(iso).getUTCDate() === Number(date) ? iso : undefined;
}

function isoTime({ hour, minute = "00", second, half, word, zone = "" }: Record<string, string>): string | undefined {
  const hours = word ? (word === "noon" ? 12 : 0) : half ? (Number(hour) % 12) + (half === "p" ? 12 : 0) : Number(hour);
  if (hours > 23 || (half && Number(hour) > 12)) return;
  return `${padded(hours)}:${minute}${second ? `:${second}` : ""}${/[a-z]/.test(zone) ? "Z" : zone}`;
}

/** A day, a time of day, or both. */
function moment(tokens: Token[]): Value | undefined {
  if (tokens.length === 1 && /^\{\{[^{}]+\}\}$/.test(written(tokens))) return toValue(tokens);
  const found = TIME.exec(said(tokens));
  const time = found ? isoTime(found.groups ?? {}) : "";
  const rest = said(tokens).replace(TIME, "");
  const date = isoDate(rest);
  const days = rest ? (date ? [date] : rest.startsWith("{{today") ? toValue(tokenise(rest)) : day(tokenise(rest))) : [];
  if (!days || time === undefined) return;
  return date ? [[date, time].filter(Boolean).join("T")] : [...days, ...(time ? [`${rest ? "T" : ""}${time}`] : [])];
}

const STORAGE: Stored[] = ["local storage", "session storage", "databases"];
const STORES: [words: string, Stored[]][] = [
  ["cookies", ["cookies"]],
  ["local storage|localstorage|local", ["local storage"]],
  ["session storage|sessionstorage", ["session storage"]],
  ["indexeddb", ["databases"]],
  ["[web] storage", STORAGE],
  ["cache|caches", ["caches"]],
  ["(site|browsing|browser|stored) data|browser state", Stored.options],
];

/** "Cookies and local storage". */
function stores(tokens: Token[]): Stored[] | undefined {
  const named = said(tokens)
    .split(/, (?:and )?| and | & /)
    .map((part) =>
      STORES.find(([words]) =>
        fits(`[all] [of] [the|my|its] [browser|browser's|site|site's] (${words})`, tokenise(part)),
      ),
    );
  // "The cache" alone is as likely the app's own, which has a button.
  if (tokens.some(({ quote }) => quote) || /^(the )?(cache|storage|local)$/.test(said(tokens).replace(/^storage$/, "")))
    return;
  return named.includes(undefined) ? undefined : [...new Set(named.flatMap((one) => one?.[1] ?? []))];
}

const PERMISSIONS: [RegExp, Permission][] = [
  [/^(geo)?location$/, "geolocation"],
  [/^(push |desktop )?notifications?$/, "notifications"],
  [/^clipboard(-read)?$/, "clipboard-read"],
  [/^(camera|webcam)$/, "camera"],
  [/^(microphone|mic)$/, "microphone"],
];

function permissions(tokens: Token[]): Permission[] | undefined {
  const named = said(tokens)
    .split(/, (?:and )?| and /)
    .map((part) => PERMISSIONS.find(([words]) => words.test(part.replace(/^(the|my|your) /, "")))?.[1]);
  return named.every((one) => one !== undefined) ? named : undefined;
}

const DEGREES = String.raw`([-+]?\d+(?:\.\d+)?)°?`;
const COORDINATES = new RegExp(
  String.raw`^(?:[\p{L} ]+ (?=\())?\(?(?:lat(?:itude)?:? )?${DEGREES}(?: ?([ns]))?(?:, ?|,? and | )(?:(?:longitude|long?|lng):? )?${DEGREES}(?: ?([ew]))?\)?$`,
  "u",
);

function coordinates(tokens: Token[]): { latitude: number; longitude: number } | undefined {
  const [, north, northOrSouth, east, eastOrWest] = COORDINATES.exec(said(tokens)) ?? [];
  const latitude = Number(north) * (northOrSouth === "s" ? -1 : 1);
  const longitude = Number(east) * (eastOrWest === "w" ? -1 : 1);
  return Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180 ? { latitude, longitude } : undefined;
}

export const SURROUNDING_READERS = { size, device, span, moment, stores, permissions, coordinates };
