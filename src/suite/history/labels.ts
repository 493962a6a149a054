// What a list says of a session, for those that draw it and for the search. It runs in the browser too.
import type { Row } from "./row";

export type Label = [text: string, tone: "plain" | "info" | "warn" | "bad"];

/** What sets a session apart from a plain run of a spec. */
export function labelsOfRow(row: Row): Label[] {
  const { kind, workflow, attempt, isFlaky, isQuarantined, isHealed, failsStrict, isReplaced, parent } = row;
  const labels: (Label | false | undefined)[] = [
    kind !== "spec" && [kind === "file" ? "test file" : kind, "plain"],
    kind === "spec" && workflow !== undefined && [`fork ${workflow}`, "plain"],
    isFlaky ? ["flaky", "warn"] : attempt > 1 && [`attempt ${attempt}`, "warn"],
    isQuarantined && ["quarantined", "plain"],
    isHealed && ["healed", "info"],
    failsStrict && ["fails --strict", "bad"],
    isReplaced && ["replaced by a re-run", "plain"],
    parent && [parent.isEdited ? "edited prompt" : "re-executed", "info"],
  ];
  return labels.flatMap((label) => (label ? [label] : []));
}

export function gistOf({ reason = "", found }: Row): string {
  // A workflow's fault begins with its place in the code, which would fill the row.
  return `${reason.replace(/^.*?\.[cm]?[jt]s:\d+:\d+: /, "")}${found ? ` Found ${found}.` : ""}`;
}

export function searchTextOf(row: Row): string {
  const { status, title, spec, reason, branch, commit, id, sentBy } = row;
  const words = [...row.tags.map((tag) => `@${tag}`), ...labelsOfRow(row).map(([text]) => text)];
  return [status, title, spec, ...words, reason, gistOf(row), branch, commit, id, sentBy && `sent by ${sentBy}`].join(
    " ",
  );
}
