import { messageOf, ZibbyError } from "../../../base/errors";
import type { HubClient } from "../../../base/hub/client";
import { Refusal } from "../../../base/hub/refusal";
import type { SyncDeadline } from "../deadline";
import { tooSlow, Unreachable } from "../faults";
import { ENDPOINTS } from "./hub-endpoints";
import type { Store } from "./store";

const IF_DOWN = "Check that the hub is running. If it has moved: zibby login, then zibby memory remote use --hosted.";

/** The relay's store on a hub, which sweeps it itself. */
export class HubStore implements Store {
  readonly howToEmpty = "Have an admin run zibby hub empty-memory -f";

  constructor(
    readonly name: string,
    private readonly hub: HubClient,
    private readonly deadline: SyncDeadline,
  ) {}

  async readIndex(): Promise<{ text: string; version: string } | undefined> {
    const { current } = await this.ask((limits) => this.hub.call(ENDPOINTS.getIndex, limits));
    return current && { text: JSON.stringify(current.index), version: current.version };
  }

  async swapIndex(text: string, version: string | undefined): Promise<boolean> {
    const body = { index: JSON.parse(text), replaces: version ?? null };
    return (await this.ask((limits) => this.hub.call(ENDPOINTS.swapIndex, { body, ...limits }))).isSwapped;
  }

  getBlob(id: string): Promise<Uint8Array | undefined> {
    return this.ask((limits) =>
      this.hub.send(ENDPOINTS.getBlob, { params: { id }, ...limits }).then(
        (response) => response.bytes(),
        (error) => (error instanceof Refusal && error.status === 404 ? undefined : Promise.reject(error)),
      ),
    );
  }

  async putBlob(id: string, bytes: Uint8Array): Promise<void> {
    const blob = new Blob([bytes as Uint8Array<ArrayBuffer>]);
    await this.ask((limits) => this.hub.call(ENDPOINTS.putBlob, { params: { id }, bytes: blob, ...limits }));
  }

  private async ask<T>(request: (limits: { timeoutMs: number; signal: AbortSignal }) => Promise<T>): Promise<T> {
    const { name, deadline } = this;
    try {
      return await request({ ...deadline.left, signal: deadline.signal });
    } catch (error) {
      if (deadline.exhausted) throw tooSlow(name, deadline);
      if (!(error instanceof Refusal))
        throw new Unreachable(name, messageOf(error).replace(/^The hub at \S+/, "it"), IF_DOWN);
      if (error.status === 403)
        throw new ZibbyError(`Nothing was pushed to ${name}. ${error.message}`, `${error.hint} Your rows stay here.`);
      throw new Unreachable(name, error.message, error.hint.replace(/\.?$/, "."));
    }
  }
}
