import { and, eq, gt, isNull, lte, or, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import { allows, newToken, now, Role, randomId, Time } from "../../base/hub/names";
import { type Db, tokens, users } from "./tables";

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

type NewToken = Pick<TokenInfo, "project" | "user" | "role" | "label"> &
  Partial<Pick<TokenInfo, "kind" | "parent" | "expiresAt">>;

/** A token is 256 random bits, so a fast hash protects it as well as a slow one would. */
const hashOf = (token: string): string => Bun.SHA256.hash(token, "hex");

export function issueToken(db: Db, given: NewToken): IssuedToken {
  const { project, user, role, label, kind = "issued", parent = null, expiresAt = null } = given;
  const info = { id: randomId("tok"), project, user, role, kind, label, parent, createdAt: now(), expiresAt };
  const token = newToken(project);
  db.delete(tokens).where(lte(tokens.expiresAt, now())).run();
  db.insert(tokens)
    .values({ ...info, hash: hashOf(token) })
    .run();
  return { ...info, token };
}

function live(db: Db, condition: SQL): TokenInfo[] {
  return db
    .select()
    .from(tokens)
    .innerJoin(users, and(eq(users.project, tokens.project), eq(users.name, tokens.user)))
    .where(and(condition, or(isNull(tokens.expiresAt), gt(tokens.expiresAt, now()))))
    .orderBy(sql`${tokens}.rowid`)
    .all()
    .map(({ tokens: token, users: { role } }) =>
      TokenInfo.parse(allows(role, token.role) ? token : { ...token, role }),
    );
}

export function callerOf(db: Db, token: string): Caller | undefined {
  return live(db, eq(tokens.hash, hashOf(token)))[0];
}

export function tokenById(db: Db, id: string): TokenInfo | undefined {
  return live(db, eq(tokens.id, id))[0];
}

export function tokensOf(db: Db, project: string): TokenInfo[] {
  return live(db, eq(tokens.project, project));
}

/** Says whether there was such a token. */
export function revokeToken(db: Db, project: string, id: string): boolean {
  const isIt = and(eq(tokens.project, project), eq(tokens.id, id));
  return db.delete(tokens).where(isIt).returning().all().length > 0;
}
