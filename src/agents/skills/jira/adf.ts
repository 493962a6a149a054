// Between plain text and the Atlassian Document Format, in which Jira holds descriptions and comments.
import { z } from "zod";

export type AdfNode = {
  type: string;
  text?: string;
  attrs?: Record<string, unknown>;
  marks?: AdfNode[];
  content?: AdfNode[];
};

export const AdfNode: z.ZodType<AdfNode> = z.lazy(() =>
  z.object({
    type: z.string(),
    text: z.string().optional(),
    attrs: z.record(z.string(), z.unknown()).optional(),
    marks: z.array(AdfNode).optional(),
    content: z.array(AdfNode).optional(),
  }),
);

/** No markup is read: the text shows as it is. A blank line starts a paragraph. */
export function toAdf(text: string): AdfNode & { version: 1 } {
  const paragraphs = text.replace(/\r\n?/g, "\n").split(/\n\s*\n/);
  const inline = (part: string): AdfNode => (part === "\n" ? { type: "hardBreak" } : { type: "text", text: part });
  // Jira refuses an empty text node.
  const content = paragraphs.map((each) => ({
    type: "paragraph",
    content: (each.match(/\n|[^\n]+/g) ?? []).map(inline),
  }));
  return { type: "doc", version: 1, content };
}

const childrenOf = (node: AdfNode): string[] => (node.content ?? []).map(fromAdf);
const hanging = (marker: string, text: string): string =>
  marker + text.replaceAll("\n", `\n${" ".repeat(marker.length)}`);

/** Keeps what a test needs from a ticket: the order of steps, the cells of tables, and where links lead. */
export function fromAdf(node: AdfNode): string {
  const { type, text = "", attrs = {}, marks = [] } = node;
  const children = childrenOf(node);
  switch (type) {
    case "text": {
      const href = marks.find((mark) => mark.type === "link")?.attrs?.href;
      const shown = href && href !== text ? `${text} (${href})` : text;
      return marks.some((mark) => mark.type === "strike") ? `~~${shown}~~` : shown;
    }
    case "hardBreak":
      return "\n";
    case "paragraph":
    case "caption":
    case "decisionItem":
      return children.join("");
    case "heading":
      return `${"#".repeat(Number(attrs.level ?? 1))} ${children.join("")}`;
    case "codeBlock":
      return `\`\`\`${attrs.language ?? ""}\n${children.join("")}\n\`\`\``;
    case "bulletList":
      return children.map((item) => hanging("- ", item)).join("\n");
    case "orderedList":
      return children.map((item, index) => hanging(`${Number(attrs.order ?? 1) + index}. `, item)).join("\n");
    case "taskItem":
      return hanging(attrs.state === "DONE" ? "- [x] " : "- [ ] ", children.join(""));
    case "listItem":
    case "taskList":
    case "table":
      return children.join("\n");
    case "tableRow":
      return `| ${children.map((cell) => cell.replace(/\n+/g, " ")).join(" | ")} |`;
    case "date":
      return new Date(Number(attrs.timestamp)).toJSON()?.slice(0, 10) ?? "";
    case "media":
    case "mediaInline":
      return `[attachment${attrs.alt ? `: ${attrs.alt}` : ""}]`;
    default: {
      // Mentions, emoji, statuses and cards hold their words in attributes, and a section that folds its title.
      const words = attrs.text ?? attrs.shortName ?? attrs.url ?? attrs.title;
      return [words, ...children].filter(Boolean).join("\n\n");
    }
  }
}
