import type { Effect } from "./effect-of";
import type { Glance } from "./glance-at-work";
import { isPlaceholder } from "./is-placeholder";
import type { Aftermath } from "./keep-journal";
import type { OutcomeClaim, Ruling } from "./weigh-outcome";

/** Whether the record that was acted on is gone. */
export function weighDeletion({ is, not, inList }: OutcomeClaim, effect: Effect, { actions, now }: Aftermath): Ruling {
  const { action, at, answer, isWritten, write, tellsOfSuccess, tellsOfError, told } = effect;
  const countIn = ({ pieces }: Glance, key: string) => pieces.filter((piece) => piece === key).length;
  // A menu, a page of its own and a question may lie between a record and its deletion.
  const start = actions.findLastIndex(
    ({ writes }, index) => index < at && writes.some(({ status }) => status === 302 || status === 303),
  );
  const steps = actions.slice(Math.max(start + 1, at - 3), at + 1);
  const keysOf = ({ record = [], before }: (typeof steps)[number]) => {
    const own = record.filter((key) => countIn(before, key) > 0);
    const least = Math.min(...own.map((key) => countIn(before, key)));
    return own.filter((key) => countIn(before, key) === least);
  };
  const ticked = steps.filter((one) => one.record && one.isTick && one.before.route === now.route);
  const headings = steps
    .toReversed()
    .flatMap(({ before }) => (before.route === now.route ? [] : before.titles.slice(1, 2)));
  const candidates = [...steps.toReversed().map(keysOf), ...headings.map((heading) => [heading])].filter(
    ({ length }) => length > 0,
  );
  const earlier = actions
    .slice(0, at + 1)
    .map(({ before }) => before)
    .filter(({ route }) => route === now.route);
  const glanceWith = (keys: string[]) => earlier.findLast((glance) => keys.every((key) => countIn(glance, key) > 0));
  const keys = candidates.find(glanceWith);
  const isGone = (all: string[]) => all.map((key) => countIn(now, key) < countIn(glanceWith(all) ?? now, key));
  const gone = keys ? [keys, ...ticked.map(keysOf).filter(glanceWith)].flatMap(isGone) : [];
  const name = keys?.[Math.max(0, gone.indexOf(false))] ?? keys?.[0];
  const isThere = gone.length > 0 && !gone[0];
  const isAllGone = gone.length > 0 && gone.every(Boolean);

  if (not) {
    if (isAllGone) return { holds: false, why: `"${name}" is gone` };
    if (tellsOfSuccess) return { why: "the page tells of a success" };
    const isSpared = answer === "none" || answer === "refused" || tellsOfError || action.hasLoaded;
    const hasStayed = now.route === action.before.route && answer === "none" && !action.hasLoaded;
    const wasTried = steps.some(({ pressed = "", before }) =>
      /delet|remov|trash/i.test(
        `${pressed} ${before.forms.filter(({ isDialog }) => isDialog).map(({ words }) => words)}`,
      ),
    );
    if (!wasTried && !(is === "removed" && isThere)) return { why: "nothing that was pressed says that it deletes" };
    if ((isThere && isSpared) || (!keys && hasStayed)) return { holds: true, why: "it is still shown" };
    return { why: keys ? `${write?.description ?? "a request"} was sent` : "the page does not show what was acted on" };
  }
  if (answer === "refused") return { holds: false, why: `${write?.description} was refused` };
  if (tellsOfError) return { holds: isAllGone ? undefined : false, why: "the page shows an error" };
  if (isThere) {
    const isMarked = told.some((line) => /^\W*(deleted|removed)\W*$/i.test(line));
    const isAsking =
      now.forms.some(({ isDialog }) => isDialog) || (answer === "none" && told.some((line) => line.includes("?")));
    return { holds: isMarked || isAsking ? undefined : false, why: `"${name}" is still shown` };
  }
  if (isAllGone) {
    // Everything is gone from a page that broke, or that asks to sign in.
    const isPageLost =
      now.titles.slice(1).length === 0
        ? now.pieces.length === 0 && (glanceWith(keys ?? [])?.titles.length ?? 0) > 1
        : !glanceWith(keys ?? [])?.titles.some((title) =>
            now.titles.slice(1).some((own) => own.replace(/\d/g, "") === title.replace(/\d/g, "")),
          );
    // Its row may only have become a form, or have got a word more.
    const last = glanceWith(keys ?? []);
    const isChanged = (key: string) =>
      now.fields.some(({ value }) => value === key && !last?.fields.some((old) => old.value === key)) ||
      (now.listed.length >= (last?.listed.length ?? 0) &&
        now.listed.some((piece) => piece.startsWith(`${key} `) && !last?.pieces.includes(piece)));
    if (keys?.slice(0, 1).some(isChanged)) return { why: `"${name}" is still there, in another shape` };
    // A list is shorter by the record, unless another has moved up.
    const isAsLong = last?.listed.includes(name ?? "") && now.lists.flat().length >= last.lists.flat().length;
    const hasNext = now.listed.some((piece) => !last?.listed.includes(piece) && !isPlaceholder(piece));
    if (isAsLong && !hasNext) return { why: `"${name}" is gone, but its list is no shorter` };
    const meant = [...steps, ...actions.filter(({ isTick }) => isTick)].flatMap(({ record = [] }) => record);
    const stood = steps.map(({ before }) => before).filter(({ route }) => route === now.route);
    const others = (last?.listed ?? []).filter(
      (piece) =>
        /\p{L}{2}/u.test(piece) &&
        ![...meant, ...(keys ?? [])].includes(piece) &&
        stood.every(({ listed }) => listed.includes(piece)),
    );
    // Figures, such as a total or an age, change by themselves.
    const shapeOf = (piece: string) => piece.replace(/[\d.,]+/g, "");
    const left = new Set(now.pieces.map(shapeOf));
    const lost = others.filter((piece) => !left.has(shapeOf(piece)));
    if (lost.length * 2 > others.length) return { why: `"${lost[0]}" is gone as well` };
    if (isPageLost && !tellsOfSuccess) return { why: "the list itself is gone" };
    if (isWritten || action.hasLoaded || is === "removed") return { holds: true, why: `"${name}" is gone` };
    return { why: `"${name}" is gone, but zibby saw no request to the app` };
  }
  if (keys) return { why: `"${name}" is still shown` };
  const before = steps.flatMap(({ before }) => before.pieces).filter((piece) => /\p{L}{3}/u.test(piece));
  const named = candidates.flat();
  const remnant = now.listed.find(
    (piece) =>
      named.includes(piece) ||
      (named.length === 0 && before.includes(piece)) ||
      named.some((key) => piece.length > 3 && key.includes(piece)),
  );
  const hasLeft = now.route !== action.before.route;
  const isTold = tellsOfSuccess && told.some((line) => /\b(deleted|removed)\b/i.test(line));
  const isFieldListed = steps.some((one) =>
    one.before.fields.some(({ sort, value }) => sort === "text" && now.listed.includes(value)),
  );
  if (isWritten && isTold && hasLeft && !remnant && !isFieldListed && (!inList || now.listed.length > 0))
    return { holds: true, why: "the page tells of the deletion" };
  return { why: remnant ? `"${remnant}" is listed` : "zibby cannot tell which record was acted on" };
}
