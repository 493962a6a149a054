// An incoming webhook, which posts to one channel and does nothing else. Its address is its secret.
import { z } from "zod";
import { safeAddress } from "../service/address";
import { type Answer, type Api, Http } from "../service/http";
import { type Operation, operation, type ServiceOptions } from "../service/service";
import { Blocks, inertMessage, Text } from "./markup";

/** The answer is a word, not JSON. */
function refusal({ ok, status, text }: Answer): ReturnType<Api["refusal"]> {
  const word = /^\w+$/.exec(text.trim())?.[0];
  if (ok && word === "ok") return undefined;
  const hint = status === 400 ? undefined : "Check SLACK_WEBHOOK_URL: the webhook may have been removed.";
  return { reason: `HTTP ${status}${word ? `; ${word}` : ""}`, hint };
}

export function webhookTools(options: ServiceOptions): Operation[] {
  const base = safeAddress(options.env.SLACK_WEBHOOK_URL, "SLACK_WEBHOOK_URL");
  const webhook = new Http({ name: "Slack's webhook", base, refusal }, options);
  return [
    operation(
      "slack_post_message",
      "Post a message to the one channel of the webhook. Mentions and <url|label> show as text",
      { channel: z.string().optional(), text: Text, blocks: Blocks.optional() },
      async ({ channel, text, blocks }) => {
        await webhook.send("", { method: "POST", json: inertMessage(text, blocks) });
        return { posted: true, note: channel && "A webhook posts to its own channel, whichever is named." };
      },
    ),
  ];
}
