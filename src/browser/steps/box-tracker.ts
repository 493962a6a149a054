import type { SeenBox } from "../../model/event";
import type { Browsing } from "../browsing";
import { ask } from "../find";
import type { Box } from "../probe/boxes";
import type { Found } from "./step-driver";

/** Notes where one step's element was. It has no say in the verdict, so a look that fails is ignored. */
export class BoxTracker {
  box?: SeenBox;
  #found?: Found;

  constructor(
    private readonly browsing: Browsing,
    /** The video is kept even if the test passes, which is worth one more look for a text that was found. */
    private readonly isKept: boolean,
  ) {}

  /** Without an element, it forgets one that an earlier look found and that may be gone. */
  onElement(found?: Found): void {
    this.#found = found;
    this.#note(found?.facts.box);
  }

  /** An action scrolls to its element. It does not wait for this. */
  followScroll(): void {
    const found = this.#found;
    if (found && !this.box && !found.frame.parentFrame())
      void this.#look(async () => await ask(found.frame, "boxOnceInView", found.id));
  }

  async onText(text: string, { hasFailed }: { hasFailed: boolean }): Promise<void> {
    if (!this.#found && (hasFailed || this.isKept))
      await this.#look(() => ask(this.browsing.page.mainFrame(), "boxOfText", text));
  }

  async #look(look: () => Promise<Box | undefined>): Promise<void> {
    this.#note(await this.browsing.read(look).catch(() => undefined));
  }

  #note(box?: Box): void {
    this.box = box && { ...box, timestamp: Date.now() };
  }
}
