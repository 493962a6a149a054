// Health, and how a client gets, checks and gives up its token.

import { z } from "zod";
import { version } from "../../../package.json";
import { API, Done } from "../../base/hub/endpoint";
import { Label } from "../../base/hub/names";
import { Refusal } from "../../base/hub/refusal";
import { route } from "../route";
import { LOGIN_SECONDS } from "../store/pending-logins";
import { projectsOf } from "../store/people";
import { IssuedToken, issueToken, revokeToken, TokenInfo, tokenById } from "../store/tokens";

export const health = route({
  method: "GET",
  path: "/health",
  summary: "Whether the hub and its database answer",
  access: "public",
  returns: z.object({ status: z.literal("ok"), service: z.literal("zibby hub"), version: z.string() }),
  handle({ hub }) {
    projectsOf(hub.db);
    return { status: "ok", service: "zibby hub", version } as const;
  },
});

export const whoAmI = route({
  method: "GET",
  path: `${API}/me`,
  summary: "The project, user and role of the caller's token",
  access: "viewer",
  returns: TokenInfo,
  handle: ({ caller }) => caller,
});

export const revokeOwnToken = route({
  method: "DELETE",
  path: `${API}/me`,
  summary: "Revoke the caller's token",
  access: "viewer",
  returns: Done,
  handle: ({ hub, caller }) => void revokeToken(hub.db, caller.project, caller.id),
});

export const beginLogin = route({
  method: "POST",
  path: `${API}/logins`,
  summary: "Begin a login, which a person approves at /approve/{code}",
  access: "public",
  body: z.object({ machine: Label }),
  returns: z.object({ code: z.string().regex(/^[A-Z-]+$/), secret: z.string(), expiresInSeconds: z.int() }),
  handle: ({ hub, body }) => ({ ...hub.logins.begin(body.machine), expiresInSeconds: LOGIN_SECONDS }),
});

export const claimLogin = route({
  method: "POST",
  path: `${API}/logins/claim`,
  summary: "Get the token of a login, once it has been approved",
  access: "public",
  body: z.object({ secret: z.string().max(200) }),
  returns: z.object({ issued: IssuedToken.optional().describe("Left out while the login waits") }),
  handle({ hub, body }) {
    const login = hub.logins.claim(body.secret);
    if (!login) throw new Refusal(401, "The login has expired, or the hub was restarted.", "Run zibby login again.");
    if (login.approvedBy === undefined) return {};
    const browser = login.approvedBy ? tokenById(hub.db, login.approvedBy) : undefined;
    const approver = browser?.parent && tokenById(hub.db, browser.parent);
    if (!approver) throw new Refusal(403, "The login was refused in the browser.", "Run zibby login to try again.");
    return { issued: issueToken(hub.db, { ...approver, kind: "login", label: login.machine, parent: approver.id }) };
  },
});
