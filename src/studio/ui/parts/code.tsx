import jsTokens, { type Token } from "js-tokens";
import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Icon } from "./icon";

const KEYWORD = /^(import|from|export|const|let|async|await|function|return|throw|new|if|else|for|of|true|false|null)$/;
/** Beyond this many characters, an element for each token would make the page slow. */
const MOST_COLOURED = 100_000;

function colourOf({ type, value }: Token): string | undefined {
  if (/Comment/.test(type)) return "comment";
  if (/String|Template|RegularExpression/.test(type)) return "string";
  if (type === "NumericLiteral" || KEYWORD.test(value)) return "keyword";
}

function coloured(text: string): (VNode | string)[] {
  return Array.from(jsTokens(text), (token) => {
    const colour = colourOf(token);
    return colour ? <span class={colour}>{token.value}</span> : token.value;
  });
}

type Props = { label: string; text: string; isJavaScript?: boolean /** It is read from the end. */; isLog?: boolean };

/** A block of text that can be copied. */
export function Code({ label, text, isJavaScript, isLog }: Props): VNode {
  const block = useRef<HTMLPreElement>(null);
  const [outcome, setOutcome] = useState<string>();
  const content = useMemo(() => (isJavaScript && text.length < MOST_COLOURED ? coloured(text) : text), [text]);
  useLayoutEffect(() => {
    if (isLog) block.current?.scrollTo(0, block.current.scrollHeight);
  }, [text]);
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome("Copied");
    } catch {
      // A hub on plain HTTP has no clipboard.
      if (block.current) getSelection()?.selectAllChildren(block.current);
      setOutcome("Selected: now copy it");
    }
  };
  return (
    <figure class="code">
      <figcaption>
        {label}
        <span role="status">{outcome}</span>
        <button type="button" class="quiet" aria-label={`Copy ${label}`} onClick={copy} onBlur={() => setOutcome("")}>
          <Icon name="copy" /> Copy
        </button>
      </figcaption>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be reachable by keyboard */}
      <pre ref={block} tabIndex={0}>
        {content}
      </pre>
    </figure>
  );
}

export function Json({ label, value }: { label: string; value: unknown }): VNode {
  return <Code label={label} text={JSON.stringify(value, null, 2)} isJavaScript />;
}
