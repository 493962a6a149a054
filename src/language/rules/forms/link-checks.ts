// Where a link points, without following it.
import type { Step, StepOf } from "../../../model/step";
import type { Target } from "../../../model/target";
import type { Context } from "../context";
import { cued, type Filled, form } from "../form";
import { CONTAINS, EQUALS, modifiersOf, nameOf } from "./shared";

/** After a click, "it goes to /help" speaks of where the browser went. */
function linking(how: StepOf<"href">["how"], { isSaid = true } = {}) {
  return (slots: Filled, context: Context): Step | false => {
    const { target, urlPart: address } = slots;
    const isLink = target.kind === "link" || isSaid;
    const { last, wasPressed } = context;
    const wasFollowed = wasPressed && last && (target === last || (!isSaid && nameOf(target) === nameOf(last)));
    if (!isLink || wasFollowed || !(target.kind || target.css || target.quoted)) return false;
    const link: Target = target.kind || !target.quoted ? target : { ...target, kind: "link" };
    return { kind: "href", target: link, how, address, ...modifiersOf(slots) };
  };
}

const HREF = "(href [attribute|value]|url|address|destination|target [url])";
const HREF_OF = `([the] ${HREF} (of|for|on) {target}|{target} ${HREF}|{target:owner} ${HREF})`;
const TO = "(to|at) [the] [url|address|path|page] {urlPart} [page]";
const FITS = { contains: CONTAINS, starts: "[{aux}] (start*|begin*) with", ends: "[{aux}] end* (with|in)" } as const;
const FITTING = {
  contains: "(containing|that contains)",
  starts: "(starting|that starts) with",
  ends: "(ending|that ends) (with|in)",
};

export const LINK_FORMS = cued(/link|point|href/, [
  form(
    ['The "Help" link points to /help', '"Contact" links to "mailto:help@example.com"'],
    [
      `{target} ([{aux}] (point*|link*)|{be} (pointing|linked|linking|a link)) ${TO}`,
      `{target} [{aux}] (has|have) [the|an|a] href [attribute] [of|value|equal to|set to] {urlPart}`,
      `[the] href [attribute|value] (of|for|on) {target} ${EQUALS} {urlPart}`,
    ],
    linking("is"),
  ),
  form(
    'The address of the "Terms" link is /terms',
    [
      `{target} [{aux}] ((go*|lead*|refer*) ${TO}|target* {urlPart})`,
      `{target} [{aux}] (has|have) [the|an|a] ${HREF} [of] {urlPart}`,
      `${HREF_OF} (${EQUALS}|[{aux}] point* to) {urlPart}`,
      `(there {be}|<page> [{aux}] <show>) [a|an] {target} ([pointing|leading|going]|(that|which) (points|leads|goes|links)) ${TO}`,
    ],
    linking("is", { isSaid: false }),
  ),
  ...(["contains", "starts", "ends"] as const).map((how) =>
    form(
      how === "ends" ? 'The href of the "Manual" link ends with ".pdf"' : [],
      [
        `${HREF_OF} ${FITS[how]} {urlPart}`,
        `{target} [{aux}] ((point*|link*|go*|lead*) to|has|have) (a|an) ${HREF} ${FITTING[how]} {urlPart}`,
      ],
      linking(how, { isSaid: false }),
    ),
  ),
]);
