// Cookie banners, which come and go and are no part of the app under test.

import { KINDS, TYPABLE } from "../../model/element-kinds";
import { backdropOver, CONTROL, coverOf, isPresent } from "./controls";
import { holds, lineage, select, textOf, view } from "./dom";
import { allNamesOf } from "./names";

const SPEAKS_OF_CONSENT = /cookie|tracking technolog|\bgdpr\b|your privacy|einwilligung|traceurs/i;
/** A page may name cookies in passing. A banner says that they are used, or has them in its title or on a button. */
const TELLS_OF_USE =
  /\b(we|site|website|app|page|partners|wir|nous)\b[^.?!]{0,80}\b(us(e|es|ing)|stor|sets?|plac|verwende|nutz|utilis)[^.?!]{0,80}(cookie|tracking technolog|traceurs)|\b(utiliza|usa|utilizz|gebruik)[^.?!]{0,40}cookie|cookies (help|keep|let|make|allow|enable|are used)|\b(agree|consent|accept|allow)\b[^.?!]{0,40}cookies/i;
const LONGEST_BANNER = 3_000;
/** Least consenting first. */
const CHOICES = [
  /\b(reject|decline|deny|refuse|disagree|necessary|essential|required only|without accepting|no,? thanks|ablehnen|notwendige|refuser|rechazar|rifiuta|weigeren)/i,
  /^(close|dismiss|[×✕x])\b|^[×✕]$/i,
  /^(ok(ay)?|got it|i understand|understood|continue)\W*$/i,
  /\b(accept|agree|allow|akzeptieren|zustimmen|accepter|aceptar|accetta)/i,
];

const isLayer = (element: Element): boolean =>
  element.matches("dialog[open]") || /fixed|sticky/.test(getComputedStyle(element).position);

function asksForConsent(layer: Element): boolean {
  const titles = select([layer], "h1, h2, h3, h4, [role=heading], button, [role=button]").map(textOf);
  const labels = [layer, ...select([layer], "[role$=dialog], [role=region]")].map((part) => part.ariaLabel ?? "");
  return (
    TELLS_OF_USE.test(textOf(layer)) ||
    [...titles, ...labels].some((title) => SPEAKS_OF_CONSENT.test(title) && !/["“„«]/.test(title))
  );
}

function isBanner(layer: Element): boolean {
  // A form that mentions cookies in its small print is the app's own.
  return (
    layer.textContent.length < LONGEST_BANNER * 5 &&
    SPEAKS_OF_CONSENT.test(textOf(layer)) &&
    textOf(layer).length < LONGEST_BANNER &&
    asksForConsent(layer) &&
    !select([layer], TYPABLE).some(isPresent)
  );
}

export function isInBanner(element: Element): boolean {
  return lineage(element).filter(isLayer).some(isBanner);
}

/** The least consenting button of a banner that keeps an element from being used. */
export function consentChoiceOver(element: Element): Element | undefined {
  if (!SPEAKS_OF_CONSENT.test(document.body?.textContent ?? "")) return;
  const cover = coverOf(element);
  if (!cover || isInBanner(element)) return;
  // The cover may be a bare backdrop, with the banner beside it.
  const beside =
    backdropOver(element) && !textOf(cover) ? select([document.body], "body > *, body > * > *, dialog") : [];
  const banner = [...lineage(cover), ...beside].find(
    (layer) => !holds(layer, element) && isLayer(layer) && isBanner(layer),
  );
  const buttons = banner
    ? select([banner], CONTROL).filter(
        (one) => view(one).seen && (one.matches(KINDS.button.css) || !one.matches("a[href]:not([href^='#'])")),
      )
    : [];
  return CHOICES.flatMap((choice) => buttons.filter((button) => choice.test(allNamesOf(button)[0] ?? "")))[0];
}
