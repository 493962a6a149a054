// From a gesture to its line. Where there can be none, it throws an error that says so.
import type { Frame } from "playwright-core";
import { ZibbyError } from "../../../base/errors";
import { ask } from "../../../browser/find";
import type { StepContext } from "../../../browser/steps/step-driver";
import type { Purpose } from "../../../model/query";
import type { LiveDraft } from "../../../suite/live-draft/live-draft";
import { quoted, spellerFor } from "../../../suite/live-draft/page-names";
import type { Notice } from "../views";
import type { GestureOf, HandScope } from "./gestures";
import { newVariableFor, variableFor } from "./passwords";
import { pressOf, spotOf, stepOf, wordsFor } from "./wording";

/** A menu or a tooltip that hovering has opened closes within this time of the pointer's leaving. */
const CLOSING_MS = 1_000;
/** A button asks for its file within this time of the end of its line. */
const ASKING_MS = 2_000;
const BY_HAND = "Write that line by hand.";

/** What the recorder needs of its editor. */
export type Sheet = {
  /** Adds the line at the cursor, and resolves when it has run. */
  addAndRun(line: string, inPlaceOf?: string): Promise<void>;
  /** Adds a line that the person has carried out. */
  addDone(line: string, meant?: string): void;
  tell(notice: Notice): void;
  complain(error: unknown): void;
  redraw(): void;
};

type Field = { words?: string; meant: string; isList: boolean };
/** What has asked for a file, and the line that clicked it, which the upload takes the place of. */
type Chooser = { words?: string; click?: string };

const noLine = (why: string, hint = BY_HAND): ZibbyError => new ZibbyError(`No line was added, since ${why}.`, hint);
const noWords = (what: string): ZibbyError => noLine(`no words tell the ${what} from the rest of the page`);
const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** A tooltip would be taken for the icon that it names, and in a run it does not show. */
async function leaveTooltips(frame: Frame): Promise<void> {
  const tooltips = frame.locator("[role=tooltip]:not(:hover)").filter({ visible: true });
  if ((await tooltips.count()) === 0) return;
  await frame.page().mouse.move(0, 0);
  await tooltips
    .first()
    .waitFor({ state: "hidden", timeout: CLOSING_MS })
    .catch(() => {});
}

export class LineWriter {
  readonly #fields = new Map<number, Field>();
  #chooser?: Chooser;

  constructor(
    private readonly draft: LiveDraft,
    private readonly sheet: Sheet,
  ) {}

  get wantsFile(): boolean {
    return this.#chooser !== undefined;
  }

  get #context(): StepContext {
    const { live } = this.draft;
    if (!live) throw noLine("the browser has closed", "Run from the top.");
    return live.context;
  }

  holdsSecret(text: string): boolean {
    return this.draft.secrets?.exceptLiterals.redact(text) !== text;
  }

  async click({ how, held, element, hovers }: GestureOf<"click">, frame: Frame): Promise<void> {
    const spot = await spotOf(element, frame);
    const { checked, role, type } = await ask(frame, "facts", spot.id);
    if (type === "file")
      return this.#setChooser({
        words: await wordsFor(spot, "upload", (to) => `Upload "a.txt" to ${to}`, this.#context),
      });
    const isToggle = !how && held.length === 0 && checked !== undefined && /^(checkbox|radio|switch)$/.test(role);
    if (isToggle && checked && role === "radio") return;
    const click = capitalised([...held, how, "click"].filter(Boolean).join("-"));
    const verb = isToggle ? (checked ? "Untick" : "Tick") : click;
    if (!stepOf(`${verb} "a"`, []))
      throw noLine(`the rules read no ${verb}`, "An agent can run such a line, if you write it.");
    if (hovers.length === 0) await leaveTooltips(frame);
    const words = await this.#wordsFor(element, frame, isToggle ? "tick" : "click", verb);
    await this.#hover(hovers, frame);
    const [line, page] = [`${verb} ${words}`, frame.page()];
    // Only a click shows whether a button asks for a file.
    const onChooser = (): void => this.#setChooser({ words, click: line });
    page.once("filechooser", onChooser);
    await this.#run(line).finally(() => setTimeout(() => page.off("filechooser", onChooser), ASKING_MS));
  }

  async drag({ element, to, hovers }: GestureOf<"drag">, frame: Frame): Promise<void> {
    const source = await this.#wordsFor(element, frame, "point", "Hover over");
    const destination = await this.#wordsFor(to, frame, "point", "Hover over");
    await this.#hover(hovers, frame);
    await this.#run(`Drag ${source} to ${destination}`);
  }

  refuse({ was }: GestureOf<"aimless">): never {
    throw was === "click"
      ? noLine("nothing with a name is where you clicked", "To close a menu, press Escape or click a text beside it.")
      : noLine("a line can only drag one thing onto another", 'For a slider, write: Set "Volume" to 7');
  }

  async key({ key, held, element }: GestureOf<"key">, frame: Frame): Promise<void> {
    const press = pressOf([...held, held.length > 0 ? capitalised(key) : key].join("+"));
    if (!press) throw noLine("no line can spell that key");
    const place = element !== undefined && (await this.#wordsFor(element, frame, "state", `${press} in`));
    await this.#run(place ? `${press} in ${place}` : press);
  }

  async nameField({ element }: GestureOf<"focus">, frame: Frame): Promise<void> {
    if (this.#fields.get(element)?.words) return;
    const spot = await spotOf(element, frame);
    const { options, description } = await ask(frame, "facts", spot.id);
    const isList = options !== undefined;
    const lineOf = (words: string): string => (isList ? `Select "a" from ${words}` : `Type "a" into ${words}`);
    const words = await wordsFor(spot, isList ? "choose" : "fill", lineOf, this.#context);
    this.#fields.set(element, { words, meant: description, isList });
  }

  async visit({ element }: GestureOf<"visit">, frame: Frame): Promise<void> {
    const words = await this.#wordsFor(element, frame, "click", "Click");
    this.sheet.addDone(this.#withoutSecrets(`Click ${words}`), this.#fields.get(element)?.meant);
  }

  async enter({ element, text, isPassword }: GestureOf<"enter">): Promise<void> {
    const { words, meant = "field", isList } = this.#fields.get(element) ?? {};
    const context = this.#context;
    // The next time, the page around it may be another.
    this.#fields.delete(element);
    if (!words) throw noWords(meant);
    const value = isList
      ? spellerFor(context, this.draft.secrets)(text)
      : text && (await this.#valueFor(text, isPassword));
    const line = isList ? `Select ${value} from ${words}` : text ? `Type ${value} into ${words}` : `Clear ${words}`;
    if (value === undefined || !stepOf(line, [...context.variables.inUse().keys()]))
      throw noLine(`no line can spell what went into the ${meant}`);
    context.history.mentioned.add(text);
    this.sheet.addDone(this.#withoutSecrets(line), meant);
  }

  answer({ accepts, text }: GestureOf<"answer">): void {
    const typed = text && quoted(text);
    const line = typed ? `Type ${typed} in the prompt` : accepts ? "Accept the dialog" : "Dismiss the dialog";
    this.sheet.addDone(this.#withoutSecrets(line));
  }

  async upload(file?: string): Promise<void> {
    const chooser = this.#chooser;
    this.#setChooser(undefined);
    if (!chooser || !file) return;
    const name = quoted(file);
    if (!name) throw noLine("no line can spell that file's name");
    const line = chooser.words ? `Upload ${name} to ${chooser.words}` : `Upload ${name}`;
    await this.#run(line, chooser.click);
  }

  async #wordsFor(element: number, frame: Frame, purpose: Purpose, verb: string): Promise<string> {
    const spot = await spotOf(element, frame);
    const words = await wordsFor(spot, purpose, (words) => `${verb} ${words}`, this.#context);
    if (!words) throw noWords((await ask(frame, "facts", spot.id)).description);
    return words;
  }

  /** Takes the pointer away, and writes a line for each hover whose work is then undone. */
  async #hover(hovers: GestureOf<"click">["hovers"], frame: Frame): Promise<void> {
    const last = hovers.at(-1);
    if (!last) return;
    // Once the menu has closed, what is in it has no words.
    const wordings = await Promise.allSettled(
      hovers.map(({ over }) => this.#wordsFor(over, frame, "point", "Hover over")),
    );
    const isGone = (element: number): boolean => !(window as unknown as HandScope).zibbyHand?.isShown(element);
    await frame.page().mouse.move(0, 0);
    await frame.waitForFunction(isGone, last.brings, { timeout: CLOSING_MS }).catch(() => {});
    const areGone = await Promise.all(hovers.map(({ brings }) => frame.evaluate(isGone, brings)));
    if (!areGone.at(-1)) return;
    for (const wording of wordings.filter((_, at) => areGone[at])) {
      if (wording.status === "rejected") throw wording.reason;
      await this.#run(`Hover over ${wording.value}`);
    }
  }

  async #run(line: string, inPlaceOf?: string): Promise<void> {
    this.#setChooser(undefined);
    await this.sheet.addAndRun(this.#withoutSecrets(line), inPlaceOf);
  }

  #setChooser(chooser: Chooser | undefined): void {
    this.#chooser = chooser;
    this.sheet.redraw();
  }

  async #valueFor(text: string, isPassword: boolean): Promise<string | undefined> {
    const [{ variables }, { handles }] = [this.#context, this.draft.runContext];
    const isSecret = isPassword || this.holdsSecret(text);
    const known = isSecret || text.length > 3 ? await variableFor(text, variables, handles) : undefined;
    if (!known && !isSecret) return /\n/.test(text.trim()) ? undefined : quoted(text);
    const name = known ?? newVariableFor(text, variables, handles);
    variables.get(name);
    if (!known)
      this.sheet.tell({
        tone: "info",
        message: `The password is {{${name}}} in the spec.`,
        hint: `It holds until you stop zibby. To run the test later, set ${name} in .env or in the environment.`,
      });
    return `{{${name}}}`;
  }

  #withoutSecrets(line: string): string {
    if (this.holdsSecret(line)) throw noLine("it would hold a secret", "Write that line by hand, with a variable.");
    return line;
  }
}
