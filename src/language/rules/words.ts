import type { StepOf } from "../../model/step";

/** Synonyms, used in forms as <name>. A `*` after a verb also takes its third person: click* is click or clicks. */
export const WORDS = {
  actor:
    "i|we|you|they|he|she|[the|a|an] [end|test|same|logged-in|signed-in] (user|customer|visitor|tester|admin|administrator|shopper|buyer|guest|operator)|the (manager|employee|member|author|student|teacher|reviewer|owner|seller|applicant|person)",
  filler:
    "then|now|next|first|finally|also|please|afterwards|after that|and|but|given|when|kindly|just|simply|lastly|go ahead and|let's|after this|firstly|secondly|subsequently|after which|once done|from there|at this point|this time|as a result|to (begin|start) [with] ,|(open*|launch*|start*) [the|a|any] [web] browser (and|,)",
  verify:
    "(verify*|check* [,]|double-check*|notice* [how]|be sure|see* (that|if|whether)|verified|assert*|ensure*|confirm*|validate*|expect*|observe* [how]|note*|make* (sure|certain)|expected [result|outcome]|result :) [:] [that|if|whether]",
  go: "(go*|navigate*|browse*|head*) [back|over] to|return* to|open* [up]|visit*|load*|access*|launch*|(start*|begin*) (at|on|from)|(am|is|are) (on|at)|(has|have) opened",
  site: "site|website|web site|webpage|web page|page|url|address|homepage|home page|app|application|link",
  click: "(click*|tap*|press*|hit*|push*|left-click*) [on|at|to|in|into|inside|upon|:]",
  type: "type* [in]|enter*|input*|write*|put*|insert*|paste*|fill* in|key* in",
  fill: "fill* [in|out]|populate*",
  into: "in|into|in to|on|to|as|for|inside",
  select: "select*|choose*|pick*",
  tick: "check* [off]|tick* [off]|enable*|(turn*|switch*|toggle*) on",
  untick: "uncheck*|untick*|unmark*|deselect*|unselect*|disable*|(turn*|switch*|toggle*) off",
  hover: "(hover*|mouse*) [over|on]|mouseover|(move*|hover*) [the|your] (mouse|cursor|pointer) (to|over|onto)",
  remember: "remember*|store*|capture*|grab*|note* [down]|(take*|make*) [a] note of|record*|memorize*|memorise*",
  nativeDialog:
    "[the|a|an] [browser|browser's|native|javascript|js] (dialog [box]|dialogue|alert [box|dialog]|(confirm|confirmation) [dialog|box|prompt|popup|alert]|prompt [dialog|box]|popup|pop-up)",
  window: "[browser] (tab|window)|popup [window]|pop-up [window]",
  page: "[the|this] [current] (page|screen)|[the] (app|application|system|site|website)",
  onPage: "[anywhere] (on|in) <page>|anywhere",
  show: "show*|display*|contain*|include*|list*|mention*|has|have",
  say: "say*|read*|state*",
  shown: "shown|displayed|visible|present|presented|listed|rendered|seen|there",
  hidden: "hidden|invisible|absent|missing",
  gone: "gone|removed|deleted",
  appear: "appear*|show* [up]|display*|exist*|pop* up|come* up",
  disappear: "disappear*|vanish*|go* away",
  message:
    "[inline|form|field] [error|success|warning|validation [error]|confirmation|failure|info|information|status|welcome|empty state] (message|msg|text|banner|notice)|[inline|form|field] [validation] error|validation|(error|success|warning) alert|warning|confirmation|hint|word|words|string|phrase|value|title",
  saying: ":|saying|reading|stating|asking|containing|(that|which) (says|reads|contains)|with [the] [text|message]",
  url: "[the] [current|page|browser] (url|address [bar]|path|url path)",
  title: "[the] (page|document|tab|window|browser) title|[the] title [of the page]",
  valueOf: "[the] (value|text|content|contents) (of|in|from)",
  signIn: "(log*|sign*) (in|on)|login*|log-in*",
} satisfies Record<string, string>;

export const STATES: { words: string; state: StepOf<"state">["state"]; isOpposite?: true }[] = [
  { words: "enabled|clickable", state: "enabled" },
  { words: "disabled|greyed out|grayed out|unclickable", state: "enabled", isOpposite: true },
  { words: "checked|ticked|pressed|[turned|switched|toggled] on", state: "checked" },
  { words: "unchecked|unticked|[turned|switched|toggled] off", state: "checked", isOpposite: true },
  { words: "selected|chosen", state: "selected" },
  { words: "unselected|deselected", state: "selected", isOpposite: true },
  { words: "focused|focussed|in focus", state: "focused" },
  { words: "editable", state: "editable" },
  { words: "read-only|readonly|read only|non-editable|uneditable", state: "editable", isOpposite: true },
  { words: "required|mandatory", state: "required" },
  { words: "optional", state: "required", isOpposite: true },
  { words: "expanded", state: "expanded" },
  { words: "collapsed", state: "expanded", isOpposite: true },
];

export const ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];
/** "Third" and "3rd" are 3, and "last" is -1. */
export function ordinalOf(word = ""): number | undefined {
  if (word === "last") return -1;
  return ORDINALS.indexOf(word) + 1 || Number(/^(\d+)(st|nd|rd|th)$/.exec(word)?.[1]) || undefined;
}

export const NUMBERS = [
  "zero",
  "one",
  "two",
  "three",
  "four",
  "five",
  "six",
  "seven",
  "eight",
  "nine",
  "ten",
  "eleven",
  "twelve",
];

export const wordSet = (words: string): Set<string> => new Set(words.split(" "));

/** Every word that a verb group can hold: "should no longer be", "is expected to", "has not". */
export const AUXILIARIES = wordSet(
  "am is are was were be been being has have had do does did should must will shall can could would ought need needs expected supposed able unable to " +
    "get gets got getting become becomes became remain remains remained stay stays stayed continue continues not no longer still now also then immediately already " +
    "instantly again successfully automatically clearly currently",
);

/** Words that join, condition or assert. No unquoted name holds one. */
export const NEVER_IN_NAMES = wordSet(
  "and or but nor if then unless until when while whether because so rather instead except without again twice is are was were should must will has have does do says that which who whose containing matching using via it its their them = -> => →",
);

/** Words that narrow a description. They are understood nowhere, so only a name with a capital may hold one. */
export const QUALIFIERS = wordSet(
  "all each every any some both only not no still other another same random valid invalid correct incorrect wrong proper appropriate relevant corresponding respective specific desired required " +
    "existing available selected chosen current previous updated newly added created new this these those my your his her top bottom left right middle first second third last red green blue big small " +
    "correctly successfully properly displayed shown visible enabled disabled checked unchecked active expected above below different multiple several",
);

export const PREPOSITIONS = wordSet(
  "in on at of for to from with by into onto under over near inside within beside as after before",
);

/** A word that joins, narrows or places, and so is no noun of the app's own. */
export const isReserved = (word: string): boolean =>
  NEVER_IN_NAMES.has(word) || QUALIFIERS.has(word) || PREPOSITIONS.has(word);

/** Words that stand for a value without giving one. */
export const PLACEHOLDERS = wordSet(
  "text value values data something anything name username email password credentials details information number date characters keyword term query message comment title description address code nothing option item one file image today tomorrow yesterday spaces whitespace letters digits numbers symbols checkbox me",
);

export const KEYS: Record<string, string> = {
  enter: "Enter",
  return: "Enter",
  tab: "Tab",
  escape: "Escape",
  esc: "Escape",
  space: "Space",
  spacebar: "Space",
  backspace: "Backspace",
  delete: "Delete",
  del: "Delete",
  home: "Home",
  end: "End",
  pageup: "PageUp",
  pagedown: "PageDown",
  insert: "Insert",
  ...Object.fromEntries(
    ["Up", "Down", "Left", "Right"].flatMap((way) =>
      [way, `arrow${way}`, `${way}arrow`].map((name) => [name.toLowerCase(), `Arrow${way}`]),
    ),
  ),
  ...Object.fromEntries(Array.from({ length: 12 }, (_, index) => [`f${index + 1}`, `F${index + 1}`])),
};

export const MODIFIER_KEYS: Record<string, string> = {
  ctrl: "ControlOrMeta",
  control: "ControlOrMeta",
  cmd: "ControlOrMeta",
  command: "ControlOrMeta",
  meta: "Meta",
  shift: "Shift",
  alt: "Alt",
  option: "Alt",
};
