import { rm } from "node:fs/promises";
import { join } from "node:path";
import { printable, ZibbyError } from "../../base/errors";
import type { Dolt, DoltRow } from "../dolt/dolt";
import { DoltError, LOCKED } from "../dolt/faults";
import { MAIN } from "../dolt/state";
import { literal } from "../dolt/statements";
import { MEMORY_FORMAT } from "../schema";
import { withoutLogins } from "./address";
import type { SyncDeadline } from "./deadline";
import { holdsOtherData, newerFormat, tooSlow, Unreachable } from "./faults";
import type { Link } from "./link";

const ORIGIN = "origin";
export const TEAM = `${ORIGIN}/${MAIN}`;

/** Another clone pushed first, or is pushing now. */
const LOST_RACE = /non-fast-forward|no common ancestor|not ancestor of commit|timed out reading database manifest/;

/** Dolt's dealings with the remote. */
export class Origin {
  constructor(
    private readonly dolt: Dolt,
    private readonly link: Link,
    private readonly deadline: SyncDeadline,
  ) {}

  /** The repository may be new, or the project may have moved and the relay's folder with it. */
  async point(): Promise<void> {
    const { origin } = this.link;
    const [known] = await this.dolt.sql(`SELECT url FROM dolt_remotes WHERE name = '${ORIGIN}';`);
    // Dolt keeps a folder's URL decoded.
    if (known?.url === origin || (/^(git\+)?file:/.test(origin) && known?.url === decodeURIComponent(origin))) return;
    await removeOrigin(this.dolt);
    await this.call(`CALL DOLT_REMOTE('add', '${ORIGIN}', ${literal(origin)});`);
  }

  /** Says whether the team has pushed anything. It throws for a database that this zibby must not merge. */
  async fetch(): Promise<boolean> {
    await this.call(`CALL DOLT_FETCH('${ORIGIN}');`);
    const branches = await this.branches();
    if (branches.length === 0) return false;
    if (!branches.includes(TEAM)) throw holdsOtherData(this.link.name);
    const [row] = await this.dolt
      .sql(`SELECT MAX(version) AS format FROM memory_format AS OF '${TEAM}';`)
      .catch((error) => {
        throw error instanceof DoltError && /not found/.test(error.reason) ? holdsOtherData(this.link.name) : error;
      });
    if (Number(row?.format) > MEMORY_FORMAT) throw newerFormat(this.link.name);
    return true;
  }

  /** Never forced. Says whether it landed: if not, someone else was first. */
  async push(): Promise<boolean> {
    try {
      await this.dolt.sql(`CALL DOLT_PUSH('${ORIGIN}', '${MAIN}');`, this.deadline.left);
      return true;
    } catch (error) {
      if (error instanceof DoltError && LOST_RACE.test(error.reason)) return false;
      throw this.explain(error);
    }
  }

  /** Our commits that the team lacked at the last fetch. */
  async ahead(): Promise<number> {
    return this.commitsIn((await this.branches()).includes(TEAM) ? `${TEAM}..${MAIN}` : MAIN);
  }

  behind(): Promise<number> {
    return this.commitsIn(`${MAIN}..${TEAM}`);
  }

  /** Merges do not count. */
  private async commitsIn(range: string): Promise<number> {
    const [row] = await this.dolt.sql(`SELECT (SELECT COUNT(*) FROM dolt_log('${range}'))
      - (SELECT COUNT(*) FROM dolt_log('${range}', '--merges')) AS commits;`);
    return Number(row?.commits);
  }

  private async branches(): Promise<string[]> {
    const rows = await this.dolt.sql(`SELECT name FROM dolt_remote_branches WHERE name LIKE 'remotes/${ORIGIN}/%';`);
    return rows.map(({ name }) => String(name).slice("remotes/".length));
  }

  private call(script: string): Promise<DoltRow[]> {
    return this.dolt.sql(script, this.deadline.left).catch((error) => {
      throw this.explain(error);
    });
  }

  /** Dolt's words may hold the address's login, so its error is not kept as the cause. */
  private explain(error: unknown): unknown {
    if (!(error instanceof DoltError) || LOCKED.test(error.reason)) return error;
    const { name } = this.link;
    if (this.deadline.exhausted) return tooSlow(name, this.deadline);
    if (/git remote has no branches/.test(error.reason)) {
      return new ZibbyError(
        `The git repository ${name} has no branch.`,
        "Push a first commit to it, such as a README.",
      );
    }
    const reason = withoutLogins(error.reason).replace(/^.*could not be accessed; | hint: .*/g, "");
    return new Unreachable(name, printable(reason).slice(0, 300));
  }
}

export async function removeOrigin(dolt: Dolt): Promise<void> {
  const known = await dolt.sql(`SELECT name FROM dolt_remotes WHERE name = '${ORIGIN}';`);
  if (known.length === 0) return;
  await dolt.sql(`CALL DOLT_REMOTE('remove', '${ORIGIN}');`);
  // Dolt's copy of a git remote holds the address, with its login.
  await dolt.close();
  await rm(join(dolt.folder, ".dolt", "git-remote-cache"), { recursive: true, force: true });
}
