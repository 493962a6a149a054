// The live page. A person's mouse and keyboard go through to it.
import type { CSSProperties, TargetedEvent, VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Box } from "../../../browser/probe/boxes";
import type { Input } from "../../editor/commands";
import type { PageState } from "../../editor/views";
import { Empty } from "../parts/notices";
import type { Connection } from "./connection";

const BUTTONS = ["left", "middle", "right"] as const;
const MODIFIER = /^(Shift|Control|Alt|AltGraph|Meta|CapsLock|Dead|Process|Unidentified)$/;

type Pass = (input: Input) => void;
type Props = { connection: Connection; page?: PageState; isBusy: boolean; onLeave(): void; children: VNode };

const percent = (share: number): string => `${share * 100}%`;
const placeOf = ({ x, y, width, height }: Box): CSSProperties => ({
  ...{ left: percent(x), top: percent(y) },
  ...{ width: percent(width), height: percent(height) },
});

function pointOf({ clientX, clientY }: MouseEvent, canvas: Element): { x: number; y: number } {
  const { left, top, width, height } = canvas.getBoundingClientRect();
  const share = (part: number): number => Math.min(1, Math.max(0, part));
  return { x: share((clientX - left) / width), y: share((clientY - top) / height) };
}

/** Nothing for a modifier alone, or for the keys of pasting, which bring an event of their own. */
function inputOf(event: KeyboardEvent): Input | undefined {
  const { key, shiftKey, altKey } = event;
  const isCommand = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
  if (MODIFIER.test(key) || (isCommand && key.toLowerCase() === "v")) return;
  if ([...key].length === 1 && !isCommand) return { is: "type", text: key };
  return {
    is: "key",
    key: [isCommand && "ControlOrMeta", altKey && "Alt", shiftKey && "Shift", key].filter(Boolean).join("+"),
  };
}

export function PagePane({ connection, page, isBusy, onLeave, children }: Props): VNode {
  const [hasKeys, setHasKeys] = useState(false);
  return (
    <section class="page-pane" aria-label="Page">
      <div class="address">
        <code>{page?.url ?? "No page is open"}</code>
        <span class="muted small" id="page-keys">
          {!page ? null : isBusy ? (
            "Running…"
          ) : hasKeys ? (
            <>
              Keys go to the page. <kbd>Shift+Esc</kbd> leaves it
            </>
          ) : (
            <>
              To use the page, click it or press <kbd>Enter</kbd> on it
            </>
          )}
        </span>
      </div>
      {page ? (
        <Screen {...{ connection, page, hasKeys, setHasKeys, onLeave }} />
      ) : (
        <Empty title={isBusy ? "Opening the page…" : "The page shows here"}>
          Write a line such as <code>Open /</code> and press Enter, or run from the top.
        </Empty>
      )}
      {children}
    </section>
  );
}

type ScreenProps = Pick<Props, "connection" | "onLeave"> & {
  page: PageState;
  hasKeys: boolean;
  setHasKeys(is: boolean): void;
};

function Screen({ connection, page, hasKeys, setHasKeys, onLeave }: ScreenProps): VNode {
  const { width, height, outline, menu, question } = page;
  const canvas = useRef<HTMLCanvasElement>(null);
  const pass: Pass = (input) => connection.pass(input);
  useEffect(() => {
    const stop = new AbortController();
    void connection.followFrames(async (picture) => {
      const bitmap = await createImageBitmap(picture);
      canvas.current?.getContext("2d")?.drawImage(bitmap, 0, 0, width, height);
      canvas.current?.setAttribute("data-drawn", "");
      bitmap.close();
    }, stop.signal);
    return () => stop.abort();
  }, [width, height]);
  const press = (is: "down" | "up", event: MouseEvent): void => {
    const [button = "left", clickCount] = [BUTTONS[event.button], Math.min(3, event.detail || 1)];
    pass({ is, ...pointOf(event, canvas.current as Element), button, clickCount });
  };
  const onMouseDown = (event: MouseEvent): void => {
    setHasKeys(true);
    press("down", event);
    // A drag may end outside the picture.
    addEventListener("mouseup", (up) => press("up", up as MouseEvent), { once: true });
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (!hasKeys) setHasKeys(event.key === "Enter");
    const input = hasKeys && inputOf(event);
    if (!input) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.key === "Escape" && event.shiftKey) onLeave();
    else pass(input);
  };
  const back = (input: Input): void => {
    pass(input);
    canvas.current?.focus();
    setHasKeys(true);
  };
  return (
    <div class="viewport" style={{ "--ratio": width / height }}>
      <div class={`live ${hasKeys ? "has-keys" : ""}`}>
        {/* biome-ignore lint/a11y/noInteractiveElementToNoninteractiveRole: a screen reader must let the keys through */}
        <canvas
          {...{ width, height, onMouseDown, onKeyDown }}
          ref={canvas}
          role="application"
          aria-label="The page under test"
          aria-describedby="page-keys"
          tabIndex={0}
          onBlur={() => setHasKeys(false)}
          onContextMenu={(event) => event.preventDefault()}
          onMouseMove={(event) => pass({ is: "move", ...pointOf(event, event.currentTarget) })}
          onPaste={({ clipboardData }) => pass({ is: "paste", text: clipboardData?.getData("text") ?? "" })}
          onWheel={(event) => {
            event.preventDefault();
            pass({ is: "wheel", ...pointOf(event, event.currentTarget), deltaX: event.deltaX, deltaY: event.deltaY });
          }}
        />
        {outline && <div class="meant-box" style={placeOf(outline)} />}
        {menu && <Menu menu={menu} pass={back} />}
        {question && <Question question={question} pass={back} takesFocus={hasKeys} />}
      </div>
    </div>
  );
}

function Menu({ menu: { options, chosen, box }, pass }: { menu: NonNullable<PageState["menu"]>; pass: Pass }): VNode {
  const list = useRef<HTMLSelectElement>(null);
  useLayoutEffect(() => list.current?.focus(), []);
  const choose = ({ currentTarget }: TargetedEvent<HTMLSelectElement>): void =>
    pass({ is: "choose", option: currentTarget.selectedIndex < 0 ? undefined : currentTarget.selectedIndex });
  const side = box.y < 0.6 ? { top: percent(box.y + box.height) } : { bottom: percent(1 - box.y) };
  return (
    <select
      ref={list}
      class="native-menu"
      aria-label="The list's options"
      size={Math.max(2, Math.min(10, options.length))}
      style={{ left: percent(box.x), minWidth: percent(box.width), ...side }}
      onClick={(event) => event.target instanceof HTMLOptionElement && choose(event)}
      onKeyDown={(event) => (event.key === "Enter" ? choose(event) : event.key === "Escape" && pass({ is: "choose" }))}
    >
      {options.map(({ label, isDisabled }, index) => (
        <option disabled={isDisabled} selected={index === chosen}>
          {label}
        </option>
      ))}
    </select>
  );
}

type QuestionProps = { question: NonNullable<PageState["question"]>; pass: Pass; takesFocus: boolean };

/** One that a line has raised leaves the focus in the spec, where the next line answers it. */
function Question({ question: { type, message }, pass, takesFocus }: QuestionProps): VNode {
  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => void (takesFocus && form.current?.querySelector<HTMLElement>("input, .primary")?.focus()), []);
  const accept = (event: Event): void => {
    event.preventDefault();
    pass({ is: "answer", accepts: true, text: form.current?.querySelector("input")?.value });
  };
  return (
    <form ref={form} class="native-question card" aria-label="The page asks" onSubmit={accept}>
      <span class="label">The page asks</span>
      <p>{message}</p>
      {type === "prompt" && <input aria-label="Answer" />}
      <div class="controls">
        <button type="button" onClick={() => pass({ is: "answer", accepts: false })}>
          Cancel
        </button>
        <button type="submit" class="primary">
          OK
        </button>
      </div>
    </form>
  );
}
