// What a session's steps show of a site: its selectors, its controls, the ways between its pages and its slow moments.

import type { Event } from "../../model/event";
import { lastingHashes } from "../../model/neighbours";
import { bindingOf, selectorOf } from "../../model/selector";
import { enters, isCheck, isNegated, targetsOf, traitsOf } from "../../model/step";
import { describeTarget, scopesOf } from "../../model/target";
import type { HiddenValues } from "../../sessions/hidden-values";
import type { Place, Places } from "./place";
import { isPublic } from "./privacy";
import { RECORD } from "./self-contained";
import type { Observed } from "./stamp";

/** A shorter wait is only the runner's own pace. */
const SHORTEST_WAIT_MS = 500;

export class SiteFacts {
  /** A check's elements are named by what it expects, which memory does not keep. */
  readonly #actions: Event[];

  constructor(
    private readonly events: Event[],
    private readonly places: Places,
    private readonly hidden: HiddenValues,
  ) {
    this.#actions = events.filter(({ step }) => !isCheck(step) && !traitsOf(step).isOptional);
  }

  selectors(): Observed<"selector_history">[] {
    return this.#actions.flatMap((event) => {
      const [place, target, selector] = [this.#placeOf(event), this.#targetOf(event), this.#selectorOf(event)];
      const succeeded = event.status === "passed";
      if (!place || !target || event.status === "error" || (succeeded && !selector)) return [];
      return { ...place, target, selector: (succeeded && selector) || "", succeeded, about: target };
    });
  }

  controls(): Observed<"page_model">[] {
    return this.#actions.flatMap((event) => {
      const [place, selector, [finding, other] = []] = [
        this.#placeOf(event),
        this.#selectorOf(event),
        event.performed?.found,
      ];
      if (event.status !== "passed" || !place || !selector || !finding || other || !event.control) return [];
      // A heal leaves the old name in the finding.
      if (finding.as || !this.#targetOf(event) || !this.#isPublic(finding.name)) return [];
      const { name, sort } = finding;
      const fingerprint = [sort, ...lastingHashes(finding)].join(" ");
      const { role } = event.control;
      return { ...place, role, name, selector, fingerprint, about: [role, name || selector] };
    });
  }

  transitions(): Observed<"page_transitions">[] {
    return this.#actions.flatMap((action) => {
      const [from, to] = [this.#placeOf(action), this.#placeOf(this.#after(action).at(-1))];
      if (!from || !to || Bun.deepEquals(from, to) || action.status !== "passed" || enters(action.step, "address"))
        return [];
      const [to_page, triggered_by] = [(to.domain === from.domain ? "" : to.domain) + to.page, this.#describe(action)];
      return { ...from, to_page, triggered_by, about: [to_page, triggered_by] };
    });
  }

  /** From the start of an action until the first check after it held. */
  waits(): Observed<"waits">[] {
    return this.#actions.flatMap((action) => {
      const [next] = this.#after(action);
      const place = this.#placeOf(enters(action.step, "address") ? next : action);
      // An absence and a count wait for quiet, however quick the page is.
      const isAwaited = next && isCheck(next.step) && !isNegated(next.step) && traitsOf(next.step).reads !== "count";
      const own = traitsOf(action.step).awaitsLoad ? action.duration : 0;
      const duration_ms = own + (isAwaited && next.status === "passed" ? next.duration : 0);
      if (!place || action.status !== "passed" || action.performed?.heals || duration_ms < SHORTEST_WAIT_MS) return [];
      const waited_after = this.#describe(action);
      return { ...place, waited_after, duration_ms, about: waited_after };
    });
  }

  /** The events that follow an action, up to and with the next action. */
  #after(action: Event): Event[] {
    const rest = this.events.slice(this.events.indexOf(action) + 1);
    return rest.slice(0, rest.findIndex(({ step }) => !isCheck(step)) + 1 || undefined);
  }

  #placeOf(event?: Event): Place | undefined {
    return event?.echoesSecret ? undefined : this.places.of(event?.url);
  }

  /** What goes by a variable is another element in another test. */
  #isPublic(text: string): boolean {
    return !text.includes("{{") && isPublic(text, this.hidden);
  }

  /** A record, or whatever comes first in a list, is named by the app's data, which another test may have typed. */
  #targetOf({ step }: Event): string | undefined {
    const [target] = targetsOf(step);
    if (!target || target.near) return;
    const isData = [target, ...scopesOf(target)].some(({ kind = "", ordinal }) => ordinal || RECORD.test(kind));
    const text = describeTarget(target);
    return !isData && this.#isPublic(text) ? text : undefined;
  }

  #selectorOf(event: Event): string | undefined {
    const binding = bindingOf(event) ?? [];
    const parts = binding.flatMap(({ is = "", text = [] }) => [is, ...text]);
    return parts.every((part) => typeof part === "string" && this.#isPublic(part)) ? selectorOf(binding) : undefined;
  }

  #describe(event: Event): string {
    const { step } = event;
    return [step.kind, traitsOf(step).variant?.(step), !event.echoesSecret && this.#targetOf(event)]
      .filter(Boolean)
      .join(" ");
  }
}
