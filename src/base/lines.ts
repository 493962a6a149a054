/** A stream's text in pieces that end where a line does, or once `longest` characters have come without an end. */
export async function* wholeLines(stream: ReadableStream<Uint8Array>, longest = Infinity): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  let pending = "";
  for await (const chunk of stream) {
    const text = decoder.decode(chunk, { stream: true });
    const end = text.lastIndexOf("\n") + 1 || (pending.length > longest ? text.length : 0);
    if (end > 0) yield pending + text.slice(0, end);
    pending = end > 0 ? text.slice(end) : pending + text;
  }
  if (pending) yield `${pending}\n`;
}

/** Only a line feed ends a line: `readline` would also split a value at U+2028. */
export async function* eachLine(stream: ReadableStream<Uint8Array>): AsyncGenerator<string, undefined> {
  for await (const lines of wholeLines(stream)) yield* lines.split("\n").slice(0, -1);
}
