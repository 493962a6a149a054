// Shows a DevTools client one context of the run's browser as if it were a whole browser. The browser itself opens no port.
import type { Browser, CDPSession } from "playwright-core";
import { z } from "zod";
import { messageOf } from "../../errors";

const Command = z.object({
  id: z.number(),
  method: z.string(),
  params: z.record(z.string(), z.unknown()).default({}),
  sessionId: z.string().optional(),
});
export type Command = z.infer<typeof Command>;

type Message = { id?: number; method?: string; params?: { sessionId?: string }; sessionId?: string };
type TargetInfo = { targetId: string; browserContextId?: string };

export type BridgeOptions = {
  browser: Browser;
  contextId: string;
  reply(text: string): void;
  /** Awaited before a command goes to a tab or one of its frames. */
  before(command: Command, targetId: string): Promise<void>;
};

/** Commands for the whole browser that can be limited to a context. */
const IN_CONTEXT =
  /^(Target\.createTarget|Browser\.(setDownloadBehavior|(grant|reset)Permissions|setPermission)|Storage\.(get|set|clear)Cookies)$/;
const ON_TARGET = /^(Target\.(closeTarget|activateTarget|getTargetInfo)|Browser\.getWindowForTarget)$/;
const HARMLESS = /^(Target\.setDiscoverTargets|Browser\.(getVersion|setContentsSize|(get|set)WindowBounds))$/;

export class CdpBridge {
  readonly #root: Promise<CDPSession>;
  /** By the client's session id: the attachment that carries its messages. A frame's session shares its tab's. */
  readonly #routes = new Map<string, { carrier: string; targetId: string }>();
  readonly #announced = new Set<string>();
  #inOrder: Promise<unknown> = Promise.resolve();

  constructor(private readonly options: BridgeOptions) {
    this.#root = options.browser.newBrowserCDPSession().then((root) => this.#listenTo(root));
    this.#root.catch(() => {});
  }

  receive(text: string): void {
    const command = Command.parse(JSON.parse(text));
    const { id, sessionId } = command;
    const refuse = (error: unknown): void =>
      this.#send({ id, sessionId, error: { code: -32000, message: messageOf(error) } });
    if (sessionId) this.#inOrder = this.#inOrder.then(() => this.#forward(command, sessionId)).catch(refuse);
    else this.#answer(command).then((result) => this.#send({ id, result }), refuse);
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
    const pass = (more = {}): Promise<unknown> => root.send(method as "Browser.getVersion", { ...params, ...more });
    if (HARMLESS.test(method)) return pass();
    if (IN_CONTEXT.test(method)) return pass({ browserContextId: this.options.contextId });
    // The browser is the run's, and tabs are attached to one by one.
    if (method === "Browser.close" || method === "Target.setAutoAttach") return {};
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
      if (child && route) this.#routes.set(child, route);
      this.#send({ sessionId, ...inner });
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
    // Only this session's own attachments and downloads are reported to it.
    for (const method of [
      "Target.detachedFromTarget",
      "Browser.downloadWillBegin",
      "Browser.downloadProgress",
    ] as const)
      root.on(method, (params) => this.#send({ method, params }));
    return root;
  }

  #isOwn = ({ browserContextId }: TargetInfo): boolean => browserContextId === this.options.contextId;

  #send(message: object): void {
    this.options.reply(JSON.stringify(message));
  }
}
