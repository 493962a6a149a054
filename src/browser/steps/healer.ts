// What a recording knows of one step's elements: it notes them on a first run, and finds them again once they change.

import { isPassing, nameKey, wordsOf } from "../../model/name-key";
import { isCreatable, isNeighbour, neighboursOf } from "../../model/neighbours";
import type { Finding, Heal } from "../../model/performed";
import type { Facts, Purpose } from "../../model/query";
import { isRewording, keepsObject, reverses } from "../../model/rewording";
import { describeTarget, type Target } from "../../model/target";
import { visibleFrames } from "../find";
import type { Found, StepDriver } from "./step-driver";
import { isSettled } from "./waiting";

const MOST_OTHERS = 40;
const HEALABLE = /^(click|point|fill|choose|tick|upload|state|read)$/;

/** A link may become a button, but not a field. */
export function sortOf({ typable, options, checked, role }: Facts): Finding["sort"] {
  return typable || options || role === "combobox" ? "field" : checked === undefined ? "button" : "toggle";
}

/** What memory has in the place of a lost target. It wants to know if that was taken. */
export type Recollection = { as: Target; onTaken(): void };

export class Healer {
  readonly heals: Heal[] = [];
  /** Where the step found its element. A page may have been on its way when the step began. */
  url?: string;
  control?: { role: string; isOn?: boolean };
  readonly #findings: Map<string, Finding>;
  readonly #recorded: Set<string>;

  constructor(
    recorded: Finding[] = [],
    /** The heals of the whole run, by the target that was lost. */
    private readonly shared = new Map<string, Target>(),
    private readonly recall?: (lost: Target) => Promise<Recollection | undefined>,
  ) {
    this.#findings = new Map(recorded.map((finding) => [finding.target, finding]));
    this.#recorded = new Set(this.#findings.keys());
  }

  get findings(): Finding[] {
    return [...this.#findings.values()];
  }

  isRecorded(target: Target): boolean {
    return this.#recorded.has(describeTarget(target));
  }

  /** The target as it was last healed. */
  aim(target: Target): Target {
    return this.#findings.get(describeTarget(target))?.as ?? target;
  }

  /** An id or a position may pass to a control that does something else: "Cancel order" in the place of "Place order". */
  isUsurped(target: Target, { name, isControl }: Facts): boolean {
    const finding = this.isRecorded(target) ? this.#findings.get(describeTarget(target)) : undefined;
    if (!finding?.name || !name || !isControl || target.quoted || target.ordinal || finding.as) return false;
    return nameKey(name) !== nameKey(finding.name) && (isNeighbour(finding, name) || reverses(finding.name, name));
  }

  async note(target: Target, found: Found, driver: StepDriver): Promise<void> {
    const key = describeTarget(target);
    const { isControl, role, checked, expanded } = found.facts;
    this.url = driver.page.url();
    this.control = isControl ? { role, isOn: checked ?? expanded } : undefined;
    if (this.#findings.has(key) || !isControl) return;
    const { name = "" } = found.facts;
    const { names, heading, isConsent } = await driver.ask(found, "neighbours", found.id, wordsOf(name)[0] ?? "");
    const values = driver.context.variables.recognisable().map(([, value]) => value);
    const isLasting = (text: string): boolean => !isPassing(text, "") && !values.some((value) => text.includes(value));
    const others = names.filter((other) => nameKey(other) !== nameKey(name) && isLasting(other));
    // Those that could be taken for it later must all be there.
    const kept = others
      .toSorted((a, b) => Number(isRewording(name, b)) - Number(isRewording(name, a)))
      .slice(0, MOST_OTHERS);
    this.#findings.set(key, {
      target: key,
      name: isLasting(name) ? name : "",
      sort: sortOf(found.facts),
      ...neighboursOf(name, kept),
      ...(heading && isLasting(heading) && { heading }),
      ...(isConsent && { isConsent }),
    });
  }

  /** The one element that the recorded one has become, once the page has settled without it. */
  async heal(target: Target, purpose: Purpose, driver: StepDriver): Promise<Found | undefined> {
    const finding = this.#findings.get(describeTarget(target));
    if (
      !finding ||
      !this.isRecorded(target) ||
      !HEALABLE.test(purpose) ||
      !(await isSettled(driver.browsing, driver.settle))
    )
      return;
    const fits = async (as: Target): Promise<{ as: Target; found: Found }[]> => {
      const { matches } = await driver.search(as, purpose);
      const all = await Promise.all(matches.slice(0, 2).map((match) => driver.examine(match)));
      return all
        .filter(({ facts }) => sortOf(facts) === finding.sort && !isNeighbour(finding, facts.name ?? ""))
        .map((found) => ({ as, found }));
    };
    const known = [finding.as && target, this.shared.get(finding.target)].filter((one) => one !== undefined);
    let recollection: Recollection | undefined;
    const recalled = async (): Promise<Target[]> => {
      recollection = await this.recall?.(target);
      return recollection ? [recollection.as] : [];
    };
    const reworded = (): Promise<Target[]> => this.#reworded(target, finding, driver);
    for (const targets of [...known.map((one) => async () => [one]), reworded, recalled]) {
      const [only, other] = (await Promise.all((await targets()).map(fits))).flat();
      if (!only || other || (only.as === target && this.isUsurped(target, only.found.facts))) continue;
      if (targets === recalled && reverses(finding.name, only.found.facts.name ?? "")) continue;
      if (only.as !== target && (await this.#strays(finding, only.found, driver))) continue;
      this.heals.push({ before: describeTarget(this.aim(target)), after: describeTarget(only.as) });
      this.#findings.set(finding.target, { ...finding, as: only.as === target ? undefined : only.as });
      // The run's heals serve checks and other pages too, which memory's must not.
      if (recollection) recollection.onTaken();
      else if (only.as !== target) this.shared.set(finding.target, only.as);
      return only.found;
    }
  }

  /** Whether a candidate stands in another section than the recorded one, or would destroy something else. */
  async #strays(finding: Finding, candidate: Found, driver: StepDriver): Promise<boolean> {
    const { name, heading } = finding;
    const around = await driver.ask(candidate, "surroundings", candidate.id);
    const topics = [...around.headings, ...around.labels].flatMap(wordsOf);
    return (
      (heading !== undefined && around.heading !== heading && around.headings.includes(heading)) ||
      !keepsObject(name, candidate.facts.name ?? "", (word) => topics.includes(word) || isCreatable(finding, word))
    );
  }

  /** It starts from the line's words and the first recorded name, so that heals cannot drift step by step. */
  async #reworded(target: Target, { name: recorded }: Finding, driver: StepDriver): Promise<Target[]> {
    const bases = [target.name ? driver.text(target.name) : "", recorded].filter(Boolean);
    const frames = await driver.browsing.read(() => visibleFrames(driver.page.mainFrame()));
    const lists = await Promise.all(
      frames.flatMap((frame) => bases.map((base) => driver.ask({ frame }, "controlsWith", wordsOf(base)[0] ?? ""))),
    );
    const names = lists.flat().filter((name) => bases.some((base) => isRewording(base, name)));
    const { within, near, kind, ordinal } = target;
    const place = { within, near, ...(target.name && { kind, ordinal }) };
    return [...Map.groupBy(names, nameKey).values()].map(([name = ""]) =>
      JSON.parse(JSON.stringify({ ...place, name: driver.symbolise(name), quoted: true })),
    );
  }
}
