// The tools for messages and files.
import { z } from "zod";
import { safeAddress } from "../service/address";
import { type Api, Http, type Timing } from "../service/http";
import { localFile } from "../service/local-file";
import { limitOf, Offset } from "../service/paging";
import { listing } from "../service/reply";
import { type Operation, operation, type ServiceOptions } from "../service/service";
import type { Slack } from "./client";
import { Blocks, defused, inertMessage, Text } from "./markup";

/** As a number it would lose digits. */
const Timestamp = z.string().refine((ts) => /^\d+\.\d+$/.test(ts), 'expected a ts such as "1700000000.000100"');
const Posted = z.object({ channel: z.string(), ts: z.string() });
const Ticket = z.object({ upload_url: z.string(), file_id: z.string() });
const Message = z.object({
  ts: z.string(),
  user: z.string().optional(),
  bot_id: z.string().optional(),
  text: z.string().optional(),
  thread_ts: z.string().optional(),
  reply_count: z
    .number()
    .transform((count) => count || undefined)
    .optional(),
  files: z.array(z.object({ id: z.string(), name: z.string().nullish() })).optional(),
});

/** The address is signed and on another host, so the token does not go with the bytes. */
async function sendBytes(address: string, file: File, timing: Timing): Promise<void> {
  const refusal: Api["refusal"] = ({ ok, status }) =>
    ok ? undefined : { reason: `HTTP ${status}`, hint: "Try again." };
  const store = new Http(
    { name: "Slack's file store", base: safeAddress(address, "Slack's upload address"), refusal },
    timing,
  );
  await store.send("", { method: "POST", body: file, headers: { "content-type": "application/octet-stream" } });
}

export function messageTools(slack: Slack, options: ServiceOptions): Operation[] {
  const usual = options.env.SLACK_CHANNEL;
  const channel = usual ? z.string().min(1).default(usual) : z.string().min(1);

  function post({
    text,
    blocks,
    ...place
  }: {
    channel: string;
    thread_ts?: string;
    text: string;
    blocks?: object[];
  }): Promise<object> {
    const message = inertMessage(text, blocks);
    return slack.write(Posted, "chat.postMessage", { ...place, ...message, blocks: JSON.stringify(message.blocks) });
  }

  return [
    operation(
      "slack_post_message",
      "Post a message. Mentions and <url|label> show as text",
      { channel, text: Text, blocks: Blocks.optional() },
      post,
    ),
    operation(
      "slack_reply_to_thread",
      "Reply in the thread of a message",
      { channel, thread_ts: Timestamp, text: Text, blocks: Blocks.optional() },
      post,
    ),
    operation(
      "slack_upload_file",
      "Upload a local file to a channel or a thread, with a text",
      {
        channel,
        path: z.string().min(1),
        title: z.string().optional(),
        text: Text.optional(),
        thread_ts: Timestamp.optional(),
      },
      async ({ channel, path, title, text, thread_ts }) => {
        const file = localFile(options.folder, path);
        const channel_id = await slack.channelId(channel);
        const ticket = await slack.write(Ticket, "files.getUploadURLExternal", {
          filename: file.name,
          length: file.size,
        });
        await sendBytes(ticket.upload_url, file, options);
        const files = JSON.stringify([{ id: ticket.file_id, title: title ?? file.name }]);
        const share = { files, channel_id, thread_ts, initial_comment: text && defused(text) };
        await slack.write(z.object({}), "files.completeUploadExternal", share);
        return { channel: channel_id, file_id: ticket.file_id };
      },
    ),
    operation(
      "slack_add_reaction",
      "React to a message with an emoji, by its name",
      { channel, timestamp: Timestamp, reaction: z.string().min(1) },
      async ({ channel, timestamp, reaction }) => {
        const name = reaction.replace(/^:|:$/g, "");
        await slack.write(z.object({}), "reactions.add", { channel: await slack.channelId(channel), timestamp, name });
        return { reaction: name };
      },
    ),
    operation(
      "slack_get_channel_history",
      "A channel's messages, newest first",
      { channel, limit: limitOf(20), offset: Offset },
      async ({ channel, ...range }) => {
        const form = { channel: await slack.channelId(channel) };
        return listing("messages", slack.pages(Message, "messages", "conversations.history", form), range);
      },
    ),
    operation(
      "slack_get_thread_replies",
      "A thread's messages, oldest first",
      { channel, thread_ts: Timestamp, limit: limitOf(100), offset: Offset },
      async ({ channel, thread_ts, ...range }) => {
        const form = { channel: await slack.channelId(channel), ts: thread_ts };
        return listing("messages", slack.pages(Message, "messages", "conversations.replies", form), range);
      },
    ),
  ];
}
