// What the editor's API takes and returns. Types only. Every route needs the launch's token.
//
//   GET  api/editor/state?after=N   EditorState, once its revision is past N
//   GET  api/editor/frame?after=N   a JPEG of the page, once its number (the ETag) is past N
//   GET  api/editor/completions     Completions
//   POST api/editor/<command>       a body of commands.ts → EditorState, and for `text` whether it `isTaken`
import type { Box } from "../../browser/probe/boxes";
import type { Trial } from "../../suite/live-draft/trial";

/** What is known of one row of the text. Rows count from 1. */
export type Mark = Partial<Omit<Trial, "status" | "index" | "spot">> & {
  row: number;
  /** An `aside` is a row that is not run, such as a title or a note. */
  status: Trial["status"] | "pending" | "running" | "aside";
  /** The row has been edited since. */
  isStale?: boolean;
  /** Where the row stands for several lines: the one that missed. */
  innerLine?: string;
};

export type Notice = { tone: "good" | "bad" | "warn" | "info"; message: string; hint?: string };

export type PageState = {
  url: string;
  width: number;
  height: number;
  /** A native dialog, which no picture shows. */
  question?: { type: string; message: string };
  /** Nor does it show the list of a native select. */
  menu?: { options: { label: string; isDisabled: boolean }[]; chosen: number; box: Box };
  /** The element that the line at the cursor meant. */
  outline?: Box;
};

export type EditorState = {
  /** Tells this launch from another at the same address. */
  launch: string;
  /** Goes up with each change. */
  revision: number;
  file: string;
  text: string;
  /** `new` has no file yet. In a `conflict`, the same rows were changed on disk. */
  saving: "saved" | "unsaved" | "new" | "conflict";
  marks: Mark[];
  isBusy: boolean;
  notice?: Notice;
  /** Left out while no page is open. */
  page?: PageState;
  /** Where the cursor goes, each time that `revision` here is a new one. */
  focus: { row: number; revision: number };
  recorder: {
    isRecording: boolean;
    isPointing: boolean;
    /** Lines on offer, which hold on the page now. */
    checks: string[];
    /** The last click asks for a file, and its line waits for that file's name. */
    wantsFile: boolean;
  };
  /** A run waits until the editor is closed. */
  isPaused: boolean;
};

export type Completions = {
  /** Whole lines for what is on the page. `hole` is where a value is still to be typed. */
  lines: { text: string; hole?: number }[];
  /** The page's names and texts, each in its quote marks. */
  names: { text: string; sort: string }[];
  phrases: string[];
  wordings: string[];
  variables: string[];
};
