import { isUtf8 } from "node:buffer";
import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { ZibbyError } from "../base/errors";
import { outputFolder, prepareOutput } from "../base/project/output";
import type { Project } from "../base/project/project";
import { writeWhole } from "../base/write-whole";
import { Test } from "../model/test";
import type { Keep } from "./redactor";
import { Secrets } from "./secrets";
import { isStructure } from "./structure";

export const SESSION_FORMAT = 1;

export const FILES = {
  info: "session.json",
  title: "title.txt",
  outcome: "outcome.json",
  events: "execute_live/events.json",
  liveEvents: "execute_live/events.jsonl",
  liveLines: "execute_live/lines.jsonl",
  pageErrors: "execute_live/page-errors.json",
  screenshot: "execute_live/failure.png",
  trace: "execute_live/browser-trace/trace.zip",
  script: "generate_script/generated.spec.js",
  video: "video/recording.webm",
  handoff: "handoff.json",
  heals: "heals.patch",
  graph: "graph.json",
  picture: (number: number): string => `execute_live/screenshot-${number}.png`,
  stepPicture: (number: number): string => `execute_live/step-${number}.jpg`,
  artifacts: "artifacts",
  prompt: (node: string): string => `${node}/prompt.md`,
  editedPrompt: (node: string): string => `${node}/edited-prompt.md`,
  input: (node: string): string => `${node}/input.json`,
  rawStream: (node: string): string => `${node}/raw_stream_output.txt`,
  result: (node: string): string => `${node}/result.json`,
};

/** These hold what the spec spells out, a password too, and so never leave this machine. */
export const LOCAL_FILES = [FILES.script, FILES.heals];

const LARGEST_TEXT = 50_000_000;

type Redact = (text: string) => string;

export const SessionInfo = z.object({
  formatVersion: z.literal(SESSION_FORMAT),
  id: z.string(),
  runId: z.string(),
  createdAt: z.string(),
  /** A workflow has one too, named after it and with no lines, so that every list can show it. */
  test: Test,
  /** Left out for an English spec. */
  kind: z.enum(["file", "workflow"]).optional(),
  /** The user's workflow that ran, alone or in place of the recipe. */
  workflow: z.string().optional(),
  /** Left out outside a repository. A detached head has no branch. */
  git: z.object({ branch: z.string().optional(), commit: z.string().optional() }).optional(),
  /** The session that this one was re-executed from. */
  parent: z.object({ sessionId: z.string(), node: z.string(), isEdited: z.boolean() }).optional(),
});
export type SessionInfo = z.infer<typeof SessionInfo>;

export function newId(): string {
  return `${Date.now()}_${Math.random().toString(36).slice(2, 6).padEnd(4, "0")}`;
}

export function sessionsFolder(project: Project): string {
  return join(outputFolder(project), "sessions");
}

/** By its id, a unique start of it, or "last". `ids` are in order, and `folder` holds them. */
export function sessionNamed(name: string, ids: string[], folder: string): string {
  const [id, other] = name === "last" ? ids.slice(-1) : ids.filter((id) => id.startsWith(name));
  if (!id)
    throw new ZibbyError(
      `There is no session "${name}" in ${folder}.`,
      ids.length ? `The newest is ${ids.at(-1)}.` : "Run a test first.",
    );
  if (other)
    throw new ZibbyError(`Several sessions start with "${name}".`, `Give more of the id, such as ${id} or ${other}.`);
  return id;
}

/** One attempt at one test, and its folder. All that is written through it is redacted. */
export class Session {
  readonly secrets = new Secrets();
  readonly #written = new Map<string, Redact>();
  #revision = 0;

  private constructor(
    readonly id: string,
    readonly path: string,
  ) {}

  static create(project: Project): Session {
    const id = newId();
    const session = new Session(id, join(sessionsFolder(project), id));
    prepareOutput(project);
    mkdirSync(session.path, { recursive: true });
    return session;
  }

  static async open(project: Project, name: string): Promise<{ session: Session; info: SessionInfo }> {
    const folder = sessionsFolder(project);
    const ids = (existsSync(folder) ? readdirSync(folder) : [])
      .filter((id) => existsSync(join(folder, id, FILES.info)))
      .sort();
    const id = sessionNamed(name, ids, folder);
    const session = new Session(id, join(folder, id));
    const { formatVersion } = await session.read(FILES.info, z.object({ formatVersion: z.number() }));
    if (formatVersion > SESSION_FORMAT)
      throw new ZibbyError(
        `Session ${id} has format ${formatVersion}, and this zibby reads up to ${SESSION_FORMAT}.`,
        "Use the newer zibby that wrote it.",
      );
    return { session, info: await session.read(FILES.info, SessionInfo) };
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

  async read<T>(name: string, schema: z.ZodType<T>): Promise<T> {
    const file = Bun.file(this.file(name));
    const hint = "Run the whole test again.";
    if (!(await file.exists())) throw new ZibbyError(`Session ${this.id} has no ${name}.`, hint);
    const { data } = schema.safeParse(await file.json().catch(() => undefined));
    if (data === undefined) throw new ZibbyError(`${name} of session ${this.id} is damaged.`, hint);
    return data;
  }
}
