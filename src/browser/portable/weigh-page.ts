import { asksToSignIn } from "./asks-to-sign-in";
import type { Glance } from "./glance-at-work";
import type { Aftermath } from "./keep-journal";
import type { OutcomeClaim, Ruling } from "./weigh-outcome";

/** Whether the last action has kept to the page, loaded one, led back to a list or been turned away. */
export function weighPage({ is, not }: OutcomeClaim, { actions, now, text, marked, lost, status }: Aftermath): Ruling {
  const DENIAL =
    /\b(access (is )?denied|forbidden|unauthori[sz]ed|permission denied|not (authori[sz]ed|allowed|permitted)|(not|n['’]t) have (the )?(permission|access)|(please|must) (be )?(log|sign)(g?ed)? ?in( with| first| to (continue|access|view|see)|\.?$))/im;
  const action = actions.at(-1);
  if (!action) return { why: "nothing has been done yet" };
  const { before, hasLoaded, redirectedFrom, pressed, writes, notices } = action;
  const isRedirected = redirectedFrom !== undefined;
  const keysOf = ({ fields }: Glance) => fields.map(({ key }) => key).join();
  const isAtRoute = now.route === before.route;
  const hasForm = before.fields.length > 0 && keysOf(now) === keysOf(before);
  const isTurnedAway = asksToSignIn(now) && (isRedirected || (!isAtRoute && !hasLoaded));

  if (is === "idle") {
    if (!isAtRoute) return { holds: false, why: `the page is now ${now.route}` };
    const isSame = text === action.text && !notices && writes.length === 0;
    return isSame ? { holds: true, why: "the page is the same" } : { why: "the page has changed, or sent something" };
  }
  if (is === "stayed") {
    const isTitled = now.titles[1] === before.titles[1];
    const isSame = isTitled && (before.titles[1] !== undefined || before.fields.length === 0 || now.fields.length > 0);
    // A form may come back under the address that it was sent to.
    const hasStayed = isAtRoute ? isSame || hasForm : hasForm && isTitled && writes.length > 0 && !isRedirected;
    if (hasStayed) return { holds: !not, why: `the page is still ${now.route}` };
    return { holds: isAtRoute || hasForm ? undefined : Boolean(not), why: `the page is now ${now.route}` };
  }
  if (is === "back") {
    const earlier = actions.findLast((one) => one.before.route !== before.route)?.before.route;
    if (isAtRoute) return { holds: earlier ? false : undefined, why: `the page is still ${now.route}` };
    return { holds: now.route === earlier || undefined, why: `the page is now ${now.route}` };
  }
  if (is === "missing") {
    const isSaid = now.titles.some((title) =>
      /(^|[^\w\s#] *|error |http )404\b|not found|(does not|doesn['’]t) exist/i.test(title),
    );
    if (status === 404 || status === 410 || isSaid) return { holds: true, why: "the page says so" };
    return {
      holds: /404|not (be )?found|exist/i.test(text) ? undefined : false,
      why: `it answered with HTTP ${status}`,
    };
  }
  if (is === "denied") {
    // "Guests are not allowed to post" is said of others.
    const isToUser = (line: string) => /\b(your?|this|please|access)\b/i.test(line) || line.split(" ").length <= 4;
    const body = hasLoaded ? text.split("\n").filter(isToUser) : [];
    const isSaid = DENIAL.test([...now.titles, notices, ...body].join("\n")) && now.listed.length === 0;
    if (status === 401 || status === 403 || isSaid || isTurnedAway) return { holds: true, why: "the page says so" };
    const isOpen =
      status < 400 && hasLoaded && !isRedirected && !DENIAL.test(text) && !asksToSignIn(now) && !marked.error;
    return {
      holds: isOpen && now.listed.length > 0 ? false : undefined,
      why: "the page neither refuses nor asks to sign in",
    };
  }

  const isMissing = now.titles.some(
    (title) =>
      /^\W*(error\W*)?([45]\d\d\b|(page )?not found|something went wrong|((internal )?server|application) error\b|bad gateway|service unavailable)/i.test(
        title,
      ) || DENIAL.test(title),
  );
  if (status >= 400 || isMissing) return { holds: false, why: "it is an error page" };
  if (lost) return { why: lost };
  if (isTurnedAway && (redirectedFrom !== "/" || is === "returned")) return { why: "it asks to sign in" };
  if (is === "returned") {
    const wasOnForm = before.fields.some((field) => field.before !== undefined);
    if (isAtRoute && hasForm && wasOnForm)
      return { holds: now.listed.length > 0 ? undefined : false, why: "the form is still shown" };
    const wasSeen = actions.some(({ before }) => before.route === now.route && before.listed.length > 0);
    return wasSeen && now.listed.length > 0 && (!isAtRoute || !hasForm)
      ? { holds: true, why: "the list is shown" }
      : { why: "this is no page on which the test has seen a list" };
  }
  if (now.pieces.length + now.fields.length === 0) return { why: "it has no content" };
  if (marked.error || /^\W*loading\W*$|something went wrong|failed to load/im.test(text))
    return { why: "it shows an error, or that it is loading" };
  if (pressed && !hasLoaded && isAtRoute) return { why: "the last action led to no other page" };
  return { holds: true, why: `${now.route} is shown` };
}
