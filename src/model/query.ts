// What crosses between zibby and the code that it runs inside a page.
import type { Link } from "./binding";
import type { Target } from "./target";

/** A target with its variables filled in. */
export type Query = Omit<Target, "name" | "phrase" | "whole" | "within" | "near"> & {
  name?: string;
  phrase?: string;
  whole?: Query;
  within?: Query;
  near?: { side: NonNullable<Target["near"]>["side"]; of: Query };
};

/** What the element is wanted for, which decides what can fit and breaks ties. */
export type Purpose =
  | "click"
  | "point"
  | "fill"
  | "choose"
  | "pick"
  | "tick"
  | "upload"
  | "state"
  | "read"
  | "scope"
  | "presence"
  | "count";

/** What decides the words for an element that an agent points at. */
export type Naming = {
  purpose: Purpose;
  /** The line's words. A name that they hold is the one that the tester would use. */
  said: string;
  /** The text that the element is checked for, which it cannot go by. */
  checked?: string;
  /** The line names the element, or its row or card, by its position from that end. */
  position?: "start" | "end";
  /** It is for a line, which cannot say that a name has a count, and should hold no selector. */
  inWords?: boolean;
};

/** A locator call whose text is still the page's own. */
export type PageLink = Omit<Link, "text"> & { text?: string };

/** One step down a binding: the elements to reach, and ways to reach them, best first. */
export type Level = { id: number; ways: PageLink[][]; ordinal?: number; xpath?: string };

/** What keeps a control from being used. It is only "styled" where it looks disabled and does not say so. */
export type Lock = "disabled" | "inert" | "behind a dialog" | "styled";

export type Facts = {
  description: string;
  /** What a control goes by. */
  name?: string;
  tag: string;
  type: string;
  role: string;
  isControl: boolean;
  /** The label that the element's text starts with, where it holds a label and its value. */
  label?: string;
  /** What it shows, where it was found only by a hidden name that says something else. */
  shownAs?: string;
  disabled: boolean;
  /** What keeps it from being used, if anything does. */
  lock?: Lock;
  readonly: boolean;
  required: boolean;
  focused: boolean;
  hasValue: boolean;
  /** The hidden input of a code editor, which holds none of its text. */
  isCode: boolean;
  /** It holds something to see that is not text. */
  hasPicture: boolean;
  typable: boolean;
  listensToKeys: boolean;
  /** Left out for a half-ticked box too. */
  checked?: boolean;
  isHalfTicked: boolean;
  selected?: boolean;
  expanded?: boolean;
  /** The attribute that `selected` was read from. */
  selectedBy?: string;
  options?: { label: string; selected: boolean; disabled: boolean }[];
};

export type Sighting = {
  /** The best matches, all equally good. */
  matches: { id: number; description: string }[];
  /** Lower is better; compared across frames. */
  rank: number[];
  /** How many scopes deep the search stopped: 0 is the target itself. */
  depth: number;
  /** The scope that was searched, which may hold frames. */
  scopeId?: number;
  /** To the questions that came with the search, if it has just one match. */
  answers?: unknown[];
};

/** One element of a page as an agent is shown it. */
export type OutlineNode = {
  /** The number that the page knows the element by. */
  element: number;
  role: string;
  name?: string;
  /** What it holds or says. */
  text?: string;
  states: string[];
  options?: string[];
  /** Its text is that of its children. */
  isContainer?: boolean;
  /** One of several alike, such as a row or a card, which only their content tells apart. */
  isRecord?: boolean;
  children: OutlineNode[];
};

/** What an element is called, and where it stands. */
export type Words = {
  own: string[];
  /** The text next to it, without that of other buttons. */
  beside: string;
  /** The titles and kinds of the regions around it. */
  places: string;
  isContainer: boolean;
  isField: boolean;
  isToggle: boolean;
  isPassword: boolean;
  isPressable: boolean;
  /** It opens a menu or a panel that is closed now. */
  opensMore: boolean;
  /** That of its frame. */
  origin: string;
};
