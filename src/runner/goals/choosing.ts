// What a line leaves to the tester: which product to take, and what to put into the rest of a form.

import { narrowed } from "../../base/narrowed";
import { madeUpFor } from "../../language/rules/slots/made-up";
import { nameKey } from "../../model/name-key";
import type { Offer } from "../../model/offer";
import { undecided } from "../../model/unmet";
import { formIn } from "./forms";
import { type Pursuit, shown } from "./pursuit";

const exceptions = ({ goal, driver }: Pursuit): string[] =>
  (goal.except ?? []).map((value) => nameKey(driver.text(value)));

/** Remembers the title of the first one that can be had, and that the test has not taken yet. */
async function choose(pursuit: Pursuit): Promise<void> {
  const { driver, noun, goal } = pursuit;
  const listed = await pursuit.look(() => driver.ask({ frame: driver.page.mainFrame() }, "choices", noun));
  const taken = exceptions(pursuit);
  const [choice] = narrowed(
    listed,
    ({ isSoldOut }) => !isSoldOut,
    ({ title }) => !taken.includes(nameKey(title)),
    ({ title }) => !/(…|\.{3})$/.test(title),
  );
  if (!choice || !goal.as) throw pursuit.unclear();
  await pursuit.perform({ kind: "remember", target: await pursuit.targetOf(choice, "read"), as: goal.as });
}

const labelOf = ({ names, marks }: Offer): string => names[0] ?? marks.join(" ");

/** Fills each empty field of the form in hand, but for those that the test has left empty on purpose. */
async function fillIn(pursuit: Pursuit): Promise<void> {
  const offers = shown(await pursuit.offers());
  const [form, spared] = [formIn(offers), exceptions(pursuit)];
  const all = offers.filter(({ sort, group, isSearch }) => sort === "field" && group === form && !isSearch);
  const isCalled = (name: string) => (field: Offer) => field.names.some((one) => nameKey(one).includes(name));
  const empty = all.filter((field) => !field.hasValue && !spared.some((name) => isCalled(name)(field)));
  const signsIn = all.length <= 2 && all.some(({ isPassword }) => isPassword);
  if (form === undefined || signsIn || !spared.every((name) => all.some(isCalled(name)))) throw pursuit.unclear();
  const entries = empty.flatMap((field) => {
    const value = madeUpFor(labelOf(field), true);
    if (value || /\boptional\b/i.test(labelOf(field))) return value ? { field, value } : [];
    throw undecided(`zibby cannot make up a valid value for "${labelOf(field)}".`, {
      hint: `Give one in the test's data, or write: Type "…" into "${labelOf(field)}".`,
    });
  });
  const targets = await Promise.all(entries.map(({ field }) => pursuit.targetOf(field, "fill")));
  for (const [at, { value }] of entries.entries())
    await pursuit.perform({ kind: "fill", target: targets[at] ?? {}, value });
}

export const CHOOSING = { choose, fillIn };
