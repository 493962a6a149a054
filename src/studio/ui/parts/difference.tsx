import { diffLines, diffWordsWithSpace } from "diff";
import type { VNode } from "preact";

const PATIENCE = { timeout: 200 };
/** Texts that share less than this are simply different, and marks would be noise. */
const ALIKE = 0.35;
const CONTEXT_LINES = 3;

/** `text`, with the words marked that `other` lacks. */
export function Unlike({ text, other = text }: { text: string; other?: string }): VNode {
  const parts = diffWordsWithSpace(other, text, PATIENCE)?.filter(({ removed }) => !removed) ?? [];
  const shared = parts.reduce((sum, { added, value }) => sum + (added ? 0 : value.length), 0);
  if (shared < ALIKE * Math.max(text.length, other.length)) return <>{text}</>;
  return <>{parts.map(({ added, value }) => (added ? <mark>{value}</mark> : value))}</>;
}

function shortened(text: string): string {
  const lines = text.split("\n");
  if (lines.length <= 2 * CONTEXT_LINES + 2) return text;
  return [...lines.slice(0, CONTEXT_LINES), "⋯", ...lines.slice(-CONTEXT_LINES - 1)].join("\n");
}

export function LineDifference({ before, after }: { before: string; after: string }): VNode {
  const [old, now] = [`${before.trimEnd()}\n`, `${after.trimEnd()}\n`];
  const parts = diffLines(old, now, PATIENCE) ?? [
    { value: old, removed: true, added: false },
    { value: now, removed: false, added: true },
  ];
  return (
    <pre class="difference">
      {parts.map(({ added, removed, value }) =>
        added ? <ins>{value}</ins> : removed ? <del>{value}</del> : <span>{shortened(value)}</span>,
      )}
    </pre>
  );
}
