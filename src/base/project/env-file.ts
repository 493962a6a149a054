// Nobody sees the values of a .env file, so a doubtful one is refused and never guessed.
import { parseEnv } from "node:util";
import type { Env } from "../environment";
import { ZibbyError } from "../errors";

/** UTF-16 with no byte order mark is valid UTF-8, but full of zero bytes. */
const NOT_UTF8 = /[\ufffd\0]/;

/** The names in `overridden` are not checked, since their values will not be used. No message shows a value. */
export async function readEnvFile(path: string, overridden: Env = {}): Promise<Env> {
  const text = new TextDecoder().decode(await Bun.file(path).bytes());
  const faulty = text.split("\n").findIndex((line) => NOT_UTF8.test(line));
  if (faulty >= 0)
    throw new ZibbyError(
      `${path}:${faulty + 1}: this file is not UTF-8. It may be Windows-1252 or UTF-16.`,
      "Save it as UTF-8.",
    );
  const values = parseEnv(text);
  // A comment's # follows a space or a closing quote. With the others hidden, the parser shows what it cut off.
  const whole = parseEnv(text.replace(/(?<=\S)#/g, "\0"));
  const cut = Object.keys(values).filter(
    (name) => overridden[name] === undefined && whole[name]?.replaceAll("\0", "#") !== values[name],
  );
  if (cut.length === 0) return values;
  throw new ZibbyError(
    `${path}: a # would cut the value of ${cut.join(", ")} short.`,
    "Put the value in quotes, as in NAME='a#b'. If the # starts a comment, put a space before it.",
  );
}
