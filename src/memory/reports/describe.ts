// Wording that several memory commands share.
import { printable } from "../../base/errors";
import { counted, flat, type Look, paint } from "../../base/table";
import type { Imported } from "../import";
import type { RemoteInfo } from "../sync/commands";
import { type Entry, SHORT_ID } from "./entries";

const INDENT = " ".repeat(SHORT_ID + 2);

export function describeEntry({ id, kind, domain, page, text, timesSeen, lastSeen, local }: Entry, look: Look): string {
  const seen = `seen ${timesSeen === 1 ? "on" : `${timesSeen} times, last on`} ${lastSeen.slice(0, 10)}${local ? ", local only" : ""}`;
  const head = `${paint(look, "cyan", flat(id.slice(0, SHORT_ID)))}  ${kind} on ${flat(domain + page)}`;
  const width = Math.max((look.width ?? Infinity) - INDENT.length, 20);
  const body = look.width ? Bun.wrapAnsi(flat(text), width, { hard: true }) : flat(text);
  return `${head}  ${paint(look, "dim", seen)}\n${body.replace(/^/gm, INDENT)}`;
}

export function describeImport({ imported, known, skipped, waiting }: Imported): string {
  const counts = [
    `Took in ${counted(imported, "session")}.`,
    known > 0 && `Memory had ${known} already.`,
    skipped.length > 0 && `Skipped ${skipped.length}.`,
    waiting > 0 && `Waiting for a commit: ${counted(waiting, "row")}.`,
  ];
  const named = skipped.map(({ path, reason }) =>
    flat(`Skipped: ${reason.includes(path) ? reason : `${path}: ${reason}`}`),
  );
  return [...named, counts.filter(Boolean).join(" ")].join("\n");
}

const KINDS: Record<RemoteInfo["kind"], string> = {
  folder: "a folder",
  s3: "an S3 bucket",
  "s3+dynamodb": "an S3 bucket with a DynamoDB table",
  gcs: "a Google Cloud Storage bucket",
  dolthub: "a DoltHub database",
  git: "a git repository",
  dolt: "a Dolt remote",
  hosted: "a hub",
};

export const describeRemote = ({ address, kind }: RemoteInfo): string => printable(`${address} (${KINDS[kind]})`);

export function describeSharing({ remote }: { remote: RemoteInfo }): string {
  const next = "zibby test now pulls before a run and pushes after a pass. To sync at once: zibby memory push";
  return `Memory is shared through ${describeRemote(remote)}.\n${next}`;
}
