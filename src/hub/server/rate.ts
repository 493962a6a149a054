import { Refusal } from "../../base/hub/refusal";

const WINDOW_MS = 60_000;

/** Counts requests by key, a minute at a time. */
export class Rate {
  readonly #counts = new Map<string, number>();
  #endsAt = 0;

  constructor(private readonly most: number) {}

  count(key: string): void {
    if (Date.now() >= this.#endsAt) {
      this.#counts.clear();
      this.#endsAt = Date.now() + WINDOW_MS;
    }
    const count = (this.#counts.get(key) ?? 0) + 1;
    this.#counts.set(key, count);
    if (count <= this.most) return;
    const seconds = Math.ceil((this.#endsAt - Date.now()) / 1000);
    throw new Refusal(429, `More than ${this.most} such requests in a minute.`, `Try again in ${seconds} s.`, seconds);
  }
}
