// Projects and their users.
import type { Database } from "bun:sqlite";
import { z } from "zod";
import { now, Role, Time } from "../../base/hub/names";
import { Refusal } from "../../base/hub/refusal";
import { type IssuedToken, issueToken } from "./tokens";

export const ProjectInfo = z.object({ name: z.string(), createdAt: Time });
export type ProjectInfo = z.infer<typeof ProjectInfo>;

export const User = z.object({ name: z.string(), role: Role, createdAt: Time });
export type User = z.infer<typeof User>;

export function projectsOf(db: Database): ProjectInfo[] {
  return db.query<ProjectInfo, []>("SELECT * FROM projects ORDER BY name").all();
}

/** Gives a token of the project's first admin. */
export function createProject(db: Database, project: string, admin: string): IssuedToken {
  return db.transaction(() => {
    if (!db.run("INSERT OR IGNORE INTO projects VALUES (?, ?)", [project, now()]).changes)
      throw new Refusal(409, `The project "${project}" exists already.`, "Choose another name.");
    return addUser(db, project, admin, "admin");
  })();
}

export function usersOf(db: Database, project: string): User[] {
  return db.query<User, [string]>("SELECT * FROM users WHERE project = ? ORDER BY name").all(project);
}

export function userNamed(db: Database, project: string, name: string): User {
  const user = usersOf(db, project).find((user) => user.name === name);
  if (user) return user;
  throw new Refusal(404, `The project "${project}" has no user "${name}".`, "See: zibby hub users list");
}

/** Gives the user's first token. */
export function addUser(db: Database, project: string, user: string, role: Role): IssuedToken {
  return db.transaction(() => {
    if (!db.run("INSERT OR IGNORE INTO users VALUES (?, ?, ?, ?)", [project, user, role, now()]).changes)
      throw new Refusal(
        409,
        `The project "${project}" has a user "${user}" already.`,
        `For another token: zibby hub tokens create --user ${user}`,
      );
    return issueToken(db, { project, user, role, label: "first token" });
  })();
}

/** For whoever holds the hub's folder and has lost the way in. */
export function recoverAdmin(db: Database, project: string): IssuedToken {
  const names = projectsOf(db).map(({ name }) => name);
  if (!names.includes(project))
    throw new Refusal(404, `The hub has no project "${project}".`, `Its projects are: ${names.join(", ")}`);
  db.run("INSERT INTO users VALUES (?, 'admin', 'admin', ?) ON CONFLICT DO UPDATE SET role = 'admin'", [
    project,
    now(),
  ]);
  return issueToken(db, { project, user: "admin", role: "admin", label: "recovered" });
}
