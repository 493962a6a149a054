// Projects and their users.
import { and, eq, type SQL } from "drizzle-orm";
import { z } from "zod";
import { now, Role, Time } from "../../base/hub/names";
import { Refusal } from "../../base/hub/refusal";
import { type Db, projects, users } from "./tables";
import { type IssuedToken, issueToken } from "./tokens";

export const ProjectInfo = z.object({ name: z.string(), createdAt: Time });
export type ProjectInfo = z.infer<typeof ProjectInfo>;

export const User = z.object({ name: z.string(), role: Role, createdAt: Time });
export type User = z.infer<typeof User>;

const isUser = (project: string, name: string): SQL | undefined =>
  and(eq(users.project, project), eq(users.name, name));

export function projectsOf(db: Db): ProjectInfo[] {
  return db.select().from(projects).orderBy(projects.name).all();
}

/** Gives a token of the project's first admin. */
export function createProject(db: Db, project: string, admin: string): IssuedToken {
  return db.transaction(() => {
    if (!db.insert(projects).values({ name: project, createdAt: now() }).onConflictDoNothing().returning().get())
      throw new Refusal(409, `The project "${project}" exists already.`, "Choose another name.");
    return addUser(db, project, admin, "admin");
  });
}

export function usersOf(db: Db, project: string): User[] {
  return db.select().from(users).where(eq(users.project, project)).orderBy(users.name).all();
}

export function userNamed(db: Db, project: string, name: string): User {
  const user = db.select().from(users).where(isUser(project, name)).get();
  if (user) return user;
  throw new Refusal(404, `The project "${project}" has no user "${name}".`, "See: zibby hub users list");
}

/** Nothing, where the name is taken. */
function insertUser(db: Db, project: string, name: string, role: Role): User | undefined {
  return db.insert(users).values({ project, name, role, createdAt: now() }).onConflictDoNothing().returning().get();
}

export function setRole(db: Db, project: string, name: string, role: Role): void {
  db.update(users).set({ role }).where(isUser(project, name)).run();
}

/** Their tokens go with them. */
export function removeUser(db: Db, project: string, name: string): void {
  db.delete(users).where(isUser(project, name)).run();
}

/** Gives the user's first token. */
export function addUser(db: Db, project: string, user: string, role: Role): IssuedToken {
  return db.transaction(() => {
    if (!insertUser(db, project, user, role))
      throw new Refusal(
        409,
        `The project "${project}" has a user "${user}" already.`,
        `For another token: zibby hub tokens create --user ${user}`,
      );
    return issueToken(db, { project, user, role, label: "first token" });
  });
}

/** For whoever holds the hub's folder and has lost the way in. */
export function recoverAdmin(db: Db, project: string): IssuedToken {
  const names = projectsOf(db).map(({ name }) => name);
  if (!names.includes(project))
    throw new Refusal(404, `The hub has no project "${project}".`, `Its projects are: ${names.join(", ")}`);
  if (!insertUser(db, project, "admin", "admin")) setRole(db, project, "admin", "admin");
  return issueToken(db, { project, user: "admin", role: "admin", label: "recovered" });
}
