import { appendFileSync, existsSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { ZibbyError } from "../errors";
import { outputFolder, prepareOutput } from "../project/output";
import type { Project } from "../project/project";
import { Test } from "../spec/model";
import { writeWhole } from "../write-whole";
import { Secrets } from "./secrets";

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

/** Values under these keys are zibby's own words or the user's paths. A secret such as "test" must not garble them. */
const STRUCTURE = new Set([
  "kind",
  "status",
  "by",
  "is",
  "how",
  "as",
  "on",
  "to",
  "with",
  "way",
  "method",
  "side",
  "state",
  "section",
  "source",
  "variable",
  "name",
  "key",
  "move",
  "direction",
  "file",
  "spec",
  "id",
  "runId",
  "sessionId",
  "sessionPath",
  "scriptPath",
  "videoPath",
  "tracePath",
  "screenshotPath",
  "createdAt",
  "node",
  "tool",
  "verdict",
  "sort",
  "sum",
  "category",
  "phase",
  "path",
]);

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
    return this.secrets.redactJson(value, STRUCTURE);
  }

  /** Replaces a file whole, so that a full disk or a kill never leaves half of one. The text must be free of secrets. */
  writeText(name: string, text: string): void {
    writeWhole(this.file(name), text);
  }

  write(name: string, value: unknown): void {
    this.writeText(name, `${JSON.stringify(this.redact(value), null, 2)}\n`);
  }

  writeLines(name: string, values: unknown[]): void {
    this.writeText(name, values.map((value) => `${JSON.stringify(this.redact(value))}\n`).join(""));
  }

  appendLine(name: string, value: unknown): void {
    appendFileSync(this.file(name), `${JSON.stringify(this.redact(value))}\n`);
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
