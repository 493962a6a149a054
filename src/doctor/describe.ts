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
    optional("Dolt", dolt.path && `${dolt.version ?? "unknown version"}, ${dolt.path}`),
  ];
  return rows.map(([mark, part, state]) => `${mark} ${part.padEnd(14)}${state}`).join("\n");
}

type Row = [mark: string, part: string, state: string];

function optional(part: string, state: string | null): Row {
  return state ? ["✓", part, state] : ["-", part, "not on PATH (optional)"];
}
