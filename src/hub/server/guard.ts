// Who may do what, and how often.
import type { Context } from "hono";
import { allows } from "../../base/hub/names";
import { Refusal } from "../../base/hub/refusal";
import type { Route } from "../route";
import { beginLogin } from "../routes/logins";
import type { Hub } from "../store/hub";
import { type Caller, callerOf } from "../store/tokens";
import { Rate } from "./rate";

/** `address` is the client's. */
export type HubEnv = { Bindings: { address: string } };
export type HubContext = Context<HubEnv>;

export class Guard {
  readonly #tokens: Rate;
  readonly #strangers: Rate;

  constructor(private readonly hub: Hub) {
    this.#tokens = new Rate(hub.limits.requests);
    this.#strangers = new Rate(hub.limits.strangerRequests);
  }

  /** Strangers are counted apart, so that they cannot shut out those who share their address. */
  countStranger(c: HubContext): void {
    this.#strangers.count(c.env.address);
  }

  /** A cookie is good only for the pages, and any other token only for the API and for signing in. */
  recognise(token: string | undefined, from: "cookie" | "elsewhere"): Caller | undefined {
    const caller = token ? callerOf(this.hub.db, token) : undefined;
    if (!caller || (caller.kind === "browser") !== (from === "cookie")) return undefined;
    this.#tokens.count(caller.id);
    return caller;
  }

  admit(c: HubContext, route: Route): Caller | undefined {
    if (route === beginLogin) this.countStranger(c);
    if (route.access === "public") return void this.#tokens.count(c.env.address);
    const token = /^Bearer +(\S+)$/i.exec(c.req.header("authorization") ?? "")?.[1];
    const caller = this.recognise(token, "elsewhere");
    if (!caller) {
      this.countStranger(c);
      throw token
        ? new Refusal(401, "The hub does not know this token: it may be revoked or expired.", "Run: zibby login")
        : new Refusal(401, "This needs a token.", "Send the header Authorization: Bearer <token>.");
    }
    const project = route.onlyFor ?? c.req.param("project") ?? caller.project;
    if (project !== caller.project)
      throw new Refusal(
        403,
        `This needs a token of the project "${project}", not of "${caller.project}".`,
        "Sign in with one: zibby login",
      );
    if (!allows(caller.role, route.access))
      throw new Refusal(
        403,
        `This needs the role ${route.access}, and the token has the role ${caller.role}.`,
        "Ask an admin of the project for a token with that role.",
      );
    return caller;
  }
}
