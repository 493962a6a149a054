import type { Project } from "../project/project";
import { openContext } from "./context";
import { Scene } from "./scene";
import type { SharedBrowser } from "./shared-browser";

/** Keeps one unused context and tab ready, so that the next test does not wait for its own. Each is used once. */
export class SpareScene {
  /** How many tests have yet to start. None is opened after the last. */
  upcoming = 0;
  #next?: Promise<Scene | undefined>;

  constructor(
    private readonly browser: SharedBrowser,
    private readonly project: Project,
  ) {}

  prepare(): void {
    this.#next ??= this.#open().catch(() => undefined);
  }

  /** Undefined where none was ready, or its browser has crashed since. */
  async take(): Promise<Scene | undefined> {
    const ready = this.#next;
    this.#next = undefined;
    if (--this.upcoming > 0) this.prepare();
    const scene = await ready;
    return scene?.fault() ? undefined : scene;
  }

  async #open(): Promise<Scene> {
    const context = await openContext(await this.browser.get(), this.project);
    return Scene.open(context, { timeouts: this.project.config.timeouts });
  }
}
