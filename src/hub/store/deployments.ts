// Deployed workflows. Every version is kept, so that a job runs the one that it was triggered on.
import { and, eq, max, type SQL } from "drizzle-orm";
import { z } from "zod";
import { Id, InnerPath, now, Time } from "../../base/hub/names";
import { Refusal } from "../../base/hub/refusal";
import { type Db, workflows, workflowVersions } from "./tables";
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
type NewVersion = Required<z.infer<typeof NewDeployment>>;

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

const { version, description, timeoutSeconds, deployedBy, deployedAt } = workflowVersions;
const INFO = {
  uuid: workflows.uuid,
  name: workflows.name,
  version,
  description,
  timeoutSeconds,
  deployedBy,
  deployedAt,
};

export function deploymentsOf(db: Db, project: string, condition?: SQL): DeploymentInfo[] {
  // Beside a lone max(), SQLite takes the plain columns from the newest row.
  return db
    .select({ ...INFO, version: max(version).mapWith(Number) })
    .from(workflows)
    .innerJoin(workflowVersions, eq(workflowVersions.uuid, workflows.uuid))
    .where(and(eq(workflows.project, project), condition))
    .groupBy(workflows.uuid)
    .orderBy(workflows.name)
    .all();
}

/** `which` is a UUID or, failing that, a name. */
export function findDeployment(db: Db, project: string, which: string): DeploymentInfo {
  const conditions = [eq(workflows.uuid, which.toLowerCase()), eq(workflows.name, which)];
  const [found] = conditions.flatMap((condition) => deploymentsOf(db, project, condition));
  if (found) return found;
  throw new Refusal(
    404,
    `The project "${project}" has no deployed workflow ${which}.`,
    "Deploy it with `zibby agent deploy`, or see `zibby agent list`.",
  );
}

export function deploymentAt(db: Db, uuid: string, wanted: number): Deployment {
  const found = db
    .select({ ...INFO, secrets: workflowVersions.secrets, files: workflowVersions.files })
    .from(workflows)
    .innerJoin(workflowVersions, eq(workflowVersions.uuid, workflows.uuid))
    .where(and(eq(workflows.uuid, uuid), eq(version, wanted)))
    .get();
  if (found) return found;
  throw new Refusal(404, `The workflow has no version ${wanted}.`, "See: zibby agent list");
}

/** Adds a version, unless the newest is the same. */
export function deploy(db: Db, { project, user }: Caller, given: NewVersion): DeploymentInfo & { isNew: boolean } {
  return db.transaction(() => {
    const [known] = deploymentsOf(db, project, eq(workflows.name, given.name));
    const latest = known && deploymentAt(db, known.uuid, known.version);
    if (latest && Bun.deepEquals(Contents.parse(latest), Contents.parse(given))) return { ...latest, isNew: false };
    const uuid = known?.uuid ?? crypto.randomUUID();
    const row = { ...given, uuid, version: (known?.version ?? 0) + 1, deployedBy: user, deployedAt: now() };
    if (!known) db.insert(workflows).values({ uuid, project, name: given.name }).run();
    db.insert(workflowVersions).values(row).run();
    return { ...row, isNew: true };
  });
}

/** Its versions and variables go with it. */
export function deleteDeployment(db: Db, uuid: string): void {
  db.delete(workflows).where(eq(workflows.uuid, uuid)).run();
}

export function variablesOf(db: Db, uuid: string): Variables {
  return db.select().from(workflows).where(eq(workflows.uuid, uuid)).get()?.env ?? {};
}

/** All of it or nothing. Gives the names that are set afterwards. */
export function changeVariables(db: Db, uuid: string, set: Variables, unset: string[]): string[] {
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
  db.update(workflows).set({ env }).where(eq(workflows.uuid, uuid)).run();
  return names;
}
