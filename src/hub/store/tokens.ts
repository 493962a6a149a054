import type { Database } from "bun:sqlite";
import { z } from "zod";
import { allows, newToken, now, Role, randomId, Time } from "../../base/hub/names";

export const TokenInfo = z.object({
  id: z.string(),
  project: z.string(),
  user: z.string(),
  role: Role,
  kind: z
    .enum(["issued", "login", "browser"])
    .describe("Issued by an admin, made by `zibby login` in a browser, or a browser's cookie"),
  label: z.string(),
  parent: z.string().nullable().describe("The token whose revocation also ends this one"),
  createdAt: Time,
  expiresAt: Time.nullable(),
});
export type TokenInfo = z.infer<typeof TokenInfo>;

export const IssuedToken = TokenInfo.extend({ token: z.string().describe("Shown only this once") });
export type IssuedToken = z.infer<typeof IssuedToken>;

/** Who makes a request. The role is the lower of the token's and its user's. */
export type Caller = TokenInfo;

type Wish = Pick<TokenInfo, "project" | "user" | "role" | "label"> &
  Partial<Pick<TokenInfo, "kind" | "parent" | "expiresAt">>;

const LIVE = `SELECT tokens.*, users.role AS userRole FROM tokens
  JOIN users ON users.project = tokens.project AND users.name = tokens.user
  WHERE (expiresAt IS NULL OR expiresAt > $now)`;

/** A token is 256 random bits, so a fast hash protects it as well as a slow one would. */
const hashOf = (token: string): string => Bun.SHA256.hash(token, "hex");

export function issueToken(db: Database, wish: Wish): IssuedToken {
  const { project, user, role, label, kind = "issued", parent = null, expiresAt = null } = wish;
  const info = { id: randomId("tok"), project, user, role, kind, label, parent, createdAt: now(), expiresAt };
  const token = newToken(project);
  db.run("DELETE FROM tokens WHERE expiresAt <= ?", [now()]);
  db.query(
    "INSERT INTO tokens VALUES ($id, $hash, $project, $user, $role, $kind, $label, $parent, $createdAt, $expiresAt)",
  ).run({ ...info, hash: hashOf(token) });
  return { ...info, token };
}

function select(db: Database, column: "hash" | "id" | "project", value: string): TokenInfo[] {
  return db
    .query<TokenInfo & { userRole: Role }, { now: string; value: string }>(
      `${LIVE} AND tokens.${column} = $value ORDER BY tokens.rowid`,
    )
    .all({ now: now(), value })
    .map((row) => TokenInfo.parse({ ...row, role: allows(row.userRole, row.role) ? row.role : row.userRole }));
}

export function callerOf(db: Database, token: string): Caller | undefined {
  return select(db, "hash", hashOf(token))[0];
}

export function tokenById(db: Database, id: string): TokenInfo | undefined {
  return select(db, "id", id)[0];
}

export function tokensOf(db: Database, project: string): TokenInfo[] {
  return select(db, "project", project);
}

/** Says whether there was such a token. */
export function revokeToken(db: Database, project: string, id: string): boolean {
  return db.run("DELETE FROM tokens WHERE project = ? AND id = ?", [project, id]).changes > 0;
}
