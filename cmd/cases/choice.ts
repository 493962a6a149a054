import { ZibbyError } from "../../src/base/errors";
import type { HubClient } from "../../src/base/hub/client";
import { listCases } from "../../src/hub/routes/cases";
import { noSuchCase } from "../../src/hub/store/cases";

export const CASES = {
  type: "positional",
  required: false,
  description: "Ids, or the paths of specs or folders as `list` shows them (default: all)",
} as const;

/** The ids of the stored cases that the arguments name. */
export async function chosenCases(hub: HubClient, names: string[]): Promise<string[]> {
  const { cases } = await hub.call(listCases);
  if (cases.length === 0) throw new ZibbyError("No case is stored yet.", "Store some with: zibby cases push");
  const named = names
    .flatMap((list) => list.split(","))
    .flatMap((name) => {
      const found = cases.filter(({ id, path }) => id === name || `${path}/`.startsWith(name.replace(/\/?$/, "/")));
      if (found.length === 0) throw noSuchCase(hub.project, name);
      return found;
    });
  return [...new Set((names.length ? named : cases).map(({ id }) => id))];
}
