import { KINDS } from "../page/kinds";
import type { Step } from "../steps/step";
import type { Target } from "../steps/target";
import { showValue, type Value } from "../steps/value";
import { type Context, dataValue } from "./context";
import { type Form, form } from "./form";

const isOneOf = ({ kind }: Target, kinds: string): boolean => kinds.split(" ").includes(kind ?? "");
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
  "[again|to (open|close|save|submit|continue|proceed|add|remove|delete|create|edit|expand|collapse|start|finish|apply|view|go|log|sign|search|sort|send|publish) [{words}]]";
const LOGIN_NAME = "(email [address]|username|user name|user|login)";

export const ACTION_FORMS: Record<string, Form[]> = {
  Navigation: [
    form(
      ["Open https://example.com/login", "Go to /cart", 'Given I am on "{{SITE}}/help"'],
      ["<go> [[the|a] <site>] [at|as|:] {address}", "<go> {words} (at|:) {address}"],
      ({ address }) => ({ kind: "open", address }),
    ),
    form("Open the app", "<go> the (app|application|site|website|homepage|home page|base url)", () => ({
      kind: "open",
      address: [],
    })),
    form(
      "Go back",
      ["(go*|navigate*) back [to the previous page|in the browser]", "(<click>|use*) the browser back button"],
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
      "(switch*|go*|move*|return*) [back] to [the] (original|first|main) <window>",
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
      ["(dismiss*|cancel*|reject*|decline*) <nativeDialog>", "close* the (alert|dialog|modal|popup)"],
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
      `(press*|hit*|push*) {key} [{number} times] [(in|on) {target}] ${PURPOSE}`,
      ({ key, number = 1, target }) =>
        number <= 100 && Array.from({ length: number }, () => ({ kind: "press", key, target })),
    ),
  ],
  Pointer: [
    form(
      [
        'Click "Save"',
        "Click the Sign up link in the header",
        'Click "Edit" in the row for "Lamp"',
        'Click the second "Add" button',
      ],
      [`<click> {target} ${PURPOSE}`, "<click> {target} {number} times", "follow* {target}"],
      ({ target, number = 1 }) => number <= 100 && Array.from({ length: number }, () => ({ kind: "click", target })),
    ),
    form('Click "Next" twice', "<click> {target} twice", ({ target }) => [
      { kind: "click", target },
      { kind: "click", target },
    ]),
    form(
      'Double-click "Buy milk"',
      `(double-click*|double click*|doubleclick*|double-tap*) [on] {target} ${PURPOSE}`,
      ({ target }) => ({ kind: "click", target, how: "double" }),
    ),
    form(
      'Right-click "report.pdf"',
      `(right-click*|right click*|context-click*) [on] {target} ${PURPOSE}`,
      ({ target }) => ({ kind: "click", target, how: "right" }),
    ),
    form(
      ["Open the Billing tab", 'Go to "Settings"'],
      "(open*|(go*|navigate*|switch*) to) {target}",
      ({ target }) =>
        (target.quoted
          ? !isOneOf(target, "dialog popup form")
          : target.name !== undefined && isOneOf(target, "tab link menu dropdown menuItem")) &&
        (isOneOf(target, "tab link") ? { kind: "click", target } : { kind: "expand", target, open: true }),
    ),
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
        "drag* [and drop*] {target} (to|into|onto|on|over) {other:target}",
        "drag* {target} and drop* it (in|into|onto|on) {other:target}",
      ],
      ({ target, other }) => ({ kind: "drag", target, to: other }),
    ),
    ...(["bottom", "top"] as const).map((direction) =>
      form(
        `Scroll to the ${direction}`,
        `scroll* [up|down] to the (${direction}${direction === "bottom" ? "|end" : ""}) [of (<page>|{region})]`,
        ({ region }) => ({ kind: "scroll", direction, target: region }),
      ),
    ),
    ...(["down", "up", "left", "right"] as const).map((direction) =>
      form(
        direction === "down" ? ["Scroll down", "Scroll down by 300 pixels in the dialog"] : [],
        `scroll* [<page>] ${direction} [<page>] [[by|for] {pixels}] [{place}]`,
        ({ pixels, place }) => ({ kind: "scroll", direction, pixels, target: place }),
      ),
    ),
    form('Scroll to "Reviews"', ["scroll* [up|down] to {target}", "scroll* {target} into view"], ({ target }) => ({
      kind: "scroll",
      target,
    })),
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
      ],
      [
        "<fill> {target} (with|as|:) {value}",
        "(set*|change*|update*) [<valueOf>] {target} (to|as) {value}",
        "replace* <valueOf> {target} with {value}",
        "<type> {target} (:|as) {value}",
      ],
      ({ target, value }) => fill(target, value),
    ),
    form(
      [],
      ["<type> [the] {name} {text}"],
      ({ name, text }) =>
        !/^(text|value|word|number)$/i.test(name) &&
        !/\b(in|into|to|as|with|a|an|valid|invalid|new|wrong)\b/.test(name) &&
        fill({ name: [name] }, text),
    ),
    form(
      [],
      "<fill> {target}",
      ({ target }, context) =>
        [target.name && dataValue(context, showValue(target.name))].map((value) => value && fill(target, value))[0],
    ),
    form(
      ['Clear the "Search" field', 'Leave "Phone" empty'],
      ["(clear*|empty*) [out] [<valueOf>] {target}", "(leave*|keep*) {target} (empty|blank)"],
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
      ['Log in as "ada" with password {{PASSWORD}}', 'Sign in with email "ada@example.com" and password "open sesame"'],
      `<signIn> (as|with|using) [[the] ${LOGIN_NAME}] {value} (and|with|/) [[the] password] {second:value}`,
      ({ value, second }) => signIn(value, second),
    ),
    form(
      "Log in with the email and password above",
      `<signIn> (with|using) the (${LOGIN_NAME} and password|credentials) (above|from [the] test data)`,
      (_, context) => signInFromData(context),
    ),
    form(
      ['Upload "fixtures/cv.pdf" to "CV"', 'Attach "photo.png"'],
      "(upload*|attach*) [the|a] [file|image|photo|document] {file} [(to|into|in|as|using|via|with|for) {target}]",
      ({ file, target }) => ({ kind: "upload", file, target }),
    ),
    form(
      'Download "Export CSV"',
      "download* {target}",
      ({ target }) => target.quoted === true && [{ kind: "click", target }, { kind: "download" }],
    ),
  ],
  Choices: [
    form(
      [
        'Select "Norway" from the Country dropdown',
        'Choose "Red" and "Blue" in Colours',
        'Select "Express" for Delivery',
      ],
      "<select> [the] [option|value] {options} [option|options] (from|in|for|as|under|on) {target}",
      ({ options, target }) =>
        !options.isEither && options.items.map((option) => ({ kind: "select", ...option, from: target })),
    ),
    form(["Select the Student radio button", 'Select the "Lamp" row'], "<select> {target}", ({ target }) => {
      if (isOneOf(target, "checkbox radio switch")) return tick(target, true);
      const isClicked =
        target.kind && target.kind !== "option"
          ? target.name !== undefined || target.ordinal !== undefined
          : target.quoted && (target.near ?? target.ordinal) !== undefined;
      return isClicked === true && !isOneOf(target, "text field") && { kind: "click", target };
    }),
    form(
      'Select "Large"',
      "<select> [the] [option] {options} [option]",
      ({ options: { items, isEither } }) =>
        !isEither &&
        items.every(({ quoted, option }) => quoted || /^[\p{Lu}\d]/u.test(showValue(option))) &&
        items.map((option) => ({ kind: "select", ...option })),
    ),
    form(
      ['Tick "I agree"', 'Check the checkbox next to "Pay rent"', 'Turn on "Dark mode"'],
      ["<tick> {target} [again]", "(turn*|switch*|toggle*) {target} on"],
      ({ target }) =>
        (target.quoted || target.kind || /^\p{Lu}/u.test(showValue(target.name ?? []))) !== false &&
        !/ (page|screen)\b/.test(showValue(target.name ?? [])) &&
        tick(target, true),
      { isOpenEnded: true },
    ),
    form(
      ['Uncheck "Remember me"', 'Switch "Sounds" off'],
      ["<untick> {target} [again]", "(turn*|switch*|toggle*) {target} off"],
      ({ target }) => tick(target, false),
    ),
    form('Toggle "Wi-Fi"', "toggle* {target} [again]", ({ target }) => tick(target)),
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
      ['Remember the value of "Total" as firstTotal', "Remember the order number"],
      [
        "(<remember> [<valueOf>]|save* <valueOf>) {target} (as|and (save|store|call) it [as]) {name}",
        "(remember*|note* down|memorize*|memorise*) [<valueOf>] {target}",
      ],
      ({ target, name }) =>
        [
          name ??
            (target.name
              ? showValue(target.whole?.name ?? target.phrase ?? target.name)
              : target.kind && KINDS[target.kind].nouns[0]),
        ].map((as) => as !== undefined && { kind: "remember" as const, target, as })[0],
    ),
  ],
};
