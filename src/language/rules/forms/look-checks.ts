import { everydayColours } from "../../../model/portable/everyday-colours";
import type { Step } from "../../../model/step";
import type { Target } from "../../../model/target";
import { cued, type Filled, type Form, form } from "../form";
import type { Showing } from "../slots/things";
import { flipped, isDenied, modifiersOf, nameOf } from "./shared";

const PAGE: Target = { css: "body", called: "the page" };

function coloured(slots: Filled): Step[] | false {
  const { drawn: { target, also } = { target: PAGE, also: [] }, colour, colourName, colourPart } = slots;
  // 'The "Colour" dropdown is blue' speaks of what is chosen.
  const mayBeValue = target.kind === "dropdown" || /colou?r|theme/i.test(nameOf(target));
  if ((mayBeValue && !colourPart?.part) || (colourName && !colourPart.saysColour)) return false;
  // 'The text of "Team" is blue' does too.
  if (colourPart?.part === "text" && !colourPart.saysColour && target.kind === "field" && slots.be) return false;
  const step: Step = { kind: "colour", target, colour: [colour ?? colourName], part: colourPart?.part };
  return [...also, { ...step, ...modifiersOf(slots) }];
}

function isPicture(target?: Target): boolean {
  return !target || target.kind === "image" || (!target.kind && !target.quoted && /logo$/.test(nameOf(target)));
}

const COLOUR_CUE = new RegExp(`colou?r|background|border|#|rgb|hsl|(${Object.keys(everydayColours()).join("|")})\\b`);
const PAINTED = "<shown>|coloured|colored|painted|drawn|written|highlighted|styled|marked";
const TURNS = "([{aux}] (turn*|appear*|look*|go*|change* to|show* [up])|{perfect} (turned|gone|changed to))";
const IS = `({be} [set to]|${TURNS})`;
const HUE = "({colour}|{colourName})";
const HAS = "[{aux}] (has|have|use*|get*|show*)";

const WHOLE = "(<page>|[the] [whole|entire|full] (page|layout|content|page content|page layout|document|body))";
const ACROSS = "(sideways|horizontally|to the side|from side to side|left (and|or) right)";
const SCROLLING = "[a|any|the] (horizontal|sideways) (scroll|scrolling|scrollbar|scrollbars|scroll bar|scroll bars)";
const OVERFLOW = "[a|any] (horizontal|sideways) overflow";
const WINDOW = "[the] [width of the] (screen|window|viewport|browser window) [width]";
const WIDE = `(${WHOLE}|{region})`;
const AROUND = "[<onPage>|(in|on|inside|within) {region}]";

function sideways(slots: Filled, modifiers: Showing, isOverflow?: true): Step {
  return { kind: "sideways", target: slots.region, isOverflow, ...modifiers };
}

/** Each way to say that there is none of something. A second negation is declined. */
const noneOf = (what: string): string[] => [
  `${WIDE} [{aux}] (<show>|need*|require*) no ${what}`,
  `there {be} no ${what} [<shown>] ${AROUND}`,
  `no ${what} [{be} (<shown>|needed|required|possible|found)|[{aux}] (<appear>|occur*)] ${AROUND}`,
  `[{aux}] see* no ${what} ${AROUND}`,
];
const someOf = (what: string): string[] => [
  `${WIDE} [{aux}] (<show>|need*|require*) ${what}`,
  `there {be} ${what} ${AROUND}`,
  `${what} ({be} (<shown>|needed|required|possible)|[{aux}] <appear>) ${AROUND}`,
  `[{aux}] see* ${what} ${AROUND}`,
];

const IMAGES = "(image|images|picture|pictures|photo|photos)";
const BROKEN = `[a|any] broken ${IMAGES}`;
const WELL = "[correctly|properly|successfully|fully|fine|without (error|errors)]";
const LOADS = `([{aux}] (load*|render*)|{perfect} loaded|{be} [fully] (loaded|rendered)) ${WELL}`;
const EVERY = `((all [of] [the]|every|each) ${IMAGES}|[the] (images|pictures|photos))`;

const APPROVED = "(approved|baseline|reference|saved|stored|expected|golden)";
const PICTURE = `[the|its|their|our] ([visual] baseline|[${APPROVED}] [visual|baseline] (screenshot|snapshot)|${APPROVED} (image|picture))`;
const NAMED = `(${PICTURE} [[named|called] {text}]|[the] [${APPROVED}] {text} (screenshot|snapshot|baseline))`;
const IGNORING = "[[,] (ignoring|masking|excluding|except [for]|apart from|but for) {ignored:drawnList}]";
const SHOT = `[[a|the] screenshot of] (${WHOLE}|[the] screenshot|{drawn})`;

export const LOOK_CHECKS: Record<string, Form[]> = {
  Colours: cued(COLOUR_CUE, [
    form(
      ['The "Email" field has a red border', "The background of the header is #1f6feb"],
      [
        `[the] {colourPart} (of|on|in|around) (<page>|{drawn}) ${IS} ${HUE}`,
        `(<page>|[the] page's|{drawn}) {colourPart} ${IS} ${HUE}`,
        `(<page>|{drawn}) (${HAS}|{be} [${PAINTED}] (in|with|on)) [a|an|the] (${HUE} {colourPart}|{colourPart} [of] ${HUE})`,
      ],
      coloured,
    ),
    form(
      ['The "Sign in" button is blue', '"Overdue" is shown in dark red', 'The "Save" button turns green'],
      [`{drawn} ({be} [${PAINTED}]|${TURNS}) [in] [a shade of] {colour} [in (colour|color)]`],
      coloured,
    ),
    form('The "Email" field is outlined in red', "{drawn} {be} (outlined|bordered) (in|with) {colour}", (slots) =>
      coloured({ ...slots, colourPart: { part: "border", saysColour: true } }),
    ),
    form(
      'The "Pay" button has white text on a blue background',
      [
        `{drawn} ${HAS} {ink:colour} text (on|and) [a] {colour} [background]`,
        `{drawn} ${HAS} a {colour} background (with|and) {ink:colour} text`,
        "{drawn} {be} {colour} [,] with {ink:colour} text",
      ],
      (slots) => {
        const fill = coloured({ ...slots, colourPart: { part: "background", saysColour: true } });
        const ink = coloured({ ...slots, colour: slots.ink, colourPart: { part: "text", saysColour: true } });
        return !isDenied(slots) && fill && ink && [...fill, ...ink.slice(-1)];
      },
    ),
  ]),
  "Width and images": [
    ...cued(/scroll|overflow|\bfits?\b|wider/, [
      form(
        "The page does not scroll sideways",
        [
          `${WIDE} ([{aux}] [(need|have) to] scroll* ${ACROSS}|{be} ((scrollable|scrolled) ${ACROSS}|horizontally scrollable))`,
          `{aux} [(need|have) to] scroll [<page>] ${ACROSS}`,
          ...someOf(SCROLLING),
        ],
        (slots) => sideways(slots, modifiersOf(slots)),
      ),
      form(
        "There is no horizontal scrollbar",
        [
          ...noneOf(SCROLLING),
          `${WIDE} [{aux}] never scroll* ${ACROSS}`,
          `${WHOLE} [{aux}] fit* [[in|within|inside|on] ${WINDOW}] (without|with no) (${SCROLLING}|scrolling ${ACROSS})`,
        ],
        (slots) => !isDenied(slots) && sideways(slots, flipped(modifiersOf(slots))),
      ),
      form(
        "The page does not overflow horizontally",
        [`${WIDE} [{aux}] overflow* [${WINDOW}] ${ACROSS}`, `${WHOLE} {be} wider than ${WINDOW}`, ...someOf(OVERFLOW)],
        (slots) => sideways(slots, modifiersOf(slots), true),
      ),
      form(
        ["The page has no horizontal overflow", "The page fits the width of the window"],
        [
          ...noneOf(OVERFLOW),
          `(nothing|no content) [<onPage>] [{aux}] (overflow*|scroll*) [<page>|${WINDOW}] ${ACROSS}`,
          `${WHOLE} [{aux}] fit* [in|within|inside] (the width of ${WINDOW}|${WINDOW} (width|horizontally))`,
          `${WHOLE} {be} no wider than ${WINDOW}`,
        ],
        (slots) => !isDenied(slots) && sideways(slots, flipped(modifiersOf(slots)), true),
      ),
    ]),
    ...cued(/image|picture|photo|broken|logo/, [
      form(
        "There are no broken images",
        [
          ...noneOf(BROKEN),
          `(no|none of the) ${IMAGES} ${AROUND} ({be} broken|[{aux}] (fail*|failed) to load) ${AROUND}`,
        ],
        (slots) => !isDenied(slots) && { kind: "images", target: slots.region, mayBeNone: true },
      ),
      form(
        'The "Gallery" section does not have any broken images',
        someOf(BROKEN),
        (slots) => isDenied(slots) && { kind: "images", target: slots.region, mayBeNone: true },
      ),
      form(
        ["All images have loaded", 'The "Logo" image loads'],
        [
          `${EVERY} ${AROUND} ${LOADS} ${AROUND}`,
          `${EVERY} ${AROUND} ({be} (displayed|shown)|[{aux}] display*) (correctly|properly)`,
          `{target} ${LOADS}`,
        ],
        (slots) =>
          !isDenied(slots) && isPicture(slots.target) && { kind: "images", target: slots.target ?? slots.region },
      ),
      form(
        'The "Logo" image is not broken',
        [`[the] (images|pictures|photos) ${AROUND} {be} broken`, "{target} {be} broken"],
        ({ target, region, be }) => be.not && isPicture(target) && { kind: "images", target: target ?? region },
      ),
    ]),
  ],
  Screenshots: cued(/screenshot|snapshot|baseline|approved|reference|golden|(saved|stored|expected) (image|picture)/, [
    form(
      [
        "The page looks like the approved screenshot",
        'The "Plans" table matches the screenshot "plans", ignoring the "Price" column',
      ],
      [
        `${SHOT} [{aux}] ([visually] match*|look* ([exactly|just] like|the same as|identical to|as) [[it (did|does)] in]) ${NAMED} ${IGNORING}`,
        `${SHOT} {be} [visually] (the same as|identical to|unchanged from) ${NAMED} ${IGNORING}`,
        `${SHOT} [{aux}] look* as approved ${IGNORING}`,
        `take* a screenshot [of (${WHOLE}|{drawn})] and compare* it (with|to|against) ${NAMED} ${IGNORING}`,
        `compare* ${SHOT} (with|to|against) ${NAMED} ${IGNORING}`,
      ],
      (slots) => {
        const { drawn, text, ignored } = slots;
        const step: Step = { kind: "screenshot", target: drawn?.target, name: text };
        const masks = ignored?.items.map(({ target }) => target);
        return !isDenied(slots) && [...(drawn?.also ?? []), { ...step, ignored: masks }];
      },
    ),
  ]),
};
