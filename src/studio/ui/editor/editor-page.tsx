import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { client } from "../../client";
import type { EditorState, Mark } from "../../editor/views";
import { Icon } from "../parts/icon";
import { Callout, Empty, Refused } from "../parts/notices";
import { TopBar } from "../parts/top-bar";
import { useTitle } from "../route";
import { useTheme } from "../theme";
import { useOnce } from "../use-live";
import type { Connection } from "./connection";
import { PagePane } from "./page-pane";
import { RecorderBar } from "./recorder-bar";
import { TextPane } from "./text-pane";
import { remarkOn } from "./verdicts";

const MOD = /Mac/.test(navigator.platform) ? "⌘" : "Ctrl";
const SAVING = { saved: "Saved", unsaved: "Unsaved", new: "Not saved yet", conflict: "Changed on disk" };
const KEYS = [
  ["Enter", "run the line"],
  [`${MOD}+Enter`, "again"],
  [`${MOD}+Shift+Enter`, "to here"],
  ["Ctrl+Space", "suggest"],
];

export function EditorPage({ connection }: { connection: Connection }): VNode {
  const [theme, setTheme] = useTheme();
  const { value: about } = useOnce(client.about);
  const [, redraw] = useState({});
  useLayoutEffect(() => connection.listen(() => redraw({})), []);
  const { state, refusal, isClosed } = connection;
  return (
    <>
      <TopBar about={about} page="editor" theme={theme} onTheme={setTheme} />
      <main>
        {isClosed ? (
          <Empty title="The editor is closed" level={1}>
            The run goes on in the terminal.
          </Empty>
        ) : state ? (
          <Workbench connection={connection} state={state} />
        ) : (
          <Empty title={refusal?.message ?? "Loading…"} level={1}>
            {refusal?.hint}
          </Empty>
        )}
      </main>
    </>
  );
}

/** For a screen reader, which meets neither the gutter nor the help unless it goes there. */
function useLatestVerdict(marks: Mark[]): string {
  const [latest, setLatest] = useState("");
  const before = useRef(new Set<string>());
  useEffect(() => {
    const ended = marks.filter(({ status }) => status !== "pending" && status !== "running");
    const told = ended.map((mark) => `Row ${mark.row}, ${mark.status}. ${mark.problem?.reason ?? remarkOn(mark)}`);
    const news = told.findLast((one) => !before.current.has(one));
    before.current = new Set(told);
    if (news) setLatest(news);
  }, [marks]);
  return latest;
}

function Workbench({ connection, state }: { connection: Connection; state: EditorState }): VNode {
  const { file, saving, isBusy, isPaused, notice } = state;
  const holder = useRef<HTMLDivElement>(null);
  const text = useRef<TextPane>(undefined);
  const [isNaming, setNaming] = useState(false);
  useTitle(`${saving === "saved" ? "" : "• "}${file}`);
  useLayoutEffect(() => {
    text.current = new TextPane(holder.current as HTMLElement, connection);
  }, []);
  const toText = (): void => text.current?.view.focus();
  const save = (): void =>
    void (saving === "new" && /untitled[^/]*$/.test(file) ? setNaming(true) : connection.send("save", {}));
  const saveAs = async (name?: string): Promise<void> => {
    if (name) await connection.send("save", { as: name });
    if (name && connection.state?.saving !== "saved") return;
    setNaming(false);
    toText();
  };
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      save();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
  return (
    <div class="workbench">
      <div class="toolbar">
        <h1>{file}</h1>
        <span class={`tag ${saving === "conflict" ? "bad" : saving === "saved" ? "" : "warn"}`}>{SAVING[saving]}</span>
        {isPaused && <span class="tag info">The run is paused</span>}
        <div class="controls">
          {isBusy && (
            <button type="button" onClick={() => connection.send("stop", {}).then(toText)}>
              <Icon name="stop" /> Stop
            </button>
          )}
          <button type="button" onClick={() => text.current?.run("to")}>
            <Icon name="play" /> Run to the cursor
          </button>
          <button type="button" onClick={() => text.current?.run("top")}>
            <Icon name="again" /> Run from the top
          </button>
          <button type="button" class="primary" title={`${MOD}+S`} onClick={save}>
            Save
          </button>
          {isPaused && (
            <button type="button" onClick={() => connection.close()}>
              Close and go on
            </button>
          )}
        </div>
      </div>
      <section class="text-pane" aria-label="Lines">
        <div class="text" ref={holder} />
        <div class="notices">
          <Refused refusal={connection.refusal} />
          {saving === "conflict" && (
            <Callout tone="warn" title="The same rows were changed on disk.">
              The file stays as it is there.
              <div class="controls">
                <button type="button" onClick={() => setNaming(true)}>
                  Save mine under another name
                </button>
                <button type="button" onClick={() => connection.send("reload", {}).then(toText)}>
                  Load the file from disk
                </button>
              </div>
            </Callout>
          )}
          {isNaming && <Naming file={file} onEnd={saveAs} />}
          <div role="status">
            {notice && (
              <Callout tone={notice.tone} title={notice.message}>
                {notice.hint}
              </Callout>
            )}
          </div>
        </div>
        <p class="unseen" aria-live="polite">
          {useLatestVerdict(state.marks)}
        </p>
        <ul class="key-hints muted" id="keys">
          {KEYS.map(([key, does]) => (
            <li>
              <kbd>{key}</kbd> {does}
            </li>
          ))}
        </ul>
      </section>
      <PagePane connection={connection} page={state.page} isBusy={isBusy} onLeave={toText}>
        <RecorderBar connection={connection} state={state} />
      </PagePane>
    </div>
  );
}

/** `onEnd` gets no name where the person has thought better of it. */
function Naming({ file, onEnd }: { file: string; onEnd(name?: string): void }): VNode {
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    field.current?.focus();
    field.current?.setSelectionRange(file.lastIndexOf("/") + 1, file.lastIndexOf("."));
  }, []);
  const submit = (event: Event): void => {
    event.preventDefault();
    onEnd(field.current?.value);
  };
  return (
    <form class="naming" onSubmit={submit}>
      <label for="name">Save as</label>
      <input id="name" ref={field} defaultValue={file} required onKeyDown={({ key }) => key === "Escape" && onEnd()} />
      <button type="submit">Save here</button>
      <button type="button" class="quiet" onClick={() => onEnd()}>
        Cancel
      </button>
    </form>
  );
}
