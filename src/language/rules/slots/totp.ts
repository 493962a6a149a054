// How lines ask for an authenticator's code.
import { showValue, type Value } from "../../../model/value";
import type { Context } from "../context";
import { ADDRESS } from "../mail-so-far";
import { type Token, toValue } from "../tokens";
import { stated } from "./values";

const NOUN = /^(code|password|passcode|token|pin|t?otp)$/;
const SORT = /^(one-time|time|t?otp|2fa|mfa|(two|multi)-(factor|step)|factor|authenticator|time-based|secret|seed)$/;
/** Any other word, such as "expired" or "wrong", asks for something else. */
const FILLER =
  /^(the|an?|my|its|current|valid|correct|new|fresh|next|(6|six)-digit|one|two|google|app|authentication|verification|security|login|sign-in|generated|computed|calculated|derived|made|based|shown|shows|gives|that|which|is|by|in|on|for|from|of|using|with|shared|base32|setup|key|[,:]|)$/;
const KEY = /^[A-Z2-7]{16,}=*$|^otpauth:/;

/** Words that say nothing but "the one-time code for the secret". */
function wordsOf(tokens: Token[]): string[] | undefined {
  const words = tokens.map(({ word, quote }) => (quote ? '"' : word.replace(/[()]/g, "")));
  return words.every((word) => [NOUN, SORT, FILLER].some((list) => list.test(word))) ? words : undefined;
}

/** The key that ends these tokens, and the words before it. */
function keyAtEnd(all: Token[], context: Context): { key: Value; words: string[] } | undefined {
  const tokens = all.at(-1)?.word === ")" ? all.slice(0, -1) : all;
  for (let at = tokens.length - 1; at > 0 && at >= tokens.length - 5; at--) {
    const [words, rest] = [wordsOf(tokens.slice(0, at)), tokens.slice(at)];
    const isBare = rest.length === 1 && KEY.test(rest[0]?.text ?? "");
    const key = words && (isBare ? toValue(rest) : stated(rest, context));
    // 'The code for "ada@example.com"' comes by mail.
    if (key && !ADDRESS.test(showValue(key))) return { key, words };
  }
}

const isTotp = (words: string[]): boolean =>
  words.some((word) => NOUN.test(word)) && words.some((word) => SORT.test(word));

export const TOTP_READERS = {
  /** 'The one-time code for "JBSWY3DP"'. It gives the key. */
  totpKey(tokens: Token[], context: Context): Value | undefined {
    const { key, words = [] } = keyAtEnd(tokens, context) ?? {};
    // 'The one-time code "123456"' is the code itself.
    const isSource = words.some((word) => /^(for|from|of|using|with|secret|seed|key)$/.test(word));
    const isCode = isTotp(words) || (words.includes("code") && KEY.test(showValue(key ?? []).replaceAll(" ", "")));
    const end = words.findLastIndex((word) => NOUN.test(word));
    const isItself = /^(code|password|passcode|token|pin)$/.test(words[end] ?? "") && end === words.length - 1;
    return isSource && isCode && !isItself ? key : undefined;
  },
  /** "The one-time code", whose key the line gives elsewhere. */
  totp: (tokens: Token[]) => isTotp(wordsOf(tokens) ?? []) || undefined,
  /** 'The secret "JBSWY3DP"'. */
  secretKey(tokens: Token[], context: Context): Value | undefined {
    const { key, words = [] } = keyAtEnd(tokens, context) ?? {};
    return words.some((word) => /^(secret|seed|key)$/.test(word)) ? key : undefined;
  },
};
