// Tick boxes, radio buttons and lists, native or made by the page.
import { z } from "zod";
import { failed, undecided } from "../../browser/unmet";
import { KINDS } from "../../page/kinds";
import { nameKey } from "../../page/name-key";
import type { Binding } from "../binding";
import { action } from "../kind";
import type { Found, Stage } from "../stage";
import { describeTarget, Target } from "../target";
import { quoteValue, Value } from "../value";
import { isSettled } from "../waiting";
import { pressOn, surfaceOf } from "./pointer";

export async function assertReachable(found: Found, stage: Stage): Promise<void> {
  const backdrop = await stage.ask(found, "cover", found.id, "backdrop");
  if (backdrop) throw failed(`The ${found.facts.description} is covered by ${backdrop}.`);
}

async function setChecked(find: () => Promise<Found>, wanted: boolean | undefined, stage: Stage): Promise<void> {
  const { found, surface, own } = await stage.until(async () => {
    const found = await find();
    const surface = await surfaceOf(found, stage);
    return { found, surface, own: surface.isOwn ? surface.binding : (await stage.bind(found)).binding };
  });
  const { checked, description } = found.facts;
  if (checked === undefined)
    throw undecided(`The ${description} does not say whether it is on.`, { hint: "Click it instead." });
  const state = wanted ?? !checked;
  stage.performed.bindings.push(own);
  stage.performed.way = found.facts.selectedBy ? undefined : state ? "on" : "off";
  await stage.begin();
  if (checked === state) return;
  await pressOn(surface, stage);
  if (stage.scene.question) return;
  // A box may take its row away when ticked, or be drawn anew; only one that stays as it was has failed.
  const stayed = await stage.until(async () => {
    const now = await find().catch(() => undefined);
    if (now?.facts.checked === checked && (await stage.ask(found, "isConnected", found.id).catch(() => false)))
      throw failed(`The ${description} stayed ${checked ? "on" : "off"} when clicked.`);
    return now?.facts.checked === state;
  });
  if (!stayed) stage.performed.way = undefined;
}

function printChecked(way: string | undefined, [own]: Binding[], locator: (binding: Binding) => string): string[] {
  return own && (way === "on" || way === "off")
    ? [`await expect(${locator(own)}).${way === "on" ? "" : "not."}toBeChecked();`]
    : [];
}

export const tick = action({
  schema: z.object({ kind: z.literal("tick"), target: Target, /** Left out to toggle. */ on: z.boolean().optional() }),
  describe: ({ target, on }) => `${on === undefined ? "toggle" : on ? "tick" : "untick"} ${describeTarget(target)}`,
  perform: ({ target, on }, stage) => setChecked(() => stage.usable(target, "tick"), on, stage),
  print: (_, { way, bindings }, printer) => [...printer.calls(), ...printChecked(way, bindings, printer.locator)],
});

type Option = { option: Value; quoted?: boolean };

/** Throws unless the native list offers the option, and gives the call that selects it. */
async function nativeChoice(list: Found, { option, quoted }: Option, stage: Stage): Promise<() => Promise<void>> {
  const { options = [], description } = list.facts;
  const wanted = stage.text(option);
  const match =
    options.find(({ label }) => label === wanted) ?? options.find(({ label }) => nameKey(label) === nameKey(wanted));
  const candidates = options.slice(0, 12).map(({ label }) => `option "${label}"`);
  if (!match) throw (quoted ? failed : undecided)(`The ${description} has no option "${wanted}".`, { candidates });
  if (match.disabled) throw failed(`The option "${match.label}" is disabled.`);
  await assertReachable(list, stage);
  const { binding } = await stage.bind(list);
  const kept =
    list.facts.type === "select-multiple"
      ? options.filter(({ selected, label }) => selected && label !== match.label)
      : [];
  const label = stage.symbolise(match.label);
  return async () => {
    await stage.begin();
    await stage.call(binding, "selectOption", { labels: [...kept.map(({ label }) => [label]), label] });
  };
}

async function pickFromCustom(list: Found, { option, quoted }: Option, stage: Stage): Promise<void> {
  const target: Target = { name: option, quoted, kind: "option" };
  const surface = await stage.until(() => surfaceOf(list, stage));
  await stage.begin();
  if (!list.facts.expanded && list.facts.role !== "listbox") await pressOn(surface, stage);
  let hasSearched = false;
  const choice = await stage.until(async () => {
    // A long list shows an option only once it is searched for.
    if (
      !hasSearched &&
      (await stage.look(target, "pick")).matches.length === 0 &&
      (await isSettled(stage.scene, stage.settle))
    ) {
      const id = await stage.ask(list, "focused");
      const search = id === undefined ? undefined : await stage.examine({ frame: list.frame, id });
      hasSearched = true;
      if (search?.facts.typable && !search.facts.readonly) await stage.call("keyboard", "type", { value: option });
    }
    return surfaceOf(await stage.usable(target, "pick"), stage);
  });
  // The other options go when the list closes, and were never a message.
  await stage.scene.read(async () => stage.scene.flashes?.restart(stage.page));
  await pressOn(choice, stage);
}

/** What it takes to choose from this list, whichever sort it is. */
export async function choiceFrom(list: Found, option: Option, stage: Stage): Promise<() => Promise<void>> {
  return list.facts.options ? nativeChoice(list, option, stage) : () => pickFromCustom(list, option, stage);
}

/** With no list named, the option is a radio button, an option of one native list, or something to click. */
async function choiceAnywhere(option: Option, within: Target | undefined, stage: Stage): Promise<() => Promise<void>> {
  const target: Target = { name: option.option, quoted: option.quoted, within };
  const isOpen = (await stage.look(target, "pick")).matches.length > 0;
  if (!isOpen && (await stage.look(target, "tick")).matches.length > 0)
    return () => setChecked(() => stage.usable(target, "tick"), true, stage);
  const frame = stage.page.mainFrame();
  const lists = within || isOpen ? [] : await stage.ask({ frame }, "listsWith", stage.text(option.option));
  if (lists.length > 1)
    throw undecided(`${lists.length} lists offer ${quoteValue(option.option)}.`, {
      hint: `Name the list: Select ${quoteValue(option.option)} from "…".`,
    });
  if (lists[0] !== undefined) {
    const list = await stage.examine({ frame, id: lists[0] });
    if (list.facts.disabled) throw failed(`The ${list.facts.description} is disabled.`);
    return nativeChoice(list, option, stage);
  }
  const surface = await surfaceOf(await stage.usable(target, isOpen ? "pick" : "click"), stage);
  return async () => {
    await stage.begin();
    await pressOn(surface, stage);
  };
}

async function choiceIn(from: Target, option: Option, stage: Stage): Promise<() => Promise<void>> {
  const named: Target = { name: option.option, quoted: option.quoted };
  // "From the list" and "from the dropdown" mean the one that is open, or that has the option.
  if (!from.name && !from.within && !from.near && !from.ordinal && /^(dropdown|list|menu)$/.test(from.kind ?? "")) {
    const isNative =
      (await stage.ask({ frame: stage.page.mainFrame() }, "listsWith", stage.text(option.option))).length > 0;
    if (isNative || (await stage.look(named, "pick")).matches.length > 0)
      return choiceAnywhere(option, undefined, stage);
  }
  if (from.kind && KINDS[from.kind].holds && !(from.name && /^(list|menu)$/.test(from.kind)))
    return choiceAnywhere(option, from, stage);
  const list = await stage.usable(from, "choose");
  if (list.facts.isControl && !/group/.test(list.facts.role)) return choiceFrom(list, option, stage);
  // The name is a legend or a heading over radio buttons, or the face of a list that has no role.
  const group: Target = { ...from, kind: "section" };
  const isGroup = await stage.look({ ...named, within: group }, "click").then(
    ({ matches }) => matches.length > 0,
    () => false,
  );
  return isGroup ? choiceAnywhere(option, group, stage) : choiceFrom(list, option, stage);
}

export const select = action({
  schema: z.object({
    kind: z.literal("select"),
    option: Value,
    quoted: z.boolean().optional(),
    from: Target.optional(),
  }),
  describe: ({ option, from }) => `select ${quoteValue(option)}${from ? ` from ${describeTarget(from)}` : ""}`,
  async perform({ from, ...option }, stage) {
    const choose = await stage.until(() =>
      from ? choiceIn(from, option, stage) : choiceAnywhere(option, undefined, stage),
    );
    await choose();
  },
  print: (_, { way, bindings }, printer) => [...printer.calls(), ...printChecked(way, bindings, printer.locator)],
});
