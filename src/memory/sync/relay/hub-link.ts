import type { Env } from "../../../base/environment";
import { ZibbyError } from "../../../base/errors";
import { HubClient } from "../../../base/hub/client";
import { findCredentials, type Login } from "../../../base/hub/credentials";
import { type Hosted, hostedAt } from "../address";
import { Unreachable } from "../faults";
import type { Link, LinkOptions } from "../link";
import { HubStore } from "./hub-store";
import { relayLink } from "./relay-link";

const SIGN_IN = "Run `zibby login <its address>`. If the team has none yet, `zibby hub` starts one.";

/** The address lies in the project's folder, so it only chooses among the logins that the user has. */
function loginFor({ shown, hub, project }: Hosted, env: Env): Login {
  try {
    const login = findCredentials(env, project, hub);
    if (login) return login;
    throw new ZibbyError("you are not signed in to a hub.", SIGN_IN);
  } catch (error) {
    if (!(error instanceof ZibbyError)) throw error;
    throw new Unreachable(shown, error.message, error.hint);
  }
}

export function hubLink(address: Hosted, { folder, env, deadline }: LinkOptions): Link {
  const login = loginFor(address, env);
  const place = hostedAt(login.project, login.url);
  return { ...relayLink(new HubStore(place.shown, new HubClient(login), deadline), folder), address: place };
}
