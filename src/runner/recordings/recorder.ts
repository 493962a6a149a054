// One test's recording: what it replays, and what is written when it ends.

import { rmSync } from "node:fs";
import { explain } from "../../base/errors";
import { changeFiles } from "../../base/own-files";
import { writeWhole } from "../../base/write-whole";
import type { BaseUrls } from "../../model/address";
import {
  type Entry,
  type Layout,
  printRecording,
  RECORDING_FORMAT,
  type Recording,
  sealed,
} from "../../model/recording";
import type { Assertions, BrowserResult, Recorded } from "../../model/results";
import { INLINE, TEST_FILE_EXTENSION, type Test } from "../../model/test";
import { variablesIn } from "../../model/value";
import { FILES } from "../../sessions/format";
import type { Handles } from "../handles";
import { entryOf, needsRewriting, type Walked } from "./entries";
import { keysOf } from "./keys";
import { Implausible, type Plan, plansOf } from "./plan";
import { predecessorOf } from "./predecessor";
import { refreshed } from "./refresh";
import { changeOf, draftPath, readRecording, recordingPath, type Stored, shortPath, waitingPath } from "./store";
import { specSumOf, waitingItemsOf, writeWaiting } from "./waiting";

type Outcome = Pick<BrowserResult, "passed" | "lines" | "steps">;

export class Recorder {
  /** Warnings for the test's report. */
  readonly notes: string[] = [];
  readonly #path: string;
  /** It lies elsewhere than `#path` until a renamed or retitled test has passed. */
  #stored: Stored;
  #following?: Promise<void>;
  readonly #draft?: Recording;
  #plans: Plan[] = [];

  constructor(
    private readonly test: Test,
    private readonly handles: Handles,
  ) {
    const { project, settings } = handles;
    const path = recordingPath(project, test);
    this.#path = path;
    this.#stored = settings.recordings ? readRecording(path) : { path };
    if (settings.recordings === "use") this.#draft = readRecording(draftPath(project, test)).recording;
  }

  get #sources(): Recording[] {
    const { recordings, rules } = this.handles.settings;
    return recordings === "fresh" || rules === false
      ? []
      : [this.#stored.recording, this.#draft].filter((one) => one !== undefined);
  }

  #follow(): Promise<void> {
    const { project, settings } = this.handles;
    if (!settings.recordings || this.#stored.text !== undefined) return Promise.resolve();
    this.#following ??= predecessorOf(this.test, project).then((old) => {
      this.#stored = old ?? this.#stored;
    });
    return this.#following;
  }

  async layout(): Promise<Layout | undefined> {
    await this.#follow();
    return this.#sources.findLast(({ layout }) => layout)?.layout;
  }

  /** The positions of the lines that come from a draft, and so have never been in a test that passed. */
  get draftedLines(): number[] {
    return this.#plans.flatMap(({ entry }, index) => (entry && this.#draft?.lines.includes(entry) ? index : []));
  }

  async plans(test: Test, bases: BaseUrls): Promise<Plan[]> {
    await this.#follow();
    const options = { hasAgent: this.handles.agent !== undefined };
    let { problem } = this.#stored;
    this.#plans = await plansOf(
      test,
      bases,
      this.#sources.map(({ lines }) => lines),
      options,
    ).catch((error) => {
      if (!(error instanceof Implausible)) throw error;
      problem = error.message;
      return plansOf(test, bases, []);
    });
    if (problem && this.handles.settings.recordings !== "fresh")
      this.notes.push(`${shortPath(this.handles.project, this.#stored.path)} ${problem}, so none of it was used.`);
    return this.#plans;
  }

  /** A folder that cannot be written to does not change the verdict. */
  async save(test: Assertions, bases: BaseUrls, outcome: Outcome): Promise<Recorded | undefined> {
    if (!this.handles.settings.recordings) return;
    return this.#save(test, bases, outcome).catch((error) => {
      this.notes.push(`The recording could not be saved: ${explain(error).message}`);
      return undefined;
    });
  }

  async #save(test: Assertions, bases: BaseUrls, { passed, lines, steps }: Outcome): Promise<Recorded | undefined> {
    const { project, settings, session } = this.handles;
    const [path, stored] = [this.#path, this.#stored];
    const walked = keysOf(test.lines, bases).map(
      (key, index): Walked => ({
        key,
        plan: this.#plans[index] as Plan,
        result: lines[index] as Walked["result"],
        events: steps.filter((event) => event.index === index),
        data: test.data,
      }),
    );
    writeWaiting(waitingPath(project, test, settings.browser), {
      id: test.id,
      spec: test.spec,
      specSum: test.spec === INLINE || test.home || TEST_FILE_EXTENSION.test(test.spec) ? undefined : specSumOf(test),
      baseUrl: bases.active,
      recording: shortPath(project, stored.path),
      items: session.redact(waitingItemsOf(walked)),
    });
    const secrets = this.handles.variables
      .uses()
      .flatMap(({ name, source }) => (source === "secret" && variablesIn(steps).includes(name) ? name : []));
    const textOf = (entries: (Entry | undefined)[]): string => {
      // A secret may have come to be known since the entry was made.
      const kept = entries.flatMap((entry) => (entry ? sealed(session.redactExceptLiterals(entry)) : []));
      return printRecording({
        formatVersion: RECORDING_FORMAT,
        test: test.id,
        spec: test.spec,
        secrets: secrets.length ? secrets : undefined,
        layout: test.layout,
        lines: kept,
      });
    };

    if (!passed) {
      // A heal is kept only if the test passes. What an agent was paid for is kept anyway.
      const paid = walked.map((line) =>
        line.plan.entry
          ? this.#draft?.lines.find((entry) => entry === line.plan.entry)
          : line.result.by === "agent"
            ? entryOf(line, bases)
            : undefined,
      );
      if (settings.recordings === "frozen" || !(paid.some(Boolean) || test.agent)) return;
      writeWhole(draftPath(project, test), textOf(paid));
      return { status: "draft", path: draftPath(project, test) };
    }

    const entries = walked.map((line) => {
      const entry = entryOf(line, bases);
      return entry && settings.recordings !== "frozen" && !settings.keepsRecordedLines
        ? refreshed(entry, line, bases)
        : entry;
    });
    const isAsStored = (key: "sum" | "line"): boolean =>
      Bun.deepEquals(
        entries.flatMap((entry) => entry?.[key] ?? []),
        stored.recording?.lines.map((entry) => entry[key]),
      );
    const isSame = isAsStored("sum") && Bun.deepEquals(test.layout, stored.recording?.layout);
    const isCurrent = stored.path === path && stored.recording?.formatVersion === RECORDING_FORMAT;
    if (settings.recordings !== "frozen") rmSync(draftPath(project, test), { force: true });
    if (isSame && (isCurrent || settings.recordings === "frozen")) return { status: "unchanged", path: stored.path };
    const altered = walked.filter((line) => line.plan.entry && needsRewriting(line));
    // A heal that --strict fails on would otherwise pass on the next try.
    const isHeldBack = altered.some(({ result }) => settings.keepsRecordedLines || (settings.strict && result.healed));
    if (settings.recordings !== "frozen" && !isHeldBack) {
      writeWhole(path, textOf(entries));
      // One with other lines may be another test's, and is left to prune.
      if (stored.path !== path && isAsStored("line")) changeFiles([changeOf(stored)], { hint: "Run the test again." });
      return { status: "written", path };
    }
    if (altered.length === 0) return;
    const { createTwoFilesPatch, FILE_HEADERS_ONLY } = await import("diff");
    const name = shortPath(project, stored.path);
    session.writeLocal(
      FILES.heals,
      createTwoFilesPatch(`a/${name}`, `b/${name}`, stored.text ?? "", textOf(entries), undefined, undefined, {
        headerOptions: FILE_HEADERS_ONLY,
      }),
    );
    return { status: "patch", path: session.file(FILES.heals) };
  }
}
