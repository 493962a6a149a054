// The latest proof of each test, which is all that `zibby prove` leaves behind.
// A later session of the same lines gets a copy, which goes with it to a report or a hub.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { outputFolder, prepareOutput } from "../../base/project/output";
import type { Project } from "../../base/project/project";
import { readJson } from "../../base/read-json";
import { writeWhole } from "../../base/write-whole";
import { inBrowser } from "../../model/browser-name";
import type { TestReport } from "../../model/report";
import { FILES } from "../../sessions/format";
import type { SessionReader } from "../../sessions/reader";
import type { Session } from "../../sessions/session";
import type { Proof } from "./proof";

const FORMAT = 1;

const KeptProof = z.object({
  id: z.string(),
  lines: z.array(z.string()),
  provedAt: z.string(),
  status: z.enum(["proved", "weak", "unproved"]),
  reason: z.string().optional(),
  sabotages: z.array(
    z.object({
      description: z.string(),
      text: z.string(),
      outcome: z.enum(["noticed", "unnoticed", "notApplied", "inconclusive"]),
      reason: z.string().optional(),
      suggestion: z
        .object({ check: z.string(), after: z.object({ file: z.string(), line: z.int() }).optional() })
        .optional(),
    }),
  ),
});
export type KeptProof = z.infer<typeof KeptProof>;

const Kept = z.object({ formatVersion: z.literal(FORMAT), proofs: z.array(KeptProof) });

const pathOf = (project: Project): string => join(outputFolder(project), "proofs.json");

export function keptProofs(project: Project): KeptProof[] {
  return Kept.safeParse(readJson(pathOf(project))).data?.proofs ?? [];
}

/** A proof says nothing of a test whose lines have changed since. `testId` names any browser, as a session's does. */
export function proofFor(
  { testId, browser, lines }: { testId: string; browser?: string; lines: { text: string }[] },
  proofs: KeptProof[],
): KeptProof | undefined {
  const texts = lines.map(({ text }) => text);
  return proofs.find((proof) => inBrowser(proof.id, browser) === testId && Bun.deepEquals(proof.lines, texts));
}

export function attachProof(session: Session, { id, lines, status }: TestReport, proofs: KeptProof[]): void {
  const proof = proofFor({ testId: id, lines }, proofs);
  // The error may be a full disk.
  if (proof && status !== "error") session.write(FILES.proofs, { formatVersion: FORMAT, proofs: [proof] });
}

export function attachedProofs(session: SessionReader): KeptProof[] {
  return session.json(FILES.proofs, Kept)?.proofs ?? [];
}

/** A newer zibby's file, or the user's own, is left as it is. */
export function keepProofs(project: Project, fresh: Proof[]): void {
  const isForeign = existsSync(pathOf(project)) && !Kept.safeParse(readJson(pathOf(project))).success;
  if (fresh.length === 0 || isForeign) return;
  const others = keptProofs(project).filter(({ id }) => !fresh.some((proof) => proof.id === id));
  const provedAt = new Date().toISOString();
  const proofs = [...others, ...fresh.map((proof) => ({ ...proof, provedAt }))];
  prepareOutput(project);
  writeWhole(pathOf(project), `${JSON.stringify(Kept.parse({ formatVersion: FORMAT, proofs }), null, 2)}\n`);
}
