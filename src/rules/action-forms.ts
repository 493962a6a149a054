import { KINDS } from "../page/kinds";
import type { Step } from "../steps/step";
import type { Target } from "../steps/target";
import { showValue, type Value } from "../steps/value";
import { type Context, dataValue } from "./context";
import { type Form, form } from "./form";

const isOneOf = ({ kind }: Target, kinds: string): boolean => kinds.split(" ").includes(kind ?? "");
const nameOf = ({ name = [] }: Target): string => showValue(name);
const canTick = (target: Target): boolean =>
  !target.kind || isOneOf(target, "checkbox radio switch option field button item row text");
const canFill = (target: Target): boolean =>
  !target.kind || target.phrase !== undefined || isOneOf(target, "field searchBox editor dropdown cell");

const fill = (target: Target, value: Value): Step | undefined =>
  canFill(target) ? { kind: "fill", target, value } : undefined;
const tick = (target: Target, on?: boolean): Step | false => canTick(target) && { kind: "tick", target, on };

function signIn(name?: Value, password?: Value): Step[] | undefined {
  if (!name || !password) return;
  return [
    { kind: "fill", target: { kind: "loginName" }, value: name },
    { kind: "fill", target: { kind: "password" }, value: password },
    { kind: "click", target: { kind: "submit" } },
  ];
}

function signInFromData(context: Context): Step[] | undefined {
  const [name, other] = ["email", "email address", "username", "user", "login"].flatMap((label) =>
    [dataValue(context, label)].filter((value) => value !== undefined),
  );
  return other ? undefined : signIn(name, dataValue(context, "password"));
}

/** Why a button is pressed changes nothing about pressing it. A purpose that checks something is not in this list. */
const PURPOSE =
  "to (open|close|save|submit|continue|proceed|add|remove|delete|create|edit|expand|collapse|start|finish|apply|view|go|log|sign|search|sort|send|publish|move) [{words}]";
const LOGIN_NAME = "(email [address]|username|user name|user|login)";

export const ACTION_FORMS: Record<string, Form[]> = {
  Navigation: [
    form(
      ["Open https://example.com/login", "Go to /cart", 'Given I am on "{{SITE}}/help"'],
      ["<go> [the|a] [<site>] [at|as|:] {address} [page|in [the] browser]", "<go> {words} (at|:) {address}"],
      ({ address }) => ({ kind: "open", address }),
    ),
    form("Open the app", "<go> the (app|application|site|website|homepage|home page|base url)", () => ({
      kind: "open",
      address: [],
    })),
    form(
      "Go back",
      [
        "(go*|navigate*) back [to [the] previous page|in [the] browser|one page|a page]",
        "(return* [back]|go*) to [the] previous page",
        "(<click>|use*) the ((browser|browser's) back button|back button (in|of) the browser)",
      ],
      () => ({ kind: "history", move: "back" }),
    ),
    form("Go forward", ["(go*|navigate*) forward", "(<click>|use*) the browser forward button"], () => ({
      kind: "history",
      move: "forward",
    })),
    form("Reload the page", "(reload*|refresh*) [<page>|the browser]", () => ({ kind: "history", move: "reload" })),
  ],
  "Tabs and popups": [
    form(
      "Switch to the new tab",
      "(switch*|go*|move*) to [the] ((new|newly opened|opened|latest) <window>|popup [window])",
      () => ({ kind: "switchTab", to: "new" }),
    ),
    form(
      "Switch back to the original tab",
      "(switch*|go*|move*|return*) [back] to [the] (original|first|main) (<window>|one)",
      () => ({ kind: "switchTab", to: 1 }),
    ),
    form(
      "Switch to the previous tab",
      ["(switch*|go*|return*) [back] to the (previous|other) <window>", "switch* back"],
      () => ({ kind: "switchTab", to: "previous" }),
    ),
    form(
      "Switch to tab 2",
      ["switch* [back] to <window> {number}", "switch* [back] to the second <window>"],
      ({ number = 2 }) => ({ kind: "switchTab", to: number }),
    ),
    form(
      'Switch to the "Invoice" tab',
      ["switch* [back] to [the] {text} <window>", "switch* [back] to the <window> (titled|named|called) {text}"],
      ({ text }) => ({ kind: "switchTab", to: text }),
    ),
    form("Open /help in a new tab", ["open* a new <window>", "<go> {address} in a new <window>"], ({ address }) => [
      { kind: "openTab" },
      ...(address ? [{ kind: "open" as const, address }] : []),
    ]),
    form("Close the tab", "close* [the|this] [current|new] ([browser] (tab|window)|popup window)", () => ({
      kind: "closeTab",
    })),
  ],
  "Native dialogs": [
    form(
      "Accept the confirmation",
      ["(accept*|confirm*|ok|approve*) <nativeDialog>", "<click> ok (in|on) <nativeDialog>", "accept*"],
      () => ({ kind: "answer", with: "accept" }),
    ),
    form(
      "Dismiss the dialog",
      ["(dismiss*|cancel*|reject*|decline*) <nativeDialog>", "(close*|dismiss*) [the] (alert|dialog|modal|popup)"],
      () => ({ kind: "answer", with: "dismiss" }),
    ),
    form(
      'Type "Weekly plan" in the prompt',
      ["<type> {value} (in|into|at) the prompt [dialog|box]", "(answer*|accept*|fill* [in]) the prompt with {value}"],
      ({ value }) => ({ kind: "answer", with: value }),
    ),
  ],
  Keys: [
    form(
      ["Press Enter", "Press Ctrl+A", "Press the Tab key 3 times", 'Press Escape in the "Search" field'],
      `(press*|hit*|push*) [the key|key] {key} [again|{times}] [on the keyboard|(in|on) {target}] [${PURPOSE}]`,
      ({ key, times = 1, target }) => Array.from({ length: times }, () => ({ kind: "press", key, target })),
    ),
  ],
  Pointer: [
    form(
      [
        'Click "Save"',
        "Click the Sign up link in the header",
        'Click "Edit" in the row for "Lamp"',
        'Click the second "Add" button twice',
      ],
      ["<click> {target} [again|{times}]", "follow* {target}"],
      ({ target, times = 1 }) => Array.from({ length: times }, () => ({ kind: "click", target })),
    ),
    // In "Click Upgrade to continue" the purpose may be part of the name.
    form(
      'Click "Save" to save the changes',
      `<click> {target} ${PURPOSE}`,
      ({ target }) => Boolean(target.quoted ?? target.kind) && { kind: "click", target },
    ),
    form('Click "File" > "Export" > "PDF"', "(<click>|<select>|<go>) {path}", ({ path }) =>
      path.map((name) => ({ kind: "click", target: { name, quoted: true } })),
    ),
    form(
      'Double-click "Buy milk"',
      `(double-click*|double click*|doubleclick*|double-tap*) [on] {target} [${PURPOSE}]`,
      ({ target }) => ({ kind: "click", target, how: "double" }),
    ),
    form(
      'Right-click "report.pdf"',
      `(right-click*|right click*|context-click*) [on] {target} [${PURPOSE}]`,
      ({ target }) => ({ kind: "click", target, how: "right" }),
    ),
    form(["Open the Billing tab", 'Go to "Settings"'], "(open*|(go*|navigate*|switch*) to) {target}", ({ target }) => {
      const isNamed = target.quoted
        ? !isOneOf(target, "dialog popup form frame")
        : target.name !== undefined && isOneOf(target, "tab link menu dropdown menuItem");
      return (
        isNamed && (isOneOf(target, "tab link") ? { kind: "click", target } : { kind: "expand", target, open: true })
      );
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
      ({ target, other }) => ({ kind: "drag", target, to: other }),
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
  Fields: [
    form(
      ['Type "Ada" into "First name"', "Enter 2 in the Quantity field", "Type the email from the test data into Email"],
      "<type> {value} <into> {target}",
      ({ value, target }) => fill(target, value),
    ),
    form(
      [
        'Fill in "City" with "Leeds"',
        'Set "Start date" to "2031-05-14"',
        "Enter email: ada@example.com",
        'Replace the contents of "Bio" with "Hello"',
        'In the search box, type "mug"',
      ],
      [
        "<fill> {target} (with|as|by|:) {value}",
        "(set*|change*|update*) [<valueOf>] {target} (to|as) {value}",
        "replace* <valueOf> {target} with {value}",
        "<type> {target} (:|as) {value}",
        "(in|into) {target} [,] [<actor>] <type> {value}",
      ],
      ({ target, value }) => fill(target, value),
    ),
    form(
      ['Enter the password "open sesame"', 'Fill in the form with Name "Ada"'],
      "(<type>|<fill> the form with) {target} {text}",
      ({ target, text }) =>
        !target.quoted && !/\b(in|into|to|as|with|text|value)$/.test(nameOf(target)) && fill(target, text),
    ),
    form("Fill in the Email field", "<fill> {target}", ({ target }, context) => {
      const value = dataValue(context, nameOf(target));
      return value && fill(target, value);
    }),
    form("Submit the form", "submit* the form", () => ({ kind: "click", target: { kind: "submit" } })),
    form(
      ['Clear the "Search" field', 'Leave "Phone" empty'],
      [
        "(clear*|empty*|erase*) [out] [<valueOf>] {target}",
        "(delete*|remove*) <valueOf> {target}",
        "(leave*|keep*) {target} (empty|blank)",
      ],
      ({ target }) => fill(target, []),
    ),
    form('Type "hello"', "<type> {text}", ({ text }) => ({ kind: "type", value: text }), { isOpenEnded: true }),
    form(
      'Search for "lamp"',
      "search* for {text} [(in|using) {target}]",
      ({ text, target = { kind: "searchBox" } }) =>
        canFill(target) && [
          { kind: "fill", target, value: text },
          { kind: "press", key: "Enter" },
        ],
    ),
    form(
      "Log in with the email and password above",
      `<signIn> (with|using) the (${LOGIN_NAME} and password|credentials) (above|from [the] test data)`,
      (_, context) => signInFromData(context),
    ),
    form(
      ['Log in as "ada" with password {{PASSWORD}}', 'Sign in with email "ada@example.com" and password "open sesame"'],
      `<signIn> (as|with|using) [[the] ${LOGIN_NAME}] {value} (and|with|/) [[the] password] {second:value}`,
      ({ value, second }) => signIn(value, second),
    ),
    form(
      ['Upload "fixtures/cv.pdf" to "CV"', 'Attach "photo.png"'],
      "(upload*|attach*) [the|a] [file|image|photo|document] {file} [(to|into|in|as|using|via|with|for) {target}]",
      ({ file, target }) => ({ kind: "upload", file, target }),
    ),
    form(
      'Download "report.pdf"',
      "download* {target}",
      ({ target }) =>
        target.quoted === true && [
          { kind: "click", target },
          { kind: "download", name: /^\S+\.\w{2,4}$/.test(nameOf(target)) ? target.name : undefined },
        ],
    ),
  ],
  Choices: [
    form(
      ["Select the Student radio button", "Mark the checkbox in the first row"],
      "(<select>|mark*) {target}",
      ({ target }) => isOneOf(target, "checkbox radio switch") && tick(target, true),
    ),
    form(
      'Select the Country as "India"',
      "<select> {target} as {text}",
      ({ target, text }) =>
        (!target.quoted || isOneOf(target, "dropdown field")) && {
          kind: "select",
          option: text,
          quoted: true,
          from: target,
        },
    ),
    form(
      [
        'Select "Norway" from the Country dropdown',
        'Choose "Red" and "Blue" in Colours',
        'Select "Express" for Delivery',
      ],
      [
        "<select> [the] [option|value] {options} [option|options] (from|in|for|as|under|on) {target}",
        "(from|in) {target} [,] [<actor>] <select> [the] [option|value] {options} [option]",
      ],
      ({ options, target }) => options.map((option) => ({ kind: "select", ...option, from: target })),
    ),
    form('Select the "Lamp" row', "<select> {target}", ({ target }) => {
      const isClicked =
        target.kind && target.kind !== "option"
          ? target.name !== undefined || target.ordinal !== undefined
          : target.quoted && (target.near ?? target.ordinal) !== undefined;
      return isClicked === true && !isOneOf(target, "field") && { kind: "click", target };
    }),
    form('Select "Large"', "<select> [the] [option] {text} [option]", ({ text }) => ({
      kind: "select",
      option: text,
      quoted: true,
    })),
    form("Choose Express", "<select> [the] {expected} [option]", ({ expected }) => ({
      kind: "select",
      option: expected,
    })),
    form(
      ['Tick "I agree"', 'Check the checkbox next to "Pay rent"', 'Turn on "Dark mode"'],
      ["<tick> {target} [again]", "(turn*|switch*|toggle*|flip*) {target} [to] on", "set* {target} to (on|checked)"],
      ({ target }) => {
        // "Check the totals" and "Check the Orders page" tick nothing.
        const isNamed =
          target.quoted || target.kind || (/^\p{Lu}/u.test(nameOf(target)) && !/ (page|screen)\b/.test(nameOf(target)));
        return Boolean(isNamed) && tick(target, true);
      },
      { isOpenEnded: true },
    ),
    form(
      ['Uncheck "Remember me"', 'Switch "Sounds" off'],
      [
        "<untick> {target} [again]",
        "(turn*|switch*|toggle*|flip*) {target} [to] off",
        "set* {target} to (off|unchecked)",
      ],
      ({ target }) => tick(target, false),
    ),
    form('Toggle "Wi-Fi"', "(toggle*|flip*) {target} [again]", ({ target }) => tick(target)),
  ],
  "Waiting and remembering": [
    form("Wait 2 seconds", "(wait*|pause*|sleep*) [for] {duration}", ({ duration }) => ({
      kind: "pause",
      ms: duration,
    })),
    form(
      "Wait for the page to load",
      "wait* (for|until) <page> (to (load|settle|finish loading)|loads|(has|is) loaded)",
      () => ({ kind: "pause" }),
    ),
    form(
      "Remember the URL as orderPage",
      "(<remember>|save*) [the] [current|page] url [as {name}]",
      ({ name = "URL" }) => ({ kind: "remember", as: name }),
    ),
    form(
      'Remember the value of "Total" as firstTotal',
      "(<remember> [<valueOf>]|(save*|copy*) <valueOf>) {target} [value|text] (as|and (save|store|call) it [as]) {name}",
      ({ target, name }) => ({ kind: "remember", target, as: name }),
    ),
    form(
      "Remember the order number",
      "(remember*|note* down|memorize*|memorise*|(take*|make*) [a] note of) [<valueOf>] {target}",
      ({ target }) => {
        const name = target.whole?.name ?? target.phrase ?? target.name;
        const as = name ? showValue(name) : target.kind && KINDS[target.kind].nouns[0];
        return as !== undefined && as !== "me" && { kind: "remember", target, as };
      },
    ),
  ],
};
