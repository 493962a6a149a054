import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { writeWhole } from "../../base/write-whole";
import type { Dolt } from "../dolt/dolt";
import type { SyncDeadline } from "./deadline";
import { tooSlow } from "./faults";
import type { Link } from "./link";
import { merge } from "./merge";
import { Origin } from "./origin";

const JITTER_MS = 100;

/** Inside the repository, so that a new or restored one does not inherit it. */
const stampFile = (folder: string): string => join(folder, ".dolt", "zibby-merged");

/** The remote's stamp when main last had all that it holds. */
export function lastMerged(folder: string): string | undefined {
  return existsSync(stampFile(folder)) ? readFileSync(stampFile(folder), "utf8") : undefined;
}

/** One pull or push, during a turn at the repository. `stamp` is from a look at the remote just before. */
export class Exchange {
  private readonly origin: Origin;

  constructor(
    private readonly dolt: Dolt,
    private readonly link: Link,
    private readonly deadline: SyncDeadline,
    private readonly tell: (news: string) => void,
  ) {
    this.origin = new Origin(dolt, link, deadline);
  }

  /** Returns how many commits came. */
  async pull(stamp: string | undefined): Promise<number> {
    const received = (await this.link.carrier?.receive()) ?? stamp;
    await this.origin.point();
    const shared = await this.origin.fetch();
    const commits = shared ? await this.origin.behind() : 0;
    if (shared) await merge(this.dolt, this.tell);
    this.remember(received);
    return commits;
  }

  /** Returns how many commits went. */
  async push(stamp: string | undefined): Promise<number> {
    // With no stamp a fetch is a journey, and a push that needs one is refused anyway.
    await (stamp ? this.pull(stamp) : this.origin.point());
    for (let lost = 1; ; lost++) {
      const commits = await this.origin.ahead();
      if ((await this.origin.push()) && (await this.deliver())) return commits;
      await this.dolt.close();
      await Bun.sleep(Math.random() * JITTER_MS * Math.min(lost, 10));
      if (this.deadline.exhausted) throw tooSlow(this.link.name, this.deadline);
      await this.pull(await this.link.look?.());
    }
  }

  /** Says whether the push has reached the team. */
  private async deliver(): Promise<boolean> {
    const { link } = this;
    if (!link.carrier) {
      // So that the next pull need not start dolt. The stamp may already be of someone's later push.
      if (link.look) await this.pull(await link.look());
      return true;
    }
    // Dolt may go on folding the folder's files until it exits.
    await this.dolt.close();
    const stamp = await link.carrier.deliver();
    this.remember(stamp);
    return stamp !== undefined;
  }

  private remember(stamp: string | undefined): void {
    if (stamp) writeWhole(stampFile(this.dolt.folder), stamp);
  }
}
