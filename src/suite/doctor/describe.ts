import { DOLT_RELEASES } from "../../memory/dolt/program";
import type { Health } from "./examine";

/** The report for a person: a line for each part, and the remedy under a fault. */
export function describeHealth({ browser, display, agents, dolt }: Health): string {
  const browserRows: Row[] = browser.works
    ? [["✓", "Browser", `${browser.version}, ${browser.path}`]]
    : [
        ["✗", "Browser", browser.problem],
        [" ", "", browser.hint],
      ];
  const rows: Row[] = [
    ...browserRows,
    display ? ["✓", "Display", "available"] : ["-", "Display", "none, so tests run headless"],
    ...agents.map(({ name, path }) => optional(`Agent ${name}`, path)),
    dolt.path
      ? ["✓", "Dolt", `${dolt.version ?? "unknown version"}, ${dolt.path}`]
      : ["-", "Dolt", `not on PATH, so test memory has no history and cannot be shared; see ${DOLT_RELEASES}`],
  ];
  return rows.map(([mark, part, state]) => `${mark} ${part.padEnd(14)}${state}`).join("\n");
}

type Row = [mark: string, part: string, state: string];

function optional(part: string, state: string | null): Row {
  return state ? ["✓", part, state] : ["-", part, "not on PATH (optional)"];
}
