// Shows a DevTools client one context of the run's browser as if it were a whole browser. The browser itself opens no port.
import type { Browser, CDPSession } from "playwright-core";
import { z } from "zod";
import { messageOf } from "../../../base/errors";

const Command = z.object({
  id: z.number(),
  method: z.string(),
  params: z.record(z.string(), z.unknown()).default({}),
  sessionId: z.string().optional(),
});
export type Command = z.infer<typeof Command>;

export type Message = { method?: string; params?: Record<string, unknown> };
type TargetInfo = { targetId: string; browserContextId?: string };

export type BridgeOptions = {
  browser: Browser;
  contextId: string;
  reply(text: string): void;
  /** Awaited before a command is carried out. `targetId` is its tab, if it has one. */
  before(command: Command, targetId?: string): Promise<void>;
  /** Awaited before a tab's message is passed on. False keeps it back. */
  admits(message: Message): Promise<boolean>;
};

/** Commands for the whole browser that can be limited to a context. */
const IN_CONTEXT =
  /^(Target\.createTarget|Browser\.((grant|reset)Permissions|setPermission)|Storage\.(get|set|clear)Cookies)$/;
const ON_TARGET = /^(Target\.(closeTarget|activateTarget|getTargetInfo)|Browser\.getWindowForTarget)$/;
const HARMLESS = /^(Target\.setDiscoverTargets|Browser\.(getVersion|setContentsSize|(get|set)WindowBounds))$/;
/** The browser is the run's, tabs are attached to one by one, and Playwright receives the downloads. */
const IGNORED = /^(Browser\.(close|setDownloadBehavior)|Target\.setAutoAttach)$/;
/** These concern the whole browser, even when they are sent to a tab. */
const BEYOND_A_TAB = /^(Browser\.|Storage\.\w+Cookies|Target\.(?!setAutoAttach|detachFromTarget|getTargetInfo))/;

export class CdpBridge {
  readonly #root: Promise<CDPSession>;
  /** By the client's session id: the attachment that carries its messages. A frame's session shares its tab's. */
  readonly #routes = new Map<string, { carrier: string; targetId: string }>();
  readonly #announced = new Set<string>();
  #inbound: Promise<unknown> = Promise.resolve();
  #outbound: Promise<unknown> = Promise.resolve();

  constructor(private readonly options: BridgeOptions) {
    this.#root = options.browser.newBrowserCDPSession().then((root) => this.#listenTo(root));
    this.#root.catch(() => {});
  }

  receive(text: string): void {
    const command = Command.parse(JSON.parse(text));
    const { id, sessionId } = command;
    const refuse = (error: unknown): void =>
      this.#send({ id, sessionId, error: { code: -32000, message: messageOf(error) } });
    if (sessionId && !BEYOND_A_TAB.test(command.method))
      this.#inbound = this.#inbound.then(() => this.#forward(command, sessionId)).catch(refuse);
    else this.#answer(command).then((result) => this.#send({ id, sessionId, result }), refuse);
  }

  /** Also ends every attachment, and with it what the client had overridden in the pages. */
  async close(): Promise<void> {
    await this.#root.then((root) => root.detach()).catch(() => {});
  }

  async #forward(command: Command, sessionId: string): Promise<void> {
    const route = this.#routes.get(sessionId);
    if (!route) throw new Error("Session with given id not found.");
    await this.options.before(command, route.targetId);
    const message = JSON.stringify({ ...command, sessionId: sessionId === route.carrier ? undefined : sessionId });
    await (await this.#root).send("Target.sendMessageToTarget", { sessionId: route.carrier, message });
  }

  async #answer(command: Command): Promise<unknown> {
    const { method, params } = command;
    const root = await this.#root;
    await this.options.before(command);
    const pass = (more = {}): Promise<unknown> => root.send(method as "Browser.getVersion", { ...params, ...more });
    if (HARMLESS.test(method)) return pass();
    if (IN_CONTEXT.test(method)) return pass({ browserContextId: this.options.contextId });
    if (IGNORED.test(method)) return {};
    if (method === "Target.detachFromTarget" && this.#routes.has(String(params.sessionId))) return pass();
    const targetInfos = (await root.send("Target.getTargets")).targetInfos.filter(this.#isOwn);
    if (method === "Target.getTargets") return { targetInfos };
    if (!ON_TARGET.test(method) && method !== "Target.attachToTarget")
      throw new Error(`${method} is not available in a zibby test, which has one browser context of its own.`);
    const targetId = targetInfos.find(({ targetId }) => targetId === params.targetId)?.targetId;
    if (!targetId) throw new Error("No target with given id found");
    if (ON_TARGET.test(method)) return pass();
    // Playwright would drop the messages of a flat session that it did not open, but hands wrapped ones over.
    const { sessionId } = await root.send("Target.attachToTarget", { targetId, flatten: false });
    this.#routes.set(sessionId, { carrier: sessionId, targetId });
    return { sessionId };
  }

  #listenTo(root: CDPSession): CDPSession {
    root.on("Target.receivedMessageFromTarget", ({ sessionId, message }) => {
      const inner: Message = JSON.parse(message);
      const route = this.#routes.get(sessionId);
      const child = inner.method === "Target.attachedToTarget" && inner.params?.sessionId;
      if (child && route) this.#routes.set(String(child), route);
      this.#outbound = this.#outbound.then(
        async () => (await this.options.admits(inner)) && this.#send({ sessionId, ...inner }),
      );
    });
    for (const method of ["Target.targetCreated", "Target.targetInfoChanged"] as const) {
      root.on(method, (params) => {
        if (!this.#isOwn(params.targetInfo)) return;
        this.#announced.add(params.targetInfo.targetId);
        this.#send({ method, params });
      });
    }
    for (const method of ["Target.targetDestroyed", "Target.targetCrashed"] as const)
      root.on(method, (params) => this.#announced.has(params.targetId) && this.#send({ method, params }));
    root.on("Target.detachedFromTarget", (params) => this.#send({ method: "Target.detachedFromTarget", params }));
    return root;
  }

  #isOwn = ({ browserContextId }: TargetInfo): boolean => browserContextId === this.options.contextId;

  #send(message: object): void {
    this.options.reply(JSON.stringify(message));
  }
}
