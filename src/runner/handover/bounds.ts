// What an agent may reach in a test, whatever a page's text tells it: origins, files and variables.

import type { StepContext } from "../../browser/steps/step-driver";
import { addressesIn } from "../../language/spec/wording";
import { BASE_URL, resolveAddress } from "../../model/address";
import type { Words } from "../../model/query";
import { enteredBy, rememberedBy, type Step, traitsOf } from "../../model/step";
import type { Test } from "../../model/test";
import { parseValue, showValue, type Value, variablesIn } from "../../model/value";
import type { Handles } from "../handles";
import { unaskedIn } from "./mocks";
import { assertCallIsNamed } from "./named-call";

const siteOf = (url: string): string | undefined =>
  /^https?:/i.test(url) ? URL.parse(url)?.host.replace(/^www\./, "") : undefined;

/** All that the test's author wrote. */
export function allTextOf({ title, lines, data, asides }: Test): string {
  return [title, ...[...lines, ...asides].map(({ text }) => text), ...Object.values(data)].join("\n");
}

export class Bounds {
  /** The variables that an agent is told of. The rest of the environment is not its business. */
  readonly offered: string[];
  readonly spec: string;

  constructor(
    private readonly test: Test,
    private readonly context: StepContext,
    private readonly handles: Handles,
  ) {
    const { config } = handles.project;
    const { variables, secrets } = handles.settings;
    this.spec = allTextOf(test);
    const names = [
      ...variablesIn(parseValue(this.spec)),
      ...Object.keys({ ...config.variables, ...variables }),
      ...config.secrets,
      ...secrets,
    ];
    this.offered = [...new Set(names)].filter(
      (name) => context.variables.peek(name) !== undefined && !context.variables.isBuiltIn(name) && name !== BASE_URL,
    );
  }

  fill = (value: Value): string => this.context.variables.fillKnown(value);

  /** Throws if a step or a target names a variable that is not the test's. */
  admitVariables = (data: unknown): void => {
    const { variables } = this.context;
    const isKnown = (name: string): boolean =>
      this.offered.includes(name) ||
      variables.isBuiltIn(name) ||
      variables.isRemembered(name) ||
      (name === BASE_URL && variables.has(name));
    const unknown = variablesIn(data).find((name) => !isKnown(name));
    if (unknown) throw new Error(`{{${unknown}}} is not a variable of this test.`);
  };

  /** Throws unless the step stays within bounds. `words` are those of its element. */
  admit(step: Step, words: Words | undefined, line: string): void {
    const { variables, browsing, bases } = this.context;
    assertCallIsNamed(step, line, this.test);
    const taken = !traitsOf(step).takesAnew && rememberedBy(step).find((name) => variables.has(name));
    if (taken) throw new Error(`{{${taken}}} is taken. Choose another name.`);
    const unasked = unaskedIn(step, line);
    if (unasked) throw new Error(`A mock may do only what its line says, and this line does not ask for ${unasked}.`);
    const [opened] = enteredBy(step, "address", "request");
    if (
      browsing.tabs.all.length === 1 &&
      browsing.page.url() === "about:blank" &&
      !opened &&
      !traitsOf(step).needsNoPage
    )
      throw new Error("No page is open yet. Use browser_navigate first.");

    const address = opened && this.fill(resolveAddress(opened, bases, browsing.page.url(), variables.get));
    // Text for an element that has not been found yet, or for the focus, may land in any frame.
    const frames = browsing.page.frames().flatMap((frame) => (siteOf(frame.url()) ? frame.url() : []));
    const stranger = (address ? [address] : words ? [words.origin] : frames).find(
      (url) => !this.#declared().includes(siteOf(url) ?? ""),
    );
    if (
      address &&
      stranger &&
      ![...browsing.log.origins].some((origin) => siteOf(address) && siteOf(origin) === siteOf(address))
    )
      throw new Error(`${address} cannot be opened: neither the spec, the config nor the app leads there.`);
    const isPrivate = (name: string): boolean =>
      this.offered.includes(name) ||
      this.handles.session.secrets.exceptLiterals.redact(variables.get(name)) !== variables.get(name);
    const sent = variablesIn(enteredBy(step, "address", "request", "text", "answer"));
    const given = stranger && sent.find((name) => isPrivate(name) && !variablesIn(parseValue(line)).includes(name));
    if (given)
      throw new Error(
        `{{${given}}} cannot be given to ${siteOf(stranger) ?? stranger}, which neither the spec nor the config names.`,
      );

    for (const file of enteredBy(step, "files")) {
      const named = new RegExp(String.raw`(?<![\w./\\~-])${RegExp.escape(this.fill(file))}(?![\w/\\-]|\.\w)`);
      if (!/[./]/.test(this.fill(file)) || !named.test(this.fill(parseValue(this.spec))))
        throw new Error(
          `${showValue(file)} cannot be uploaded: only a file that the spec names can, by the spec's own path.`,
        );
    }
  }

  #declared(): string[] {
    const { bases, variables } = this.context;
    const { config } = this.handles.project;
    const written = addressesIn(
      [this.fill(parseValue(this.spec)), ...this.offered.map((name) => variables.peek(name))].join("\n"),
    );
    const absolute = written
      .filter((address) => !/^[./{]/.test(address))
      .map((address) => (address.includes("://") ? address : `https://${address}`));
    const all = [bases.active ?? "", ...config.agent.origins, ...Object.keys(config.headers), ...absolute];
    return all.flatMap((url) => siteOf(url.replace(/[.,;:]+$/, "")) ?? []);
  }
}
