// The one writer of a session's folder.
import { isUtf8 } from "node:buffer";
import { appendFileSync, cpSync, existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { readGit } from "../base/project/branch";
import { outputFolder, prepareOutput } from "../base/project/output";
import type { Project } from "../base/project/project";
import { writeWhole } from "../base/write-whole";
import { FILES, Outcome, SESSION_FORMAT, SessionInfo } from "./format";
import { namesIn, SessionReader, sessionNamed } from "./reader";
import type { Keep } from "./redactor";
import { Secrets } from "./secrets";
import { isStructure } from "./structure";

const LARGEST_TEXT = 50_000_000;

type Redact = (text: string) => string;

export function newId(): string {
  return `${Date.now()}_${Math.random().toString(36).slice(2, 6).padEnd(4, "0")}`;
}

export function sessionsFolder(project: Project): string {
  return join(outputFolder(project), "sessions");
}

/** One attempt at one test, and its folder. All text that is written through it is redacted. */
export class Session extends SessionReader {
  readonly secrets = new Secrets();
  readonly #written = new Map<string, Redact>();
  #revision = 0;

  static create(project: Project): Session {
    const session = new Session(join(sessionsFolder(project), newId()));
    prepareOutput(project);
    mkdirSync(session.path, { recursive: true });
    return session;
  }

  static open(project: Project, name: string): { session: Session; info: SessionInfo } {
    const folder = sessionsFolder(project);
    const ids = namesIn(folder).filter((id) => existsSync(join(folder, id, FILES.info)));
    const session = new Session(join(folder, sessionNamed(name, ids, folder)));
    session.refuseNewer(`Session ${session.id}`);
    return { session, info: session.read(FILES.info, SessionInfo) };
  }

  /** Writes session.json and title.txt. A workflow's name is not masked, since its sessions are found by it. */
  begin(project: Project, facts: Omit<SessionInfo, "formatVersion" | "id" | "createdAt" | "git">): SessionInfo {
    const createdAt = new Date().toISOString();
    const info: SessionInfo = {
      formatVersion: SESSION_FORMAT,
      id: this.id,
      createdAt,
      ...facts,
      git: readGit(project),
    };
    this.write(FILES.info, info, facts.kind === "workflow" ? () => true : undefined);
    this.writeText(FILES.title, `${facts.test.title}\n`);
    return info;
  }

  end(outcome: Outcome): void {
    this.write(FILES.outcome, Outcome.parse(outcome), (key, text) => key === "agent" || isStructure(key, text));
  }

  file(name: string): string {
    return join(this.path, name);
  }

  redact<T>(value: T): T {
    this.secrets.noticeAddresses(JSON.stringify(value) ?? "");
    return this.secrets.redactJson(value, isStructure);
  }

  /** For what lies beside the spec, and so may hold the literals that the spec does. */
  redactExceptLiterals<T>(value: T): T {
    return this.secrets.exceptLiterals.redactJson(value, isStructure);
  }

  writeText(name: string, text: string): void {
    this.#put(name, text, (text) => this.secrets.redact(text));
  }

  appendText(name: string, text: string): void {
    this.#put(name, text, (text) => this.secrets.redact(text), appendFileSync);
  }

  /** For one of `LOCAL_FILES`. Its text was made from data that is redacted, except for literals. */
  writeLocal(name: string, text: string): void {
    this.#put(name, text, (text) => text);
  }

  write(name: string, value: unknown, keep?: Keep): void {
    this.#put(name, JSON.stringify(value), (text) => `${JSON.stringify(this.#redactParsed(text, keep), null, 2)}\n`);
  }

  writeLines(name: string, values: unknown[]): void {
    this.#put(name, values.map((value) => `${JSON.stringify(value)}\n`).join(""), this.#redactLines);
  }

  appendLine(name: string, value: unknown): void {
    this.#put(name, `${JSON.stringify(value)}\n`, this.#redactLines, appendFileSync);
  }

  writePicture(name: string, bytes: Uint8Array): void {
    writeWhole(this.file(name), bytes);
  }

  /** Takes over those of these files and folders that the other session has. They were redacted there. */
  copyFrom(other: Session, names: string[]): void {
    for (const name of names.filter((name) => existsSync(other.file(name))))
      cpSync(other.file(name), this.file(name), { recursive: true });
  }

  remove(...names: string[]): void {
    for (const name of names) rmSync(this.file(name), { force: true });
  }

  /** For a folder that commands write into. Its texts count as the session's own from now on. */
  redactFolder(name: string): void {
    const files = existsSync(this.file(name))
      ? [...new Bun.Glob("**").scanSync({ cwd: this.file(name), dot: true })]
      : [];
    for (const file of files.map((inner) => join(name, inner))) {
      const bytes = Bun.file(this.file(file)).size <= LARGEST_TEXT ? readFileSync(this.file(file)) : undefined;
      if (!bytes || !isUtf8(bytes)) continue;
      this.#written.set(file, (text) => this.secrets.redact(text));
      this.#redactAgain(file);
    }
  }

  #redactParsed(json: string, keep?: Keep): unknown {
    return keep ? this.secrets.redactJson(JSON.parse(json), keep) : this.redact(JSON.parse(json));
  }

  readonly #redactLines = (text: string): string =>
    text.replace(/[^\n]+/g, (line) => JSON.stringify(this.#redactParsed(line)));

  /** Every text goes through here. A secret that has come to light since is then taken out of the earlier files too. */
  #put(name: string, text: string, redact: Redact, save: (path: string, text: string) => void = writeWhole): void {
    save(this.file(name), redact(text));
    this.#written.set(name, redact);
    if (this.#revision === this.secrets.revision) return;
    this.#revision = this.secrets.revision;
    for (const earlier of this.#written.keys()) this.#redactAgain(earlier);
  }

  #redactAgain(name: string): void {
    const path = this.file(name);
    const before = existsSync(path) ? readFileSync(path, "utf8") : "";
    const after = this.secrets.redact(before) === before ? before : this.#written.get(name)?.(before);
    if (after !== undefined && after !== before) writeWhole(path, after);
  }
}
