// Deployed workflows. Every version is kept, so that a job runs the one that it was triggered on.
import type { Database } from "bun:sqlite";
import { z } from "zod";
import { Id, InnerPath, now, Time } from "../../base/hub/names";
import { Refusal } from "../../base/hub/refusal";
import type { Caller } from "./tokens";

export const MOST_FILES = 2_000;
const MOST_VARIABLES = 100;

/** Of the hidden files, only the project's config, workflows and recordings travel. */
export const DeployedPath = z
  .string()
  .refine(
    (path) =>
      path === ".zibby.config.mjs" ||
      InnerPath.safeParse(path.replace(/^\.zibby\/(workflows|recordings)\//, "")).success,
    "a path is relative, and is hidden only as .zibby.config.mjs or below .zibby/workflows or .zibby/recordings",
  );

export const VariableName = z
  .string()
  .regex(/^[A-Za-z]\w{0,199}$/, "a variable's name has letters, digits and _, and starts with a letter");
export const Variables = z.record(
  VariableName,
  z
    .string()
    .max(32_000)
    .regex(/^[^\0]*$/, "must not hold a NUL"),
  {
    error: (issue) => (issue.code === "invalid_key" ? issue.issues[0]?.message : undefined),
  },
);
export type Variables = z.infer<typeof Variables>;

function isTree(paths: string[]): boolean {
  const names = new Set(paths);
  const isBelowFile = (path: string): boolean =>
    [...path.matchAll(/\//g)].some(({ index }) => names.has(path.slice(0, index)));
  return names.size === paths.length && !paths.some(isBelowFile);
}

const Contents = z.object({
  description: z.string().max(2_000).default(""),
  timeoutSeconds: z.int(),
  secrets: z.array(z.string()).max(200).default([]).describe("Variables to keep out of logs, whatever their names"),
  files: z
    .array(z.object({ path: DeployedPath, base64: z.base64() }))
    .max(MOST_FILES)
    .refine((files) => isTree(files.map(({ path }) => path)), "two files have one path")
    .describe("By their paths in the project"),
});

export const NewDeployment = Contents.extend({
  name: Id,
  timeoutSeconds: z
    .int()
    .positive()
    .optional()
    .describe("The time limit of each job. By default 600, if the hub allows that."),
}).refine(
  ({ name, files }) => files.some(({ path }) => path.startsWith(`.zibby/workflows/${name}/graph.`)),
  "the workflow's graph file must be among the files",
);
type Wish = Required<z.infer<typeof NewDeployment>>;

export const DeploymentInfo = z.object({
  uuid: z.uuid(),
  name: Id,
  version: z.int(),
  description: z.string(),
  timeoutSeconds: z.int(),
  deployedBy: z.string(),
  deployedAt: Time,
});
export type DeploymentInfo = z.infer<typeof DeploymentInfo>;

export const Deployment = DeploymentInfo.extend(Contents.shape);
export type Deployment = z.infer<typeof Deployment>;

const NEWEST = `SELECT uuid, name, max(version) AS version, description, timeoutSeconds, deployedBy, deployedAt
  FROM workflows JOIN workflowVersions USING (uuid) WHERE project = $project`;

export function deploymentsOf(db: Database, project: string): DeploymentInfo[] {
  return db.query<DeploymentInfo, { project: string }>(`${NEWEST} GROUP BY uuid ORDER BY name`).all({ project });
}

/** `which` is a UUID or a name. */
export function findDeployment(db: Database, project: string, which: string): DeploymentInfo {
  const found = db
    .query<DeploymentInfo, { project: string; which: string }>(
      `${NEWEST} AND (uuid = lower($which) OR name = $which) GROUP BY uuid ORDER BY name = $which`,
    )
    .get({ project, which });
  if (found) return found;
  throw new Refusal(
    404,
    `The project "${project}" has no deployed workflow ${which}.`,
    "Deploy it with `zibby agent deploy`, or see `zibby agent list`.",
  );
}

export function deploymentAt(db: Database, uuid: string, version: number): Deployment {
  const row = db
    .query<DeploymentInfo & { secrets: string; files: string }, [string, number]>(
      "SELECT name, workflowVersions.* FROM workflows JOIN workflowVersions USING (uuid) WHERE uuid = ? AND version = ?",
    )
    .get(uuid, version);
  if (!row) throw new Refusal(404, `The workflow has no version ${version}.`, "See: zibby agent list");
  return { ...row, secrets: JSON.parse(row.secrets), files: JSON.parse(row.files) };
}

/** Adds a version, unless the newest is the same. */
export function deploy(db: Database, caller: Caller, wish: Wish): DeploymentInfo & { isNew: boolean } {
  const { name, description, timeoutSeconds, secrets, files } = wish;
  return db.transaction(() => {
    const known = deploymentsOf(db, caller.project).find((each) => each.name === name);
    const latest = known && deploymentAt(db, known.uuid, known.version);
    if (latest && Bun.deepEquals(Contents.parse(latest), Contents.parse(wish))) return { ...latest, isNew: false };
    const { uuid = crypto.randomUUID(), version = 0 } = known ?? {};
    if (!known) db.run("INSERT INTO workflows (uuid, project, name) VALUES (?, ?, ?)", [uuid, caller.project, name]);
    db.run("INSERT INTO workflowVersions VALUES (?, ?, ?, ?, ?, ?, ?, ?)", [
      ...[uuid, version + 1, description, timeoutSeconds, caller.user, now()],
      ...[JSON.stringify(secrets), JSON.stringify(files)],
    ]);
    return { ...findDeployment(db, caller.project, uuid), isNew: true };
  })();
}

export function variablesOf(db: Database, uuid: string): Variables {
  const row = db.query<{ env: string }, [string]>("SELECT env FROM workflows WHERE uuid = ?").get(uuid);
  return JSON.parse(row?.env ?? "{}");
}

/** All of it or nothing. Gives the names that are set afterwards. */
export function changeVariables(db: Database, uuid: string, set: Variables, unset: string[]): string[] {
  const env = { ...variablesOf(db, uuid), ...set };
  const missing = unset.filter((name) => !Object.hasOwn(env, name));
  if (missing.length > 0)
    throw new Refusal(
      404,
      `The workflow has no variable ${missing.join(", ")}, so nothing was changed.`,
      "See: zibby agent env list <workflow>",
    );
  for (const name of unset) delete env[name];
  const names = Object.keys(env).sort();
  if (names.length > MOST_VARIABLES)
    throw new Refusal(413, `A workflow has at most ${MOST_VARIABLES} variables.`, "Set only those that it needs.");
  db.run("UPDATE workflows SET env = ? WHERE uuid = ?", [JSON.stringify(env), uuid]);
  return names;
}
