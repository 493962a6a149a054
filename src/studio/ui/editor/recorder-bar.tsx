import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { EditorState } from "../../editor/views";
import { Icon } from "../parts/icon";
import type { Connection } from "./connection";

/** Below the page: the recorder's switches, and the checks on offer. */
export function RecorderBar({ connection, state }: { connection: Connection; state: EditorState }): VNode {
  const { isRecording, isPointing, checks, wantsFile } = state.recorder;
  return (
    <div class="recorder-bar">
      <div class="controls">
        <button
          type="button"
          aria-pressed={isRecording}
          onClick={() => connection.send("record", { isRecording: !isRecording })}
        >
          <span class="record-dot" /> Record
        </button>
        <button
          type="button"
          aria-pressed={isPointing}
          onClick={() => connection.send("record", { isPointing: !isPointing })}
        >
          <Icon name="enlarge" /> Point to check
        </button>
        <span class="muted small">
          {isPointing
            ? "Click what you want to check."
            : isRecording && "What you click and type in the page becomes lines."}
        </span>
      </div>
      {wantsFile && <FileQuestion onEnd={(file) => connection.send("upload", { file })} />}
      <ul aria-label="Checks to add">
        {checks.map((line) => (
          <li key={line}>
            <button type="button" onClick={() => connection.send("check", { line })}>
              <span class="label">Add</span> {line}
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}

/** A browser's own chooser never tells a file's path, which is what a line needs. */
function FileQuestion({ onEnd }: { onEnd(file?: string): void }): VNode {
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => field.current?.focus(), []);
  const submit = (event: Event): void => {
    event.preventDefault();
    onEnd(field.current?.value.trim());
  };
  return (
    <form class="naming" onSubmit={submit}>
      <label for="file">File to upload</label>
      <input
        id="file"
        ref={field}
        placeholder="Its path from the spec, such as fixtures/cv.pdf"
        required
        onKeyDown={({ key }) => key === "Escape" && onEnd()}
      />
      <button type="submit">Upload</button>
      <button type="button" class="quiet" onClick={() => onEnd()}>
        Cancel
      </button>
    </form>
  );
}
