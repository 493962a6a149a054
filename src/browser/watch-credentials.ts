import type { BrowserContext, Request } from "playwright-core";
import { raceDeadline } from "../base/race-deadline";
import {
  type Credential,
  credentialsInBody,
  credentialsInCookie,
  credentialsInHeader,
  credentialsInText,
} from "../sessions/credentials";

/** A login's response is small, and a larger one is data. */
export const LARGEST_BODY = 100_000;
const LAST_LOOK_MS = 2_000;

/** Tells of the credentials that a context's pages send and get, as they pass. */
export class CredentialWatch {
  readonly #readings = new Set<Promise<void>>();

  constructor(
    private readonly context: BrowserContext,
    private readonly tell: (found: Credential[]) => void,
  ) {
    // Pictures, styles and scripts carry the same cookies as the page that asked for them.
    const mayCarry = (request: Request): boolean =>
      !/^(image|font|stylesheet|script|media)$/.test(request.resourceType());
    context.on("request", (request) => {
      const headers = Object.entries(request.headers()).flatMap(([name, value]) =>
        credentialsInHeader({ name, value }),
      );
      const body = request.postDataBuffer()?.subarray(0, LARGEST_BODY).toString() ?? "";
      tell([...credentialsInText(request.url()), ...headers, ...credentialsInBody(body)]);
    });
    context.on("response", (response) => {
      if (!mayCarry(response.request())) return;
      for (const message of [response, response.request()])
        this.#read(async () => (await message.headersArray()).flatMap(credentialsInHeader));
    });
    context.on("requestfinished", (request) => {
      if (/^(fetch|xhr)$/.test(request.resourceType())) this.#read(() => inResponseTo(request));
    });
    // A request has no fragment, and a script may change the address with no request.
    context.on("page", (page) => page.on("framenavigated", (frame) => tell(credentialsInText(frame.url()))));
  }

  /** Waits for what is still being read, and adds the cookies that no request has carried yet. */
  async catchUp(): Promise<void> {
    this.#read(async () => (await this.context.cookies()).flatMap(credentialsInCookie));
    await raceDeadline(Promise.all(this.#readings), LAST_LOOK_MS).catch(() => {});
  }

  /** A page that has gone takes its bodies with it, and then nothing can show them either. */
  #read(read: () => Promise<Credential[]>): void {
    const reading: Promise<void> = read()
      .then(this.tell, () => {})
      .finally(() => this.#readings.delete(reading));
    this.#readings.add(reading);
  }
}

async function inResponseTo(request: Request): Promise<Credential[]> {
  const response = await request.response();
  const { "content-type": type = "", "content-length": length } = response?.headers() ?? {};
  if (!response || !/json|text\/plain|urlencoded/.test(type) || Number(length) > LARGEST_BODY) return [];
  return credentialsInBody((await response.body()).subarray(0, LARGEST_BODY).toString());
}
