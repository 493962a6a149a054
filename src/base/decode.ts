import iconv from "iconv-lite";
import { chardet } from "jschardet";

/** What editors and spreadsheets save. With more code pages to choose from, a lone "£" or "é" is guessed wrongly. */
const ENCODINGS = ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "cp1252"];

/** The text of a file that a person wrote. */
export function decode(bytes: Buffer): string {
  const { encoding } = chardet.detect(bytes, { includeEncodings: ENCODINGS, maxBytes: bytes.length + 1 });
  return iconv.decode(bytes, encoding ?? "utf-8");
}
