// Stored test cases: a spec, named by its path, with the files that it needs. Every version is kept.
import type { Database } from "bun:sqlite";
import { z } from "zod";
import { Id, InnerPath, Label, now, randomId, Time } from "../../base/hub/names";
import { Refusal } from "../../base/hub/refusal";
import { SPEC_EXTENSION } from "../../language/spec/files";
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

export const CASE_INFO = "id, path, title, version, pushedBy, pushedAt";
const VERSIONS = "cases JOIN caseVersions ON caseId = id";

export function casesOf(db: Database, project: string): CaseInfo[] {
  return db
    .query<CaseInfo, [string]>(
      `SELECT ${CASE_INFO}, max(version) AS latest FROM ${VERSIONS}
       WHERE project = ? AND NOT isDeleted GROUP BY id ORDER BY path`,
    )
    .all(project);
}

export function noSuchCase(project: string, id: string): Refusal {
  return new Refusal(404, `The project "${project}" has no stored case ${id}.`, "See: zibby cases list");
}

/** The newest version by default. A deleted case still gives the versions that executions name. */
export function caseOf(db: Database, project: string, id: string, version?: number): StoredCase {
  const row = db
    .query<CaseInfo & { files: string }, { project: string; id: string; version: number | null }>(
      `SELECT ${CASE_INFO}, files FROM ${VERSIONS} WHERE project = $project AND id = $id
       AND (version = $version OR ($version IS NULL AND NOT isDeleted)) ORDER BY version DESC LIMIT 1`,
    )
    .get({ project, id, version: version ?? null });
  if (!row) throw noSuchCase(project, version ? `${id} in version ${version}` : id);
  return { ...row, files: JSON.parse(row.files) };
}

export function pushCase(
  db: Database,
  { project, user }: Caller,
  { path, title, files }: NewCase,
): CaseInfo & { change: z.infer<typeof Change> } {
  return db.transaction(() => {
    const fresh = randomId("case");
    const { id } = db
      .query(
        `INSERT INTO cases (id, project, path) VALUES (?, ?, ?)
         ON CONFLICT (project, path) DO UPDATE SET isDeleted = 0 RETURNING id`,
      )
      .get(fresh, project, path) as { id: string };
    const latest = id === fresh ? undefined : caseOf(db, project, id);
    if (latest && Bun.deepEquals(latest.files, files)) return { ...latest, change: "unchanged" as const };
    const values = [id, (latest?.version ?? 0) + 1, title, user, now(), JSON.stringify(files)];
    db.run("INSERT INTO caseVersions VALUES (?, ?, ?, ?, ?, ?)", values);
    return { ...caseOf(db, project, id), change: latest ? ("updated" as const) : ("created" as const) };
  })();
}
