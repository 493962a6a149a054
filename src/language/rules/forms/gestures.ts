import { isOneOf } from "../../../model/element-kinds";
import { showValue } from "../../../model/value";
import { type Form, form } from "../form";
import { isRecordKind } from "../nouns";
import { lastNamed } from "../slots/objects";

export const GESTURES: Record<string, Form[]> = {
  Keys: [
    form(
      ["Press Enter", "Press Ctrl+A", "Press the Tab key 3 times", 'Press Escape in the "Search" field'],
      `(press*|hit*|push*) [the key|key] {key} [again|{times}] [on the keyboard|(in|on) {target}]`,
      ({ key, times = 1, target }) => Array.from({ length: times }, () => ({ kind: "press", key, target })),
    ),
    form([], "(press*|hit*) [the] enter button [on the keyboard]", () => ({ kind: "press", key: "Enter" })),
  ],
  Pointer: [
    form(
      [
        'Click "Save"',
        "Click the Sign up link in the header",
        'Click "Edit" in the row for "Lamp"',
        'Click the second "Add" button twice',
        'Click "Save" to save the changes',
      ],
      ["<click> {target} [again|{times}]", "follow* {target}"],
      ({ target, times = 1 }) =>
        (target.quoted || !/^(\w+\+\w+|enter|return|escape|esc|tab) to /i.test(showValue(target.name ?? []))) &&
        Array.from({ length: times }, () => ({ kind: "click", target })),
    ),
    form('Click "File" > "Export" > "PDF"', "(<click>|<select>|<go>) {path}", ({ path }) =>
      path.map((name) => ({ kind: "click", target: { name, quoted: true } })),
    ),
    form(
      'Double-click "Buy milk"',
      `(double-click*|double click*|doubleclick*|double-tap*) [on] {target}`,
      ({ target }) => ({ kind: "click", target, how: "double" }),
    ),
    form('Right-click "report.pdf"', `(right-click*|right click*|context-click*) [on] {target}`, ({ target }) => ({
      kind: "click",
      target,
      how: "right",
    })),
    form(["Open the Billing tab", 'Go to "Settings"'], "(open*|(go*|navigate*|switch*) to) {target}", ({ target }) => {
      const isNamed = target.quoted
        ? !isOneOf(target.kind, "dialog", "popup", "form", "frame")
        : target.name !== undefined && isOneOf(target.kind, "tab", "link", "menu", "dropdown", "menuItem");
      return (
        isNamed &&
        (isOneOf(target.kind, "tab", "link") ? { kind: "click", target } : { kind: "expand", target, open: true })
      );
    }),
    form("Open the New task dialog", "open* {target}", ({ target: { name, kind, quoted, within, near } }) => {
      const isNamed = kind === "dialog" && !within && !near && (quoted || /^\p{Lu}/u.test(showValue(name ?? [])));
      return (
        isNamed && [
          { kind: "click", target: { name } },
          { kind: "presence", target: { kind } },
        ]
      );
    }),
    form(
      [],
      [
        "(look* (at|through|over)|read*|inspect*|examine*|observe*|review*|study*|watch*) {sight}",
        "check* the [{sight}] (list|table|page|details|history|columns|contents|dashboard|summary|sidebar|header)",
      ],
      (_, { precedesResult }) => precedesResult && { kind: "pause" },
    ),
    form('Locate the "Lamp" row', "(locate*|find*|look* (for|at)) {target}", ({ target }) => {
      // 'Find "Lamp"' may ask for a search.
      const isInSight = Boolean(target.kind ?? target.within);
      return isInSight && { kind: "scroll", target };
    }),
    form('Expand "Shipping details"', "expand* {target}", ({ target }) => ({ kind: "expand", target, open: true })),
    form('Collapse the "Filters" section', "collapse* {target}", ({ target }) => ({
      kind: "expand",
      target,
      open: false,
    })),
    form('Hover over "Help"', "<hover> {target}", ({ target }) => ({ kind: "hover", target })),
    form(
      'Drag "Fix the roof" to the "Done" column',
      [
        "drag* [and drop*] {target} [over] (to|into|onto|on|over) {other:target}",
        "move* {target} (to|into) {other:region}",
        "drag* {target} and drop* it (in|into|onto|on) {other:target}",
      ],
      ({ target, other }, context) => {
        const isInHand = isRecordKind(target.kind) && Object.keys(target).length === 1;
        const name = isInHand ? lastNamed(context) : undefined;
        return { kind: "drag", target: name ? { ...target, name, quoted: true } : target, to: other };
      },
    ),
    ...(["bottom", "top"] as const).map((direction) =>
      form(
        `Scroll to the ${direction}`,
        `scroll* [<page>|{region}] [all the way] [up|down|back] to [the] (${direction}${direction === "bottom" ? "|end" : ""}) [of (<page>|{region})]`,
        ({ region }) => ({ kind: "scroll", direction, target: region }),
      ),
    ),
    ...(["down", "up", "left", "right"] as const).map((direction) =>
      form(
        direction === "down" ? ["Scroll down", "Scroll down by 300 pixels in the dialog"] : `Scroll ${direction}`,
        `scroll* [<page>] ${direction} [<page>] [[by|for] {pixels}] [{place}]`,
        ({ pixels, place }) => ({ kind: "scroll", direction, pixels, target: place }),
      ),
    ),
    form(
      'Scroll to "Reviews"',
      [
        "scroll* [all the way] [up|down] to {target}",
        "scroll* {target} into view",
        "scroll* [up|down] until (<actor> see* {target}|{target} (is <shown>|appears))",
      ],
      ({ target }) => ({ kind: "scroll", target }),
    ),
  ],
};
