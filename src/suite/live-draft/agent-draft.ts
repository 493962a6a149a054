// A coding agent's side of the live draft: it keeps the lines that held, and answers in few words.
import { existsSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";
import type { z } from "zod";
import { ZibbyError } from "../../base/errors";
import type { Reply } from "../../base/mcp/tool";
import { changeFiles } from "../../base/own-files";
import type { Project } from "../../base/project/project";
import { readDotEnv } from "../../base/project/root";
import { scratchFolder } from "../../base/temporary-folder";
import { perform } from "../../browser/steps/perform";
import { shownPath } from "../../language/spec/files";
import { normalise } from "../../language/spec/text";
import { changesPage } from "../../model/step";
import { parseValue, variablesIn } from "../../model/value";
import type { Interceptor } from "../../runner/handles";
import { admitForClient } from "../../runner/tools/admit";
import type { ToolDriver } from "../../runner/tools/driver";
import { PageView } from "../../runner/tools/view";
import type { Secrets } from "../../sessions/secrets";
import { loginNamed } from "../logins/choice";
import { Reporter } from "../reporter";
import { describeMiss, describeNames, describeTrials } from "./agent-replies";
import { type AgentSpec, itemOf, specOf } from "./agent-spec";
import { type DraftRun, startDraftRun } from "./draft-run";
import { LiveDraft } from "./live-draft";
import { namesOn } from "./page-names";
import { specPathFor } from "./spec-path";
import type { SaveInput, TryInput } from "./spec-tools";
import { hasHeld, type Trial } from "./trial";

const GUARD: Interceptor = {
  async step(step, _index, context, run) {
    admitForClient(step, context);
    return run();
  },
  async passed() {},
};

export class AgentDraft implements AsyncDisposable {
  readonly #draft: LiveDraft;
  readonly #pictures = scratchFolder("pictures");
  /** What this server has saved, by path. Any other file is the user's. */
  readonly #saved = new Map<string, string>();
  #held: string[] = [];
  #login?: string;
  #view?: PageView;
  /** A line held after the page had gone astray, so the lines may not hold from the top. */
  #isUnproven = false;

  static async start(project: Project, headless: boolean): Promise<AgentDraft> {
    const reporter = new Reporter(process.stderr, project.env, project.root);
    const { variables, secrets } = project.config;
    const declared = [...Object.keys({ ...variables, ...(await readDotEnv(project.root, project.env)) }), ...secrets];
    return new AgentDraft(
      await startDraftRun(project, { headless, variables: {}, secrets: [] }, reporter),
      declared,
      headless,
    );
  }

  private constructor(
    private readonly run: DraftRun,
    /** The project's own variables. The rest of the environment is not for a page. */
    private readonly declared: string[],
    headless: boolean,
  ) {
    this.#draft = new LiveDraft(run, {
      interceptor: GUARD,
      looksBack: headless,
      onOpen: ({ context }) => {
        this.#view = new PageView(context, this.#draft.secrets as Secrets);
      },
    });
  }

  get #project(): Project {
    return this.run.handles.project;
  }

  /** What the lines are tried as, until they are saved. */
  get #unsaved(): { file: string; title: string } {
    const { root, config } = this.#project;
    return { file: shownPath(join(root, config.paths.specs, "draft.txt"), root), title: "Draft" };
  }

  get isOpen(): boolean {
    return this.#draft.live !== undefined;
  }

  get secrets(): Secrets | undefined {
    return this.#draft.secrets;
  }

  async try({ lines, restart, login }: z.infer<typeof TryInput>, signal: AbortSignal): Promise<Reply> {
    if (login !== undefined) loginNamed(login, this.#project.config);
    this.#assertDeclared(lines);
    const isNew = restart || (login !== undefined && login !== this.#login);
    const [before, items] = [isNew ? [] : this.#held, lines.map(itemOf)];
    const outline = { ...this.#unsaved, login: isNew ? login : this.#login, items: [...before, ...items] };
    const spec = specOf(outline, this.#project);
    const due = spec.indexes.slice(before.length);
    const idle = items.find((_, index) => due[index]?.length === 0);
    if (idle)
      throw new Error(`Nothing was run, because this is read as a note or as data, not as an instruction: ${idle}`);
    if (isNew) await this.#draft.restart();
    [this.#held, this.#login] = [before, outline.login];
    if (!this.#draft.serves(spec.test)) await this.#fromTop(spec, before.length, signal);

    const wasAstray = this.#draft.isAstray;
    const trials = await this.#draft.try(spec.test, due.flat(), { signal, stopsAtAnyMiss: true });
    const byItem = due.map((indexes) => trials.filter(({ index }) => indexes.includes(index)));
    const missed = byItem.findIndex((own) => !own.every(hasHeld));
    const held = missed < 0 ? items : items.slice(0, missed);
    this.#held = [...before, ...held];
    this.#isUnproven ||= wasAstray && held.length > 0;
    // The first lines of a phrase have moved the page on, and are not kept.
    if ((byItem[missed]?.length ?? 0) > 1) this.#draft.isAstray = true;

    const told = held.map((item, index) => describeTrials(item, byItem[index] as Trial[]));
    const miss = byItem[missed]?.at(-1);
    if (miss) told.push(describeMiss(items[missed] as string, miss, spec.test, items.length - missed - 1));
    told.push(`The test has ${this.#held.length} line${this.#held.length === 1 ? "" : "s"} that held.`);
    return { text: this.#masked([...told, await this.#page(miss !== undefined)].join("\n").trim()) };
  }

  async save({ path: name, title }: z.infer<typeof SaveInput>, signal: AbortSignal): Promise<Reply> {
    if (this.#held.length === 0) throw new Error("No line has held yet. Try some with spec_try.");
    const { path, file } = specPathFor(name, this.#project);
    if (!/^\.(txt|md)$/i.test(extname(file))) throw new Error("The name of the spec must end in .txt or .md.");
    const isOwn = (old: Buffer): boolean => old.toString() === this.#saved.get(path);
    const refusal = {
      message: () => `${file} exists, and is the user's. Nothing was saved.`,
      hint: "Choose another path.",
    };
    if (existsSync(path) && !(this.#saved.has(path) && isOwn(readFileSync(path))))
      throw new ZibbyError(refusal.message(), refusal.hint);
    const spec = specOf({ file, title, login: this.#login, items: this.#held }, this.#project);
    // In another folder or format the same words may be other lines.
    if (this.#isUnproven || !this.#isAsTried(spec)) await this.#fromTop(spec, this.#held.length, signal);
    const objection = this.#draft.isAstray ? undefined : await this.#draft.objection();
    if (objection?.problem)
      throw new ZibbyError(
        `Nothing was saved, because the test would not pass: ${objection.problem.reason}`,
        objection.problem.hint ?? "",
      );
    changeFiles([{ path, content: spec.text, isOwn }], refusal);
    this.#saved.set(path, spec.text);
    const next = `Run it from the top, which records it: zibby test ${file}. To begin another test, call spec_try with restart.`;
    return { text: this.#masked(`Saved ${file}:\n${spec.text}\n${next}`) };
  }

  /** The browser tools work on the draft's page too. What they do there is no line. */
  driver(cancelled?: AbortSignal): ToolDriver | undefined {
    const [draft, view, { secrets }] = [this.#draft, this.#view, this];
    const context = draft.live?.context;
    if (!context || !view || !secrets) return;
    return {
      ...{ context, view, secrets, said: "" },
      admitVariables: (target) => this.#assertNames(variablesIn(target)),
      perform: async (step) => {
        this.#assertNames(variablesIn(step));
        admitForClient(step, context);
        context.history.isLate = true;
        draft.isAstray ||= changesPage(step);
        await perform(step, { ...context, cancelled });
      },
      keepPicture: async (png) => {
        const path = join(this.#pictures.path, `page-${Date.now()}.png`);
        await Bun.write(path, png);
        return path;
      },
    };
  }

  /** The lines stay, and are run again before the next. */
  closeBrowser(): Promise<void> {
    return this.#draft.restart();
  }

  async [Symbol.asyncDispose](): Promise<void> {
    using _pictures = this.#pictures;
    await using _run = this.run;
    await this.#draft.restart();
  }

  #isAsTried({ test }: AgentSpec): boolean {
    const tried = specOf({ ...this.#unsaved, login: this.#login, items: this.#held }, this.#project).test;
    const meaning = ({ lines, tags }: AgentSpec["test"]): unknown => [
      tags,
      lines.map(({ text, section }) => [text, section]),
    ];
    return Bun.deepEquals(meaning(test), meaning(tried));
  }

  /** Runs the first `count` items in a clean browser. Where one no longer holds, it and the rest are dropped. */
  async #fromTop({ test, indexes }: AgentSpec, count: number, signal: AbortSignal): Promise<void> {
    await this.#draft.restart();
    const trials = await this.#draft.try(test, indexes.slice(0, count).flat(), { signal, stopsAtAnyMiss: true });
    const miss = trials.find((trial) => !hasHeld(trial));
    signal.throwIfAborted();
    this.#isUnproven = false;
    if (!miss) return;
    const at = indexes.findIndex((own) => own.includes(miss.index));
    const [lost = "", ...rest] = this.#held.splice(at);
    const report = [
      "The lines that had held were run again in a clean browser, and one did not hold there. It and those after it were dropped, and nothing else was done.",
      describeMiss(lost, miss, test, 0),
      ...(rest.length > 0 ? ["Also dropped:", ...rest] : []),
      await this.#page(true),
    ];
    throw new Error(this.#masked(report.join("\n")));
  }

  async #page(withNames: boolean): Promise<string> {
    const context = this.#draft.live?.context;
    if (!context || context.browsing.page.url() === "about:blank") return "";
    const changes = await this.#view?.settledChanges(context.history).catch(() => "");
    const names = withNames && !context.browsing.question ? await namesOn(context).catch(() => []) : [];
    return [changes, describeNames(names)].filter(Boolean).join("\n");
  }

  #masked(text: string): string {
    return this.secrets?.redactPage(text) ?? text;
  }

  #assertDeclared(lines: string[]): void {
    const spelt = lines.map((line) => normalise(line).replace(/\$\{([\w.]+)\}/g, "{{$1}}"));
    this.#assertNames(spelt.flatMap((line) => variablesIn(parseValue(line))));
  }

  #assertNames(names: string[]): void {
    const foreign = names.find((name) => this.#project.env[name] !== undefined && !this.declared.includes(name));
    if (foreign)
      throw new Error(
        `{{${foreign}}} is not one of the project's variables. The user may name it under secrets in the config.`,
      );
  }
}
