// Text from a page or a model, kept from becoming a mention or one of Slack's labelled links.
import { z } from "zod";

/** Slack drops the rest of a longer text without an error. */
const LONGEST_TEXT = 40_000;
const MOST_BLOCKS = 50;

/** Slack decodes these three and no other, so an HTML escaper would garble quotes. */
const escaped = (text: string): string => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

/** For the texts that have no switch against Slack's own search for @names. The joiner cannot be seen. */
export const defused = (text: string): string => escaped(text).replace(/(?<![\p{L}\p{N}])@(?=\S)/gu, "@\u2060");

export const Text = z
  .string()
  .min(1)
  .refine((text) => escaped(text).length <= LONGEST_TEXT, `Slack takes ${LONGEST_TEXT} characters, after escaping`);
export const Blocks = z.array(z.looseObject({ type: z.string() })).max(MOST_BLOCKS);

/** The elements of a rich_text block that notify somebody, and the key of each that says whom. */
const MENTIONS = new Map([
  ["broadcast", "range"],
  ["user", "user_id"],
  ["usergroup", "usergroup_id"],
]);

function inert(_: string, value: Record<string, unknown> | null): unknown {
  const whom = MENTIONS.get(value?.type as string);
  if (whom) return { type: "text", text: `@${value?.[whom]}` };
  if (typeof value?.text !== "string") return value;
  // Without verbatim, Slack turns a bare @here in a block into a mention.
  if (value.type === "mrkdwn") return { ...value, text: escaped(value.text), verbatim: true };
  return value.type === "markdown" ? { ...value, text: defused(value.text) } : value;
}

/** Links are not unfurled: Slack would visit an address that a page had chosen. */
export function inertMessage(
  text: string,
  blocks?: object[],
): { text: string; blocks?: object[]; unfurl_links: false; unfurl_media: false } {
  return {
    text: escaped(text),
    blocks: blocks && JSON.parse(JSON.stringify(blocks, inert)),
    unfurl_links: false,
    unfurl_media: false,
  };
}
