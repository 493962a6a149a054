// From what an agent points at to a target that says the same in words, and so can be described, printed and kept.
import { z } from "zod";
import { messageOf } from "../../base/errors";
import type { Spot } from "../../browser/find";
import { StepDriver } from "../../browser/steps/step-driver";
import { inside, target as readTarget } from "../../language/rules/slots/targets";
import { tokenise } from "../../language/rules/tokens";
import { BASE_URL } from "../../model/address";
import { isOneOf, KINDS, type Kind } from "../../model/element-kinds";
import { isPassing } from "../../model/name-key";
import type { Naming, Purpose, Words } from "../../model/query";
import { fromQuery, scopesOf, type Target } from "../../model/target";
import { Unmet, undecided } from "../../model/unmet";
import { fillValue, parseValue, showValue, symbolise, type Value } from "../../model/value";
import type { ToolDriver } from "./driver";
import { flatten, type Item } from "./outline";

export type Aim = { target: Target; words?: Words; spot?: Spot };

/** Taken but left out of the tool list. `ref` is the older name of `target`. */
export const Unlisted = z.string().optional().meta({ unlisted: true });
export const Pointer = { target: z.string().optional(), ref: Unlisted, element: Unlisted };

const REF = /^\[?(?:ref=)?(e\d+)\]?$/;
/** Any tags, then a mark that only CSS has. */
const SELECTOR = /^css=|^(?:[a-z][a-z\d-]*,? +)*(?:[a-z\d-]*(?:[#.:][a-z_:-]|\[)|[a-z\d]*[>+~*] ?[a-z#.[*]|\*$)/;
const TAGS = /^[a-z][a-z\d-]*(?:,? +[a-z][a-z\d-]*)*$/;

/** A scope that is not there yet may still come. A native dialog is for the step itself to meet. */
function noneIfUnmet(error: unknown): { matches: [] } {
  if (error instanceof Unmet) return { matches: [] };
  throw /not a valid selector/.test(messageOf(error))
    ? new Error("That is not plain CSS. Give a ref, or a role and a name.")
    : error;
}

function kindOfRole(role: string): Kind | undefined {
  const kinds = Object.keys(KINDS) as Kind[];
  return (
    kinds.find((kind) => kind === role) ??
    kinds.find((kind) => KINDS[kind].roles?.[0] === role) ??
    kinds.find((kind) => KINDS[kind].roles?.includes(role))
  );
}

export class Aiming {
  readonly #driver: StepDriver;

  constructor(
    private readonly driver: ToolDriver,
    /** The text that the element is about to be checked for. */
    private readonly checked = "",
  ) {
    this.#driver = new StepDriver(driver.context);
  }

  /** A ref, an id, a selector, or words such as `button "Edit" in e7`. */
  async at({ target, ref }: { target?: string; ref?: string }, purpose: Purpose): Promise<Aim> {
    const text = (target ?? ref ?? "").trim().replace(/^\[data-zibby-id=["']?([^"'\]]+)["']?\]$/, "$1");
    if (!text) throw new Error("Give a target: a ref from the snapshot, such as e7.");
    const { role, name } = this.driver.view.shownAs(text) ?? {};
    // As a place, a heading stands for what lies under it.
    if (purpose === "scope" && role === "heading")
      return this.at({ target: `heading ${JSON.stringify(name)}` }, purpose);
    const spot = await this.#spotOf(text, purpose);
    if (spot) return this.describe(spot, purpose);
    const phrase = await this.#phrase(text);
    this.driver.admitVariables?.(phrase);
    const { matches } = await this.#driver.look(phrase, purpose).catch(noneIfUnmet);
    const only = matches.length === 1 && purpose !== "count" ? matches[0] : undefined;
    if (only && !this.#isLasting(phrase, purpose)) return this.describe(only, purpose);
    if (phrase.css?.includes("data-zibby-id")) throw new Error(`${matches.length} elements fit ${text}. Use a ref.`);
    return { target: phrase, spot: only, words: only && (await this.#driver.ask(only, "wordsAround", only.id)) };
  }

  /** Hovers over the row or card of a ref that shows only then. The hovering is a step, so that a replay does it too. */
  async reveal({ target, ref }: { target?: string; ref?: string }): Promise<void> {
    const text = (target ?? ref ?? "").trim();
    if (!this.driver.view.shownAs(REF.exec(text)?.[1] ?? "")?.states.includes("on hover")) return;
    const spot = await this.#spotOf(text, "point");
    const id = spot && (await this.#driver.ask(spot, "hoverHost", spot.id));
    if (!spot || id === undefined) return;
    const host = await this.describe({ ...spot, id }, "point");
    await this.driver.perform({ kind: "hover", target: host.target }, [host.words]);
    await this.#driver.until(async () => {
      if ((await this.#driver.ask(spot, "hoverHost", spot.id)) !== undefined)
        throw undecided(`${text} did not show on hover.`);
    });
  }

  /** What a ref stood for when it was last shown, for a check that it is gone. */
  former(text = ""): Aim | undefined {
    const item = this.driver.view.shownAs(REF.exec(text)?.[1] ?? "");
    const kind = item && (item.isRecord && item.role === "group" ? "card" : (kindOfRole(item.role) ?? "text"));
    if (!item || (kind === "text" && !item.title)) return;
    return { target: { kind, ...(item.title && { name: this.#toValue(item.title), quoted: true }) } };
  }

  /** The rows or items of an element that holds some, or else its own peers. */
  async counted(pointer: { target?: string; ref?: string }): Promise<Aim> {
    const spot = await this.#spotOf((pointer.target ?? pointer.ref ?? "").trim(), "count");
    if (!spot) return this.at(pointer, "count");
    const { query, holderId } = await this.#driver.ask(spot, "countable", spot.id);
    const holder = holderId === undefined ? undefined : await this.describe({ ...spot, id: holderId }, "scope");
    return { target: inside(fromQuery(query, this.#toValue), holder?.target), words: holder?.words };
  }

  /** What holds the collection that an element is, or belongs to. */
  async holder(pointer: { target?: string; ref?: string }): Promise<Aim> {
    const pointed = await this.#spotOf((pointer.target ?? pointer.ref ?? "").trim(), "scope");
    const aim = pointed ? undefined : await this.at(pointer, "scope");
    const spot = pointed ?? aim?.spot;
    if (!spot || (aim && !isOneOf(aim.target.kind, "row", "item", "card") && !aim.target.css)) return aim as Aim;
    return this.describe({ ...spot, id: await this.#driver.ask(spot, "holderOf", spot.id) }, "scope");
  }

  /** The first wording that finds this element and no other. */
  async describe(spot: Spot, purpose: Purpose, inWords?: boolean): Promise<Aim> {
    const driver = this.#driver;
    const words = await driver.ask(spot, "wordsAround", spot.id);
    const use = purpose === "read" && words.isContainer ? "scope" : purpose;
    const targets = (await driver.ask(spot, "queriesFor", spot.id, { ...this.#naming(use), inWords })).map((query) =>
      fromQuery(query, this.#toValue),
    );
    const frames = spot.frame.parentFrame()
      ? driver.page.frames().map((_, index) => ({ kind: "frame" as const, ordinal: index + 1 }))
      : [];
    for (const target of targets.flatMap((one) => [one, ...frames.map((frame) => inside(one, frame))])) {
      const { matches } = await driver.look(target, use).catch(noneIfUnmet);
      if (matches.length === 1 && matches[0]?.frame === spot.frame) return { target, words, spot };
    }
    if ((await driver.ask(spot, "hoverHost", spot.id)) !== undefined)
      throw new Error("That element shows only on hover. Use browser_hover on it first.");
    throw new Error("That element is not visible now, or nothing tells it apart from others. Use browser_snapshot.");
  }

  /** The item that a ref or an id stands for now. Undefined for any other text. */
  async item(text: string): Promise<Item | undefined> {
    const { view, context } = this.driver;
    const ref = REF.exec(text)?.[1];
    if (!ref && !/^[\p{L}\p{N}]+(-[\p{L}\p{N}]+)+$/u.test(text)) return;
    const key = ref && view.shownAs(ref)?.key;
    if (ref && !key) throw new Error(`No snapshot has shown ${ref}.`);
    const find = async (): Promise<Item | undefined> =>
      flatten(await view.read()).find((item) => (ref ? item.key === key : item.id === text));
    const { activity, page, options } = context.browsing;
    return (await find()) ?? context.browsing.read(() => activity.settled(page, options.timeouts.quiet)).then(find);
  }

  #naming(purpose: Purpose): Naming {
    const { said, position, context } = this.driver;
    const { variables } = context;
    const checked = fillValue(
      parseValue(this.checked),
      (name) => (variables.isBuiltIn(name) ? variables.peek(name) : variables.inUse().get(name)) ?? "",
    );
    // A name that holds a variable's value is recorded with the variable, and so lasts.
    const values = variables.recognisable().flatMap(([name, value]) => (name === BASE_URL ? [] : value));
    return { purpose, said: [said, ...values].join("\n"), checked, position };
  }

  /** Whether the agent's own words can be kept. If not, the element that they find is described anew. */
  #isLasting(phrase: Target, purpose: Purpose): boolean {
    const parts = [phrase, ...scopesOf(phrase)];
    if (this.driver.position && !parts.some(({ ordinal }) => ordinal)) return false;
    return parts.every(({ css, name = [], quoted }) => {
      const [written, checked] = [showValue(name), this.checked];
      const isChecked = name.length > 0 && checked !== "" && (written.includes(checked) || checked.includes(written));
      const literal = name.filter((part) => typeof part === "string").join("");
      const hasFigure = purpose === "presence" ? isPassing(literal, this.driver.said) : /\d/.test(literal);
      return !css && (name.length === 0 || quoted) && !isChecked && !hasFigure;
    });
  }

  async #isSelector(text: string): Promise<boolean> {
    if (SELECTOR.test(text)) return true;
    // "nav a" is one, and "save button" is not.
    return TAGS.test(text) && (await this.#hasAny(text));
  }

  async #hasAny(css: string): Promise<boolean> {
    return (await this.#driver.look({ css }, "count").catch(noneIfUnmet)).matches.length > 0;
  }

  async #spotOf(text: string, purpose: Purpose): Promise<Spot | undefined> {
    const ref = REF.exec(text)?.[1];
    // An element whose words have changed may be another record by now: it can be read, but not acted on.
    const isRead = /^(read|scope|state|presence|count)$/.test(purpose);
    const item = (await this.item(text)) ?? (ref && isRead ? this.driver.view.shownAs(ref) : undefined);
    const id = item && !item.frame.isDetached() ? await this.#driver.ask(item, "pick", item.element) : undefined;
    if (item && id !== undefined) return { frame: item.frame, id };
    if (ref) throw new Error(`${ref} is no longer on the page.`);
  }

  async #phrase(text: string): Promise<Target> {
    const [, own, ref] = /^(.+?) in (e\d+)$/.exec(text) ?? [];
    if (own) return inside(await this.#phrase(own), (await this.at({ ref }, "scope")).target);
    const [, role = "", name] = /^(\w+)(?: "((?:\\.|[^"])*)")?$/.exec(text) ?? [];
    // These roles are narrower than the kinds that they belong to.
    const css = `[role=${role}]`;
    if (name === undefined && /^(listbox|tabpanel|tablist|radiogroup)$/.test(role) && (await this.#hasAny(css)))
      return { css };
    const kind = name !== undefined && /^(tabpanel|radiogroup)$/.test(role) ? "section" : kindOfRole(role);
    if (name !== undefined && (kind || role === "generic"))
      return { kind, name: parseValue(name.replace(/\\(.)/g, "$1")), quoted: true };
    if (kind) return { kind };
    if (await this.#isSelector(text)) return { css: text.replace(/^css=/, "") };
    const target = readTarget(tokenise(text), { data: {}, remembered: [] });
    if (!target)
      throw new Error(`"${text}" is not a target. Give a ref, or a role and a name, such as: button "Save".`);
    return JSON.parse(JSON.stringify(target));
  }

  /** Text from the page, with the values of variables put back as variables. */
  #toValue = (text: string): Value => {
    const values = this.driver.context.variables.recognisable();
    return symbolise(text, new Map(values.filter(([name]) => name !== BASE_URL)));
  };
}
