import type { Parser as HtmlParser } from "htmlparser2";
import type { StoredMail } from "./read-mailpit";

export type MailLink = { url: string; label: string };
/** A message as a mail program shows it. `plain` is its other, unshown form. */
export type Letter = {
  id: string;
  sender: string[];
  recipients: string[];
  subject: string;
  body: string;
  plain: string;
  links: MailLink[];
  attachments: string[];
};

/** Reads a message's HTML, or its text where it has no HTML. Nothing in it is run or fetched. */
export function letterOf(mail: StoredMail, Parser: typeof HtmlParser): Letter {
  const blocks = /^(p|div|br|hr|h\d|li|ul|ol|table|tr|td|th|pre|blockquote|section|header|footer|center)$/;
  const unseen = /display:\s*none|visibility:\s*hidden|(^|;)\s*(opacity|max-height):\s*0(px)?\s*(!|;|$)/i;
  const anchors: MailLink[] = [];
  const open: { isHidden: boolean; link?: MailLink }[] = [];
  let shown = "";
  const label = (text: string) => {
    const { link, isHidden } = open.at(-1) ?? {};
    if (link && !isHidden) link.label += text;
  };
  const parser = new Parser({
    onopentag(tag, { style = "", hidden, href, alt = "" }) {
      const outer = open.at(-1);
      const isHidden =
        outer?.isHidden || /^(style|script|title)$/.test(tag) || hidden !== undefined || unseen.test(style);
      const link = tag === "a" && href && !isHidden ? { url: href.trim(), label: "" } : undefined;
      open.push({ isHidden, link: link ?? outer?.link });
      if (link) anchors.push(link);
      if (tag === "img") label(` ${alt} `);
      if (blocks.test(tag)) shown += "\n";
    },
    ontext(text) {
      if (!open.at(-1)?.isHidden) shown += text.replace(/\s+/g, " ");
      label(text);
    },
    onclosetag(tag) {
      open.pop();
      if (blocks.test(tag)) shown += "\n";
    },
  });
  parser.end(mail.HTML);
  const body = (mail.HTML.trim() ? shown : mail.Text).replace(/\s*\n\s*/g, "\n").trim();
  // A written address goes by the words that lead to it, and ends before the sentence's own marks.
  const written = Array.from(body.matchAll(/https?:\/\/[^\s<>"]+/gi), ({ 0: url, index }) => ({
    url: url.replace(url.includes("(") ? /[.,;:!?']+$/ : /[.,;:!?')\]]+$/, ""),
    label: /[^\n]*\n?$/.exec(body.slice(Math.max(0, index - 200), index))?.[0].replace(/.*https?:\S+/, "") ?? "",
  }));
  const links = [...anchors, ...written.filter(({ url }) => !anchors.some(({ label }) => label.includes(url)))]
    .filter(({ url }) => /^https?:\/\//i.test(url) && URL.canParse(url))
    .map(({ url, label }) => ({ url, label: label.replace(/\s+/g, " ").trim() }));
  return {
    id: mail.ID,
    sender: [mail.From?.Address ?? "", mail.From?.Name ?? ""],
    recipients: (mail.To ?? []).map(({ Address }) => Address),
    subject: mail.Subject,
    body,
    plain: mail.Text,
    links,
    attachments: (mail.Attachments ?? []).map(({ FileName }) => FileName),
  };
}
