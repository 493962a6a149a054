import { LONGEST_REPLY, type Reply } from "./tool";

/** Room for the JSON-RPC message around the content. */
const ENVELOPE = 400;
const CUT = "\n… The reply was cut. Ask for less at a time.";
const NO_PICTURE = "\nThe picture was too large to send. Take one of a single element.";

/** As it is sent: a quote or a newline takes two bytes, and a control character six. */
const sizeOf = (value: unknown): number => Buffer.byteLength(JSON.stringify(value));
const fits = (reply: Reply): boolean => sizeOf(reply) + ENVELOPE <= LONGEST_REPLY;

/** As much of a reply as one message may hold. */
export function capped(reply: Reply): Reply {
  if (fits(reply)) return reply;
  const { image, ...words } = reply;
  if (image && !fits({ ...reply, text: CUT })) return capped({ ...words, text: words.text + NO_PICTURE });
  let room = LONGEST_REPLY - ENVELOPE - sizeOf({ ...reply, text: CUT });
  let kept = "";
  for (const character of reply.text) {
    room -= sizeOf(character) - sizeOf("");
    if (room < 0) break;
    kept += character;
  }
  return { ...reply, text: kept + CUT };
}
