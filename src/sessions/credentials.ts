// The values that are credentials because of where they stand: in a cookie, a header, an address or a body.
import { unescape as decode } from "node:querystring";
import { SHORTEST_UNMISTAKABLE } from "./secret-forms";

export type Credential = {
  kind: "COOKIE" | "TOKEN";
  value: string;
  /** Set for a value that could be ordinary text. It is masked only where it follows this. */
  after?: string;
  /** Only its looks speak for it, so it is none if the test itself supplied it. */
  isGuess?: boolean;
};
export type Header = { name: string; value: string };

/** The names below are matched against a name's last words, in lower case and joined by spaces. */
const NAMES_SECRET = /(token|secret|passw(or)?d|passphrase|passcode|\bpwd|\botp|(api|access|private|secret) ?key)$/;
const NAMES_LOGIN =
  /(jwt|sess(ion)? ?(id|key)?|signature|authorization|authentication|credentials?|bearer|[cx]srf|bypass|\b(sid|sig|auth))$/;
const MAY_NAME_SECRET = /(key|\b(code|access|refresh|ticket|state|nonce|hash|t))$/;
/** What a script sends where it has no token. */
const NOTHING = /^(null|undefined)$/;
/** In a path, a token follows a word such as these. */
const LEADS_TO_TOKEN = /token|reset|verif|confirm|activat|invit|magic|recover|password/i;

const PARAMETER = /(?:[?&#]|&amp;|\\u0026)([\w.[\]-]{1,64})=([\w.~%+/-][\w.~%+/=-]*)/g;
const LOGIN_IN_ADDRESS = /\/\/([^\s/:@"'<>{]{0,200}:)([^\s/@"'<>{]{1,200})@/g;
const PATH = /(?:\/[\w.~%=:-]+){2,}/g;
const JSON_WEB_TOKEN = /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{2,}\.[\w-]*/g;
const JSON_FIELD = /"([\w. -]{1,64})"\s*:\s*"((?:[^"\\]|\\.){1,8192})"/g;
const FORM_FIELD = /(?:^|&)([\w.%[\]-]{1,64})=([^&\s]+)/g;

/** A word, a short value or a date: what a page may well say for another reason. */
export function isOrdinary(value: string): boolean {
  return (
    [...value].length < SHORTEST_UNMISTAKABLE ||
    /^(\p{Lu}?\p{Ll}{1,11}|\p{Lu}{1,12})$/u.test(value) ||
    /^\d{4}-\d\d-\d\d(T[\d:.Z+-]+)?$/.test(value)
  );
}

/** A sentence, an address, a path, a name such as Europe/Berlin, and a mail address. */
const NO_TOKEN = [/[^!-~]/, /^https?:/, /^\/[a-z\d/_.-]*(\?|$)/, /^[A-Z]?[a-z]+(\/[A-Za-z_]+)+$/, /@[\w.-]+\.[a-z]+$/];

function couldBeToken(value: string): boolean {
  return !isOrdinary(value) && !NO_TOKEN.some((shape) => shape.test(value));
}

function looksGenerated(value: string): boolean {
  return value.length >= 16 && /[a-z]\d+[a-z]|\d[a-z]+\d/i.test(value) && couldBeToken(value);
}

function wordsOf(name: string): string {
  const words = decode(name).match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? [];
  return words.join(" ").toLowerCase();
}

/** Whether a header, parameter or field of this name holds a credential, whatever its value. */
export function namesCredential(name: string): boolean {
  const words = wordsOf(name);
  return NAMES_SECRET.test(words) || NAMES_LOGIN.test(words);
}

function inPair(name: string, value: string): Credential[] {
  if (namesCredential(name)) return couldBeToken(value) ? [{ kind: "TOKEN", value }] : [];
  return looksGenerated(value) && MAY_NAME_SECRET.test(wordsOf(name)) ? [{ kind: "TOKEN", value, isGuess: true }] : [];
}

function inParameter(name: string, encoded: string): Credential[] {
  // A sentence may end with an address.
  const value = decode(encoded.replace(/\.+$/, ""));
  const found = inPair(name, value);
  if (found.length > 0 || !value || !NAMES_SECRET.test(wordsOf(name))) return found;
  const inPlace: Credential = { kind: "TOKEN", value, after: `${name}=` };
  return value.length < SHORTEST_UNMISTAKABLE || NOTHING.test(value) ? [inPlace] : [{ kind: "TOKEN", value }, inPlace];
}

function inPath(path: string): Credential[] {
  const segments = path.split("/");
  const lead = segments.findIndex((segment) => LEADS_TO_TOKEN.test(segment));
  return (lead < 0 ? [] : segments.slice(lead + 1))
    .filter((segment) => looksGenerated(segment) && !/\.[a-z\d]{2,5}$/.test(segment))
    .map((segment) => ({ kind: "TOKEN", value: decode(segment), isGuess: true }));
}

function each(text: string, pattern: RegExp, read: (...groups: string[]) => Credential[]): Credential[] {
  return [...text.matchAll(pattern)].flatMap((match) => read(...(match.length > 1 ? match.slice(1) : match)));
}

/** The tokens in the addresses of any text, and its JSON web tokens. */
export function credentialsInText(text: string): Credential[] {
  return [
    ...each(text, PARAMETER, inParameter),
    ...each(text, LOGIN_IN_ADDRESS, (user, password) => [
      { kind: "TOKEN", value: decode(password), after: isOrdinary(password) ? `//${user}` : undefined },
    ]),
    ...(LEADS_TO_TOKEN.test(text) ? each(text, PATH, inPath) : []),
    ...each(text, JSON_WEB_TOKEN, (value) => [{ kind: "TOKEN", value }]),
  ];
}

/** A body of JSON or of form fields, such as a login's request and its response. */
export function credentialsInBody(body: string): Credential[] {
  return [
    ...each(body, JSON_FIELD, (name, value) => inPair(name, value.replace(/\\(["\\/])/g, "$1"))),
    ...each(body, FORM_FIELD, (name, value) => inPair(name, decode(value.replaceAll("+", " ")))),
    ...credentialsInText(body),
  ];
}

/** The same body with no value in a field whose name suggests a credential, however short or common the value is. */
export function withoutCredentialFields(body: string): string {
  return body
    .replace(JSON_FIELD, (field, name) => (namesCredential(name) ? `"${name}": "…"` : field))
    .replace(FORM_FIELD, (field, name) => (namesCredential(name) ? field.replace(/=.*/, "=…") : field));
}

export function credentialsInCookie({ name, value: raw, httpOnly }: Header & { httpOnly?: boolean }): Credential[] {
  const sent = raw.replace(/^"(.*)"$/, "$1");
  const isSure = httpOnly || namesCredential(name);
  const isTelling = (value: string): boolean =>
    couldBeToken(value) &&
    (isSure || value.length >= 16 || (value.length >= 8 && /\d/.test(value) && /[a-z]/i.test(value)));
  const decoded = decode(sent);
  // Settings are kept as JSON too, so of that only the fields count.
  const whole = /^[[{]/.test(decoded) ? isSure : isTelling(decoded);
  return [
    ...(whole ? [...new Set([decoded, sent])] : []).map(
      (value): Credential => ({ kind: "COOKIE", value, isGuess: !isSure }),
    ),
    ...credentialsInBody(decoded),
  ];
}

function cookieOf(pair: string): Header {
  const [, name = "", value = ""] = /^\s*(?:([^=]*)=)?(.*?)\s*$/s.exec(pair) ?? [];
  return { name, value };
}

export function credentialsInHeader({ name, value }: Header): Credential[] {
  if (/^cookie$/i.test(name)) return value.split(";").map(cookieOf).flatMap(credentialsInCookie);
  if (/^set-cookie$/i.test(name))
    return value
      .split("\n")
      .flatMap((line) =>
        credentialsInCookie({ ...cookieOf(line.split(";")[0] ?? ""), httpOnly: /;\s*httponly/i.test(line) }),
      );
  // An app that repeats a credential leaves out the "Bearer" before it.
  const own = value.replace(/^\w+ +/, "");
  if (/authorization$/i.test(name) && own !== value && !NOTHING.test(own)) return [{ kind: "TOKEN", value: own }];
  return [...inPair(name, own), ...credentialsInText(value)];
}

/** A header's value with every cookie's value or the credential left out, however short or common it is. */
export function withoutCredential(
  { name, value }: Header,
  mask: (value: string, kind: Credential["kind"]) => string,
): string {
  if (/^cookie$/i.test(name)) return value.replace(/(?<=(?:^|;)[^=;]*=)[^;]+/g, (own) => mask(own, "COOKIE"));
  if (/^set-cookie$/i.test(name)) return value.replace(/(?<=^[^=;\n]*=)[^;\n]+/gm, (own) => mask(own, "COOKIE"));
  if (/^(access-control-|www-|proxy-authenticate)/i.test(name)) return value;
  if (!namesCredential(name) && !/-key$/i.test(name)) return value;
  const [, scheme = "", own = ""] = /^(\w+ +)?(.*)$/s.exec(value) ?? [];
  return scheme + (own && mask(own, "TOKEN"));
}
