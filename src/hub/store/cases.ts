// Stored test cases: a spec, named by its path, with the files that it needs. Every version is kept.
import { and, desc, eq, max, not } from "drizzle-orm";
import { z } from "zod";
import { Id, InnerPath, Label, now, randomId, Time } from "../../base/hub/names";
import { Refusal } from "../../base/hub/refusal";
import { SPEC_EXTENSION } from "../../language/spec/files";
import { cases, caseVersions, type Db } from "./tables";
import type { Caller } from "./tokens";

const Files = z
  .array(z.object({ path: InnerPath, base64: z.base64() }))
  .max(200)
  .describe("The spec, the specs that it includes and the files that it uploads, by their paths in the project");

export const NewCase = z
  .object({
    path: InnerPath.regex(new RegExp(SPEC_EXTENSION), "must be that of a spec, such as test-specs/login.txt"),
    title: Label,
    files: Files,
  })
  .refine(({ path, files }) => files.some((file) => file.path === path), "the spec must be among the files")
  .refine(
    ({ files }) => files.every((a) => files.every((b) => a === b || !`${b.path}/`.startsWith(`${a.path}/`))),
    "two files have one path",
  );
export type NewCase = z.infer<typeof NewCase>;

export const CaseInfo = z.object({
  id: Id,
  path: InnerPath,
  title: z.string(),
  version: z.int(),
  pushedBy: z.string(),
  pushedAt: Time,
});
export type CaseInfo = z.infer<typeof CaseInfo>;

export const StoredCase = CaseInfo.extend({ files: Files });
export type StoredCase = z.infer<typeof StoredCase>;

export const Change = z.enum(["created", "updated", "unchanged"]);

const { title, version, pushedBy, pushedAt } = caseVersions;
export const CASE_INFO = { id: cases.id, path: cases.path, title, version, pushedBy, pushedAt };

export function casesOf(db: Db, project: string): CaseInfo[] {
  // Beside a lone max(), SQLite takes the plain columns from the newest row.
  return db
    .select({ ...CASE_INFO, version: max(version).mapWith(Number) })
    .from(cases)
    .innerJoin(caseVersions, eq(caseVersions.caseId, cases.id))
    .where(and(eq(cases.project, project), not(cases.isDeleted)))
    .groupBy(cases.id)
    .orderBy(cases.path)
    .all();
}

export function noSuchCase(project: string, id: string): Refusal {
  return new Refusal(404, `The project "${project}" has no stored case ${id}.`, "See: zibby cases list");
}

/** The newest version by default. A deleted case still gives the versions that executions name. */
export function caseOf(db: Db, project: string, id: string, wanted?: number): StoredCase {
  const found = db
    .select({ ...CASE_INFO, files: caseVersions.files })
    .from(cases)
    .innerJoin(caseVersions, eq(caseVersions.caseId, cases.id))
    .where(and(eq(cases.project, project), eq(cases.id, id), wanted ? eq(version, wanted) : not(cases.isDeleted)))
    .orderBy(desc(version))
    .limit(1)
    .get();
  if (found) return found;
  throw noSuchCase(project, wanted ? `${id} in version ${wanted}` : id);
}

export function pushCase(
  db: Db,
  { project, user }: Caller,
  given: NewCase,
): CaseInfo & { change: z.infer<typeof Change> } {
  return db.transaction(() => {
    const fresh = randomId("case");
    const { id } = db
      .insert(cases)
      .values({ id: fresh, project, path: given.path })
      .onConflictDoUpdate({ target: [cases.project, cases.path], set: { isDeleted: false } })
      .returning()
      .get();
    const latest = id === fresh ? undefined : caseOf(db, project, id);
    if (latest && Bun.deepEquals(latest.files, given.files)) return { ...latest, change: "unchanged" };
    const row = { ...given, caseId: id, version: (latest?.version ?? 0) + 1, pushedBy: user, pushedAt: now() };
    db.insert(caseVersions).values(row).run();
    return { ...caseOf(db, project, id), change: latest ? "updated" : "created" };
  });
}

export function deleteCase(db: Db, project: string, id: string): void {
  const isIt = and(eq(cases.project, project), eq(cases.id, id));
  if (!db.update(cases).set({ isDeleted: true }).where(isIt).returning().get()) throw noSuchCase(project, id);
}
