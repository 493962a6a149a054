// The sessions of one folder. A list reads only as far back as its page needs, and the rest is read meanwhile.

import { readdirSync } from "node:fs";
import { setImmediate as breathe } from "node:timers/promises";
import type { Part } from "../../model/report";
import { isSessionName, SessionReader, sessionNamed } from "../../sessions/reader";
import { readPart } from "../reports/part";
import { listSessions, matcher, PAGE, withFlakiness } from "./listing";
import { readRow } from "./read-row";
import type { Listing, Query, Row } from "./row";
import { withRuns } from "./runs";

/** The newest sessions are looked at for every list, since it is they that change. */
const NEWEST = 100;
/** Other requests get their turn after this many sessions. */
const BATCH = 25;
const SWEEP_EVERY_MS = 5_000;

/** What a hub knows of its sessions. Elsewhere, the runs' parts are those that the sessions keep. */
type HubKnowledge = { parts(): Part[]; senderOf(id: string): string | undefined };

export class Catalog {
  readonly #known = new Map<string, { stamp: number; row: Row; part?: Part }>();
  #sweeping?: Promise<void>;
  #sweptAt = 0;

  constructor(
    readonly folder: string,
    private readonly hub?: HubKnowledge,
  ) {}

  /** Newest first. */
  ids(): string[] {
    let names: string[] = [];
    try {
      names = readdirSync(this.folder, { withFileTypes: true }).flatMap((one) => (one.isDirectory() ? one.name : []));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
    }
    return names.filter(isSessionName).sort().reverse();
  }

  /** The id of the session with this id, with this start of one, or of the "last". */
  named(name: string): string {
    return sessionNamed(name, this.ids().reverse(), this.folder);
  }

  /** As it is now. */
  row(id: string): Row | undefined {
    const stored = SessionReader.at(this.folder, id);
    if (!stored) return void this.#known.delete(id);
    const known = this.#known.get(id);
    // Only a session with an outcome has tokens, and only one that has ended stays as it is.
    if (known?.stamp === stored.stamp && known.row.tokens) return known.row;
    const row = { ...readRow(stored), sentBy: this.hub?.senderOf(id) };
    this.#known.set(id, { stamp: stored.stamp, row, part: this.hub ? undefined : readPart(stored) });
    return row;
  }

  /** The newest `wanted` sessions that fit. */
  async find(fits: (row: Row) => boolean, wanted: number, ids: string[] = this.ids()): Promise<Row[]> {
    const found: Row[] = [];
    let read = 0;
    for (const id of ids) {
      if (found.length >= wanted) break;
      const known = this.#known.get(id);
      if (known && !fits(known.row)) continue;
      if (++read % NEWEST === 0) await breathe();
      const row = this.row(id);
      if (row && fits(row)) found.push(row);
    }
    return found;
  }

  /** Every session, with the flaky ones marked. */
  async all(ids: string[] = this.ids()): Promise<Row[]> {
    for (const [index, id] of ids.entries()) {
      if (this.#known.has(id)) continue;
      if (index % NEWEST === 0) await breathe();
      this.row(id);
    }
    return withFlakiness(this.soFar(ids));
  }

  /** The rows that have been read so far, newest first. It sets the reading of the others going. */
  soFar(ids: string[] = this.ids()): Row[] {
    for (const id of ids.slice(0, NEWEST)) this.row(id);
    if (ids.length > NEWEST && Date.now() - this.#sweptAt > SWEEP_EVERY_MS) this.#sweeping ??= this.#sweep(ids);
    return ids.flatMap((id) => this.#known.get(id)?.row ?? []);
  }

  async list(query: Query): Promise<Listing> {
    const ids = this.ids();
    // A run's verdict needs all its sessions.
    if (query.run) await this.find(matcher({ run: query.run }), Number.POSITIVE_INFINITY, ids);
    // And a pass is flaky only beside its test's other sessions.
    else if (query.status === "flaky") await this.all(ids);
    else await this.find(matcher(query), (query.offset ?? 0) + (query.limit ?? PAGE), ids);
    const rows = this.soFar(ids);
    const parts = this.hub?.parts() ?? rows.flatMap(({ id }) => this.#known.get(id)?.part ?? []);
    return listSessions(withRuns(rows, parts), query, rows.length === ids.length);
  }

  async #sweep(ids: string[]): Promise<void> {
    const present = new Set(ids);
    for (const id of this.#known.keys()) if (!present.has(id)) this.#known.delete(id);
    for (const [index, id] of ids.entries()) {
      // The timer keeps no process alive, and leaves the processor to the page that is waiting for its list.
      if (index % BATCH === 0) await new Promise((resume) => setTimeout(resume, 1).unref());
      this.row(id);
    }
    [this.#sweeping, this.#sweptAt] = [undefined, Date.now()];
  }
}
